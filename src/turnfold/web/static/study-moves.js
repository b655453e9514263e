// Trying another move, and playing on from it by hand or against bots.

import { el, fill } from "./dom.js";
import { makeForms, withoutExamples } from "./forms.js";

// `guard(work)` shows a failure, and gives whether there was none. `here()` is the place shown.
export function makeMoves({ study, players, owner, guard, here, moveTo, signal }) {
  const box = (_, seat) =>
    el("input", { type: "checkbox", checked: Number.isInteger(owner) && seat !== owner, onchange });
  const boxes = players.map(box);
  const labels = boxes.map((input, seat) => el("label.row", input, el("bdi", players[seat])));
  const asked = el(".rows");
  const stop = el("button", { onclick: close }, "Stop");
  const bots = el(".row", { role: "group", "aria-label": "Bots" }, "Bots play", labels, stop);
  const node = el("section.rows.trying", { hidden: true, "aria-label": "Moves to try" }, asked, bots);
  let open = null; // The place that the choices are for, with the seed of its sample.
  let isArriving = false; // The replay is on its way to the move that was just played.

  const isBot = ({ seat }) => boxes[seat].checked;

  async function start() {
    const { line, step } = here();
    const at = (open = { line, step, seed: String(Math.random()).slice(2, 10) });
    const answer = await study.ask("choices", at);
    if (open !== at) return;
    // Bots that were left to play every seat would allow no move to be tried.
    if (boxes.every((it) => it.checked)) for (const { seat } of answer.asked) boxes[seat].checked = false;
    show(answer.asked);
  }

  function close() {
    open = null;
    node.hidden = true;
  }

  function show(seats) {
    open.seats = seats;
    node.hidden = false;
    if (seats.length === 0) return close();
    fill(asked, seats.filter((each) => !isBot(each)).map(menu));
    if (asked.hasChildNodes()) return node.scrollIntoView({ block: "nearest" });
    fill(asked, el("p.quiet", "The bots are playing…"));
    queueMicrotask(() => play({}));
  }

  function menu({ seat, question, legal, forms }) {
    const blanks = makeForms((action) => play({ seat, action }));
    blanks.show(forms, legal);
    const button = ({ action, label }) =>
      el("button.choice", { onclick: () => play({ seat, action }) }, label);
    const heading = el("h3", el("bdi", players[seat]), `: ${question ?? "which move?"}`);
    return [heading, el(".choices", withoutExamples(legal, forms).map(button)), blanks.node];
  }

  function onchange() {
    if (open?.seats && !node.ariaBusy) show(open.seats);
  }

  async function play(move) {
    if (node.ariaBusy || !open) return false;
    const at = open;
    const seats = [...players.keys()].filter((seat) => isBot({ seat }));
    let after;
    node.ariaBusy = "true";
    await guard(async () => {
      if (open !== at) return;
      const { line, step, seed } = at;
      after = await study.play(here().viewer, { line, step, seed, bots: seats, ...move });
      if (open !== at) return;
      isArriving = true;
      await moveTo(after.line, after.step).finally(() => (isArriving = false));
    });
    node.ariaBusy = null;
    if (open !== at) return false;
    if (!after && !move.action) close();
    if (!after) return false;
    open = { line: here().line, step: after.step, seed: at.seed };
    show(after.asked);
    return true;
  }

  function onPlace({ line, step }) {
    if (open && !isArriving && (line !== open.line || step !== open.step)) close();
  }

  signal.addEventListener("abort", close);
  return { node, start, onPlace, stopBots: () => node.ariaBusy && close() };
}
