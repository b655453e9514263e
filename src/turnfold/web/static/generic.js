// A table for a game that brings no renderer: the seats, and then each field of the view.

export default function draw({ view, players, el, isHidden, words, seatPanel }) {
  const isPlain = (value) => value === null || typeof value !== "object" || isHidden(value);

  function show(value) {
    if (isHidden(value)) return el("span.chip.face-down", value.back ? words(value.back) : "?");
    if (value === null) return el("span.quiet", "none");
    if (isPlain(value)) return el("span.chip", String(value));
    if (!Array.isArray(value)) return el(".record", fields(Object.entries(value)));
    if (value.length === 0) return el("span.quiet", "empty");
    if (value.length > 6 && value.every((item) => isHidden(item) && !item.back)) {
      return el("span.chip.face-down", `${value.length} hidden`);
    }
    return el(value.every(Array.isArray) ? ".rows" : ".row", value.map(show));
  }

  const fields = (entries) =>
    el(
      "dl.fields",
      entries.map(([name, value]) => [el("dt", words(name)), el("dd", show(value))]),
    );

  const seats = el(
    ".seats",
    players.map((_, seat) => seatPanel(seat)),
  );
  return [seats, el("section.panel.generic", fields(Object.entries(view)))];
}
