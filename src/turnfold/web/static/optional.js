// What a seat may do though nobody waits for it. It stands apart from the move that is asked for.

import { el, fill } from "./dom.js";
import { makeForms, withoutExamples } from "./forms.js";

// `send(action, alert)` is as for `makeForms`.
export function makeOptional(send) {
  const alert = el("p.alert", { role: "alert" });
  const buttons = el(".row.buttons", { tabindex: "-1" });
  const forms = makeForms(send);
  const heading = el("h2", "At any time");
  const node = el("section.optional", { "aria-label": "Optional actions" });
  node.append(heading, buttons, alert, forms.node);
  let drawn;

  function show(choices, offers) {
    const listed = withoutExamples(choices, offers);
    const button = ({ action, label }) =>
      el("button", { onclick: () => send(action, alert) }, label);
    if (drawn !== JSON.stringify(listed)) fill(buttons, listed.map(button));
    drawn = JSON.stringify(listed);
    forms.show(offers, choices);
    node.hidden = choices.length + offers.length === 0 && !alert.hasChildNodes();
  }

  return { node, show };
}
