// Passing one screen between people. The one who has moved sees what came of it, and then covers
// the table. Nothing of the next seat's is asked for until its person has taken the screen.

import { link } from "../static/addresses.js";
import { el, fill } from "../static/dom.js";

const holders = new Map(); // By match. A reload forgets them, since anyone may be looking by then.
const panel = el("aside.hand-over", { "aria-label": "Passing the screen", "aria-live": "polite" });
let shown = null; // { owner, next }

const isCovered = () => document.body.classList.contains("covered");

// The table's own keys make moves, even when it cannot be seen.
addEventListener("keydown", (event) => isCovered() && event.stopPropagation(), { capture: true });

export const holderOf = (id) => holders.get(id) ?? null;

// `next` is the seat that needs the screen, or null. The offer stands until its `owner` ends it.
export function offerHandOver(owner, { id, table, next }) {
  if (next === null) return withdrawHandOver(owner);
  if (shown?.owner === owner && shown.next === next) return;
  shown = { owner, next };
  const name = table.names[next];

  function take() {
    holders.set(id, next);
    history.replaceState(null, "", link({ match: id }));
    withdrawHandOver(owner);
  }

  function cover() {
    holders.delete(id);
    document.body.classList.add("covered");
    // It is not where the last button was, and has no focus: a double press must not show a hand.
    const heading = el("h2", { tabindex: "-1" }, `Pass the screen to ${name}`);
    const button = el("button.primary", { onclick: take }, `I am ${name}`);
    fill(panel, heading, el("p", "Everyone else, look away."), button);
    heading.focus();
  }

  document.body.prepend(panel);
  if (table.seat === null || isCovered()) return cover();
  const button = el("button.primary", { onclick: cover }, "Pass the screen");
  fill(panel, el("strong", `${name} is next`), button);
}

export function withdrawHandOver(owner) {
  if (shown?.owner !== owner) return;
  shown = null;
  panel.remove();
  if (!isCovered()) return;
  document.body.classList.remove("covered");
  // The web table starts again before anything is painted, so the last person's does not come back.
  queueMicrotask(() => dispatchEvent(new HashChangeEvent("hashchange")));
}
