// A table for a game that brings no renderer: the game's own drawing as text if it has one, each
// seat with what belongs to it, and the rest of the view.

import { el, isHidden } from "./dom.js";
import { readShapes } from "./shapes.js";
import { isAgenda, showAgenda } from "./tasks.js";
import { makeValues } from "./values.js";

export function makeGeneric(description) {
  const { partsOf, fieldsOf } = readShapes(description);
  const opened = new Set(); // It outlasts each drawing.

  // A seat's share of a field. A record's fields stand by themselves, unless two could be confused.
  function shareOf([name, value, shape], seat, isAlone) {
    const part = partsOf(value, shape).find(([key]) => Number(key) === seat);
    if (!part) return [];
    const [, it, its] = part;
    const isRecord = it !== null && its.record !== undefined && !its.card && !isHidden(it);
    return isRecord && isAlone ? partsOf(it, its) : [[name, it, its]];
  }

  return function draw({ view, players, seatPanel }, drawing) {
    const { fields, text } = makeValues({ partsOf }, players, opened);
    const all = fieldsOf(view);
    const bySeat = all.filter((field) => goesBySeat(field, players));
    const records = bySeat.filter(([, , { items, values }]) => (items ?? values)?.record > 0);
    const seats = players.map((_, seat) => {
      const own = bySeat.flatMap((field) => shareOf(field, seat, records.length === 1));
      return seatPanel(seat, fields(own, seat));
    });

    const agenda = (name, value, shape) =>
      name === "agenda" && isAgenda(value) ? showAgenda(value, shape, { partsOf, text }) : null;
    const rest = all.filter((field) => !bySeat.includes(field));
    const line = (words) => el("div", words);
    const middle = [
      drawing?.length > 0 && el("section.panel.drawn", el(".drawing", drawing.map(line))),
      rest.length > 0 && el("section.panel.shared", fields(rest, "", agenda)),
    ];
    return el(".generic", middle.some(Boolean) && el(".middle", middle), el(".seats", seats));
  };
}

// A list may be shorter while the setup deals it.
function goesBySeat([, value, shape], players) {
  if (value === null || isHidden(value)) return false;
  if (shape.keys?.seat) return Object.keys(value).every((key) => players[key] !== undefined);
  return shape.layout === "seats" && Array.isArray(value) && value.length <= players.length;
}
