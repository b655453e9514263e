// Taking a move back, asking the others for an undo, and telling everyone what was undone.

import { el, fill, reconcile } from "./dom.js";

// `send(call)` makes one of the client's calls, and shows a refusal.
export function makeGoingBack(match, send) {
  const button = (label, call) => el("button", { onclick: () => send(call) }, label);
  const takeBack = button("Take back", match.takeBack);
  const ask = button("Ask to undo", match.askUndo);
  const answers = [
    button("Agree", () => match.answerUndo(true)),
    button("Refuse", () => match.answerUndo(false)),
  ];
  const withdraw = button("Withdraw", () => match.answerUndo(false));
  const [reason, question] = [el("span.quiet.reason"), el("p.request", { role: "status" })];

  // The controls, which stay the same nodes and so keep the keyboard.
  function controls(table, log) {
    const { seat, names, undo, result } = table;
    if (undo) {
      const waiting = undo.waiting_for.map((at) => names[at]).join(", ");
      fill(question, `${names[undo.seat]} asks to undo their last move. Waiting for ${waiting}.`);
      return [question, ...(undo.waiting_for.includes(seat) ? answers : [])].concat(
        undo.seat === seat ? withdraw : [],
      );
    }
    if (table.can_take_back) return [takeBack];
    if (seat === null || result) return [];
    fill(reason, `No take-back: ${table.why_not_take_back}.`);
    return [log.at(-1).seat === seat && reason, table.why_not_undo === null && ask].filter(Boolean);
  }

  const node = el(".row.ways-back");
  return { node, show: (table, log, ...more) => reconcile(node, [...more, ...controls(table, log)]) };
}

// Words for what the earlier log held and this one has lost, or for a request that came to nothing.
export function undoNews(before, { table, log }) {
  const lost = before.log.filter((step, at) => log[at] !== step && !isSame(step, log[at]));
  const asked = before.table.undo;
  if (lost.length === 0) return asked && !table.undo ? "Nothing was undone." : null;
  const { seat, narration } = lost[0];
  const what = seat === null ? "The ending" : `${table.names[seat]}'s move`;
  const undone = lost.length > 1 ? `and the ${lost.length - 1} since were undone` : "was undone";
  return [`${what} ${undone}`, narration[0]].filter(Boolean).join(": ");
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
