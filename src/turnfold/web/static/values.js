// Any value of a view, drawn as what its shape says that it is.

import { showCard, showCards, standardFace } from "./cards.js";
import { el, isHidden, seatToken, words } from "./dom.js";

const MOST_NAMED_COLUMNS = 5;

// `opened` holds the paths of the long piles that the viewer has opened.
export function makeValues({ partsOf }, players, opened) {
  const isSeat = (value, shape) => shape.seat && players[value] !== undefined;

  function text(value, shape) {
    if (value === null) return "none";
    if (isHidden(value)) return "?";
    if (isSeat(value, shape)) return players[value];
    if (shape.card === "standard") return standardFace(value);
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "object") return shape.names?.[value]?.replaceAll("_", " ") ?? `${value}`;
    const parts = partsOf(value, shape);
    if (Array.isArray(value)) return `[${parts.map(([, it, its]) => text(it, its)).join(", ")}]`;
    const detail = ([name, it, its]) =>
      name === "type" ? text(it, its) : `${words(name).toLowerCase()} ${text(it, its)}`;
    return `(${parts.map(detail).join(", ")})`;
  }

  // A record that is a card shows its name, or else each of its fields.
  function face(value, shape) {
    if (shape.names?.[value]) return [`${value}`, text(value, shape)];
    if (typeof value !== "object" || Array.isArray(value)) return [text(value, shape)];
    if (typeof value.name === "string") return [value.name];
    const line = ([name, it, its]) =>
      it === true ? words(name) : it !== false && it !== null && text(it, its);
    return partsOf(value, shape).map(line).filter(Boolean);
  }

  const card = (value, shape, count) =>
    value === null
      ? el("span.card.absent", { title: "None" })
      : showCard(value, shape, face(value, shape), count);

  function show(value, shape, path) {
    if (value === null) return el("span.quiet", "none");
    if (shape.card) return card(value, shape);
    if (isHidden(value)) return el("span.chip.face-down", value.back ? words(value.back) : "?");
    if (isSeat(value, shape)) return el("span.who", seatToken(+value), el("bdi", players[value]));
    if (typeof value !== "object") return el("bdi.value", text(value, shape));
    const parts = partsOf(value, shape);
    if (parts.length === 0) return el("span.quiet", "none");
    if (Array.isArray(value)) return list(parts, shape, path);
    if (!shape.keys) return record(parts, path);
    const entry = ([key, it, its]) =>
      el(".entry", show(key, shape.keys), show(it, its, `${path}/${key}`));
    return el(".row.entries", parts.map(entry));
  }

  // There may be many side by side, so each leaves out its empty lists.
  function record(parts, path) {
    const filled = parts.filter(([, it]) => !Array.isArray(it) || it.length > 0);
    return el(".record", fields(filled.length > 0 ? filled : parts, path));
  }

  function list(parts, shape, path) {
    const grid = shape.layout === "grid" && showGrid(parts, path);
    if (grid) return grid;
    if (parts.every(([, , its]) => its.card)) {
      const ontoggle = ({ target }) => opened[target.open ? "add" : "delete"](path);
      const disclosure = (summary, rest) =>
        el("details", { open: opened.has(path), ontoggle }, el("summary.quiet", summary), rest);
      return showCards(parts, shape.kind, { card, disclosure });
    }
    if (parts.length > 6 && parts.every(([, it]) => isHidden(it) && !it.back)) {
      return el("span.chip.face-down", `${parts.length} hidden`);
    }
    const items = parts.map(([at, it, its]) => show(it, its, `${path}/${at}`));
    const isNested = parts.every(([, it]) => Array.isArray(it));
    return isNested ? el(".rows", items.map((item) => el("div", item))) : el(".row.list", items);
  }

  // Null if the list is no longer rectangular. An empty cell shows its position, as moves name it.
  function showGrid(parts, path) {
    const hasRows = parts.every(([, row]) => Array.isArray(row));
    const columns = hasRows ? parts[0][1].length : Math.sqrt(parts.length);
    if (!Number.isInteger(columns) || columns === 0) return null;
    if (hasRows && parts.some(([, row]) => row.length !== columns)) return null;
    const cellsOf = ([row, it, its]) =>
      partsOf(it, its).map(([column, ...rest]) => [`${row},${column}`, ...rest]);
    function cell([at, it, its]) {
      if (it === null || it === "") return el(".cell", el("small.quiet", `${at}`));
      if (!isSeat(it, its)) return el(".cell", show(it, its, `${path}/${at}`));
      const name = players[it];
      const caption = columns <= MOST_NAMED_COLUMNS && el("bdi.quiet", name);
      return el(".cell", { role: "img", "aria-label": name, title: name }, seatToken(it), caption);
    }
    const cells = hasRows ? parts.flatMap(cellsOf) : parts;
    return el(".grid", { "--columns": columns }, cells.map(cell));
  }

  // `drawn` may give a field a node of its own.
  function fields(parts, path, drawn = () => null) {
    const field = ([name, it, its]) =>
      el(
        ".field",
        el("dt", words(name)),
        el("dd", drawn(name, it, its) ?? show(it, its, `${path}/${name}`)),
      );
    return parts.length > 0 && el("dl.fields", parts.map(field));
  }

  return { fields, text };
}
