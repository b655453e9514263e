// Forms: actions with blanks to fill in. One stays in the page for as long as it is on offer, so a
// push from the server disturbs neither its values nor the keyboard.

import { controlFor } from "./blanks.js";
import { el, fill, reconcile, words } from "./dom.js";

const BLANK = "..."; // As it reads in a label.
const MOST_OPEN = 2; // Of more forms than this, one is open at a time.

// The choices that need a button of their own.
export function withoutExamples(choices, forms) {
  const examples = new Set(forms.flatMap((form) => form.examples));
  return choices.filter((_, at) => !examples.has(at));
}

// `submit(action, alert)` gives a promise of whether the server took it. If not, it fills `alert`.
export function makeForms(submit) {
  const node = el(".forms");
  let shown = new Map();

  const openOnly = (chosen) => shown.forEach((form) => form.open(form.node === chosen));

  // `choices` is the list in which the forms' examples lie.
  function show(offers, choices) {
    const earlier = shown;
    shown = new Map();
    for (const offer of offers) {
      let key = keyOf(offer);
      while (shown.has(key)) key += "+";
      shown.set(key, earlier.get(key) ?? makeForm(offer, submit, openOnly));
      const examples = offer.examples.map((at) => choices[at]);
      shown.get(key).show(offer, examples, offers.length > MOST_OPEN);
    }
    const nodes = [...shown.values()].map((form) => form.node);
    reconcile(node, nodes);
  }

  return { node, show };
}

// A form is still the same one when only its bounds or its items have changed.
const keyOf = ({ form, blanks }) =>
  JSON.stringify({ ...form, ...byField(blanks, ({ field }) => form[field].type) });

const byField = (blanks, valueOf) =>
  Object.fromEntries(blanks.map((blank, at) => [blank.field, valueOf(blank, at)]));

function makeForm(first, submit, openOnly) {
  const { blanks } = first;
  const types = blanks.map(({ field }) => first.form[field].type);
  const isOneValue = blanks.length === 1 && ["between", "text"].includes(types[0]);
  const controls = blanks.map(({ field }, at) => controlFor(types[at], words(field), check));
  const heading = el("h3");
  const opener = el("button.opener", { type: "button", onclick: toggle });
  const shortcuts = el(".row.shortcuts");
  const button = el("button.primary");
  const named = ({ node }, at) =>
    blanks.length > 1 ? el(".named", el("span.quiet", words(blanks[at].field)), node) : node;
  const alert = el("p.alert", { role: "alert" });
  const body = el(".body", heading, controls.map(named), alert, el(".foot", shortcuts, button));
  const node = el("form.form", { novalidate: true, onsubmit }, opener, body);
  let offer, examples, drawn, isOpen;

  const action = () => ({ ...offer.form, ...byField(blanks, (_, at) => controls[at].value()) });
  const labelWith = (value) => offer.label.replace(BLANK, () => value);

  function check() {
    button.disabled = !controls.every((control) => control.fits());
    // A number is worth a second look before it is sent, so the button repeats it.
    const isNumber = isOneValue && types[0] === "between" && offer.label.includes(BLANK);
    const value = controls[0].value();
    const example = examples.find((it) => it.action[blanks[0].field] === value);
    const withValue = example?.label ?? labelWith(button.disabled ? "…" : value);
    fill(button, isNumber ? withValue : words(offer.form.type));
    heading.hidden = isNumber || !opener.hidden;
  }

  function set(action) {
    blanks.forEach(({ field }, at) => controls[at].set(action?.[field]));
    check();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const sent = action();
    if (button.disabled) return;
    if (!(await submit(sent, alert))) alert.scrollIntoView({ block: "nearest" });
    else if (JSON.stringify(action()) === JSON.stringify(sent)) set(); // Or they have typed on.
  }

  function toggle() {
    openOnly(isOpen ? null : node);
    node.scrollIntoView({ block: "nearest" });
  }

  function open(wanted) {
    isOpen = opener.ariaExpanded = Boolean(wanted);
    body.hidden = !isOpen && !opener.hidden;
  }

  // An example fills the form in, and sends nothing.
  function shortcut({ action, label }) {
    const value = action[blanks[0].field];
    const isBare = types[0] === "text" || label === labelWith(value);
    const text = isBare ? `${value}` : label;
    return el("button", { type: "button", onclick: () => set(action) }, text);
  }

  function menu() {
    const onchange = ({ target }) => set(examples[target.selectedIndex - 1]?.action);
    const options = ["Examples…", ...examples.map(({ label }) => label)];
    const option = (text) => el("option", text);
    return el("select", { "aria-label": "Examples", onchange }, options.map(option));
  }

  function show(...latest) {
    if (drawn === JSON.stringify(latest)) return;
    drawn = JSON.stringify(latest);
    [offer, examples] = latest;
    node.ariaLabel = offer.label;
    for (const title of [heading, opener]) fill(title, offer.label.replaceAll(BLANK, "…"));
    opener.hidden = !latest[2];
    open(isOpen);
    offer.blanks.forEach(({ field, labels }, at) => controls[at].show(offer.form[field], labels));
    fill(shortcuts, isOneValue ? examples.map(shortcut) : blanks.length > 1 && menu());
    check();
  }

  return { node, show, open };
}
