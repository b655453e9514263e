// A control for each kind of blank. One outlives a change to its blank, and keeps what still fits.
//
//   node                 what is shown
//   show(blank, labels)  draws it for this blank, whose items have these words
//   set(value)           fills it in, or with no value, starts again
//   value(), fits()      what it holds, and whether that is within the blank's bounds

import { el, fill } from "./dom.js";

// `name` is for a screen reader. `onChange` is called when the player changes the value.
export const controlFor = (type, name, onChange) => CONTROLS[type](name, onChange);

const CONTROLS = { between: number, text: line, some_of: selection, order_of: order };

const span = ({ least, most }) => (least === most ? `${most}` : `${least} to ${most}`);
const isWithin = (count, { least, most }) => least <= count && count <= most;

function number(name, onChange) {
  const box = el("input", { type: "number", "aria-label": name, oninput: onInput });
  const slider = el("input", { type: "range", "aria-label": `${name}, slider`, oninput: onInput });
  const note = el("span.note");
  let blank, isTouched;

  function onInput({ target }) {
    isTouched = true;
    (target === box ? slider : box).value = target.value;
    onChange();
  }

  function set(value) {
    isTouched = value !== undefined;
    box.value = slider.value = value ?? blank.least;
  }

  function show(latest) {
    blank = latest;
    for (const input of [box, slider]) Object.assign(input, { min: blank.least, max: blank.most });
    box.inputMode = blank.least < 0 ? "" : "numeric"; // That keypad has no minus sign.
    if (isTouched) slider.value = box.value;
    else set();
    fill(note, span(blank));
    box.ariaDescription = span(blank);
  }

  const value = () => box.valueAsNumber;
  const fits = () => Number.isInteger(value()) && isWithin(value(), blank);
  return { node: el(".blank.number", box, slider, note), show, set, value, fits };
}

function line(name, onChange) {
  const attributes = { "aria-label": name, autocomplete: "off", dir: "auto", enterkeyhint: "send" };
  const box = el("input", { ...attributes, oninput: () => (count(), onChange()) });
  const note = el("span.note");
  let blank;

  const length = () => [...box.value].length; // `maxlength` would count an emoji twice.

  function count() {
    fill(note, `${length()}/${blank.most}`, blank.least > 1 && `, at least ${blank.least}`);
    note.classList.toggle("wrong", length() > blank.most);
    box.ariaDescription = `${span(blank)} characters`;
    box.ariaInvalid = length() > blank.most;
  }

  return {
    node: el(".blank.line", box, note),
    show: (latest) => ((blank = latest), count()),
    set: (value = "") => ((box.value = value), count()),
    value: () => box.value,
    fits: () => isWithin(length(), blank),
  };
}

function selection(name, onChange) {
  const list = el(".row.items", { role: "group", "aria-label": name });
  const note = el("span.note", { role: "status" });
  let blank;
  let chosen = []; // Places among the items, since two may be alike.

  function toggle(at) {
    if (chosen.includes(at)) chosen = chosen.filter((other) => other !== at);
    else if (blank.most === 1) chosen = [at];
    else if (chosen.length < blank.most) chosen.push(at);
    mark();
    onChange();
  }

  function mark() {
    const isFull = chosen.length >= blank.most && blank.most !== 1;
    [...list.children].forEach((button, at) => {
      button.ariaPressed = chosen.includes(at);
      button.ariaDisabled = isFull && !chosen.includes(at);
    });
    fill(note, `Choose ${span(blank)}: ${chosen.length} chosen`);
  }

  function set(value = []) {
    chosen = placesOf(value, blank.items);
    mark();
  }

  function show(latest, labels) {
    const held = blank && value();
    blank = latest;
    const button = (label, at) =>
      el("button.item", { type: "button", onclick: () => toggle(at) }, label);
    fill(list, labels.map(button));
    set(held);
  }

  const value = () => chosen.map((at) => blank.items[at]);
  const fits = () => isWithin(chosen.length, blank);
  return { node: el(".blank.selection", list, note), show, set, value, fits };
}

function order(name, onChange) {
  const list = el("ol.order", { "aria-label": name });
  const news = el("span.unseen", { role: "status" });
  let blank, labels, places;

  // The arrow keys move an item as its buttons do, and the keyboard goes with it.
  function move(from, to, button) {
    if (to < 0 || to >= places.length) return;
    places.splice(to, 0, ...places.splice(from, 1));
    draw();
    list.children[to].querySelectorAll("button")[button].focus();
    fill(news, `${labels[places[to]]} is number ${to + 1} of ${places.length}`);
    onChange();
  }

  function row(place, at) {
    const arrow = ([sign, word, by], button) => {
      const onkeydown = (event) => {
        const byKey = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: places.length - 1 };
        const to = byKey[event.key];
        if (to === undefined) return;
        event.preventDefault();
        move(at, to, button);
      };
      const attributes = {
        type: "button",
        "aria-label": `Move ${labels[place]} ${word}`,
        "aria-disabled": String(places[at + by] === undefined),
        onclick: () => move(at, at + by, button),
        onkeydown,
      };
      return el("button", attributes, sign);
    };
    const arrows = [
      ["▲", "up", -1],
      ["▼", "down", 1],
    ];
    return el("li", el("span.note", at + 1), el("bdi", labels[place]), arrows.map(arrow));
  }

  const draw = () => fill(list, places.map(row));

  function set(value = []) {
    places = [...new Set([...placesOf(value, blank.items), ...blank.items.keys()])];
    draw();
  }

  function show(latest, words) {
    const isUntouched = !blank || places.every((place, at) => place === at);
    const held = isUntouched ? [] : value();
    [blank, labels] = [latest, words];
    set(held);
  }

  const value = () => places.map((at) => blank.items[at]);
  return { node: el(".blank", list, news), show, set, value, fits: () => true };
}

// Where each of these lies among the items. One that is no longer there is left out.
function placesOf(values, items) {
  const free = items.map((item) => JSON.stringify(item));
  return values.flatMap((value) => {
    const at = free.indexOf(JSON.stringify(value));
    free[at] = null;
    return at < 0 ? [] : [at];
  });
}
