// A table for a game that brings no renderer: the seats, the game's own drawing as text if it has
// one, and each field of the view.

import { el, isHidden, words } from "./dom.js";
import { isAgenda, showAgenda } from "./tasks.js";

export function makeGeneric() {
  let areFieldsOpen = false; // It outlasts each drawing.

  return function draw({ view, players, seatPanel }, drawing) {
    const field = ([name, value]) => [
      name,
      name === "agenda" && isAgenda(value) ? showAgenda(value, players) : show(value),
    ];
    const all = fields(Object.entries(view).map(field));
    const ontoggle = ({ target }) => (areFieldsOpen = target.open);
    const line = (text) => el("div", text);
    const drawn = drawing && [
      el(".drawing", drawing.map(line)),
      el("details", { open: areFieldsOpen, ontoggle }, el("summary.quiet", "Every field"), all),
    ];
    const seats = players.map((_, seat) => seatPanel(seat));
    return [el(".seats", seats), el("section.panel.generic", drawn ?? all)];
  };
}

function show(value) {
  if (isHidden(value)) return el("span.chip.face-down", value.back ? words(value.back) : "?");
  if (value === null) return el("span.quiet", "none");
  if (typeof value !== "object") return el("span.chip", String(value));
  if (!Array.isArray(value)) {
    return el(".record", fields(Object.entries(value).map(([name, it]) => [name, show(it)])));
  }
  if (value.length === 0) return el("span.quiet", "empty");
  if (value.length > 6 && value.every((item) => isHidden(item) && !item.back)) {
    return el("span.chip.face-down", `${value.length} hidden`);
  }
  return el(value.every(Array.isArray) ? ".rows" : ".row", value.map(show));
}

const fields = (entries) =>
  el(
    "dl.fields",
    entries.map(([name, node]) => [el("dt", words(name)), el("dd", node)]),
  );
