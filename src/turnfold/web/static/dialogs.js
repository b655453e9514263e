// What opens over the table: the rules, and a question before a step that cannot be undone.

import { el } from "./dom.js";

// The button that is pressed gives the promise its value. Escape gives "".
function ask(label, content, ...buttons) {
  const form = el("form.rows", { method: "dialog" }, el("h2", label), content, el(".row", buttons));
  const dialog = el("dialog", { "aria-label": label }, form);
  document.querySelector(".screen").append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

export const rulesText = (sections) =>
  sections.map(({ heading, paragraphs }) => [
    el("h3", heading),
    paragraphs.map((paragraph) => el("p", paragraph)),
  ]);

export const showRules = (sections) =>
  ask("How to play", el(".rules.rows", { tabindex: "0" }, rulesText(sections)), el("button", "Close"));

export async function confirmResigning() {
  const warning = el("p", "This cannot be undone. If other people play on, a bot takes your seat.");
  const buttons = [el("button", "Play on"), el("button.primary", { value: "yes" }, "Resign")];
  return (await ask("Resign?", warning, buttons)) === "yes";
}
