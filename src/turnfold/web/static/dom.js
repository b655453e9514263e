// Building the page. Strings only ever become text nodes, so a name or a card cannot be markup.

// el("li.card.hidden", { title: "..." }, ...children). The attributes may be left out.
export const el = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);

export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

export const isHidden = (value) => value?.type === "hidden";

// "set_location" -> "Set location"
export const words = (name) =>
  String(name)
    .replace(/[-_]/g, " ")
    .replace(/^./, (first) => first.toUpperCase());

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const node = create(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(rest));
  return node;
}

// Replaces a node's children. If the keyboard was among them, it stays as near as it can.
export function fill(node, ...children) {
  const focusable = () => [...node.querySelectorAll("button, a, [tabindex]")];
  const at = focusable().indexOf(document.activeElement);
  node.replaceChildren(...present(children));
  if (at >= 0) (focusable()[at] ?? focusable()[0] ?? node).focus({ preventScroll: true });
}

// Gives a node these children. Any that it has already are not touched, and so keep the keyboard.
export function reconcile(node, children) {
  for (const child of [...node.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (!child.parentNode) node.insertBefore(child, node.children[at] ?? null);
  });
}

const present = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (typeof child === "string" ? withoutOverrides(child) : child));

// These controls would let a player's text reorder the words that follow it, so they are spelt out.
const withoutOverrides = (text) =>
  text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (it) => `\\u${it.charCodeAt(0).toString(16)}`);

// Calls handlers[event.key] until the signal aborts. The space bar still works a focused control,
// and a form or a dialog keeps every key.
export function onKeys(handlers, signal) {
  const listener = (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const control = event.key === " " ? "form, button, select, summary" : "form";
    const worksControl = event.target.closest?.(control);
    if (document.querySelector("dialog[open]")) return;
    if (isShortcut || worksControl || !Object.hasOwn(handlers, event.key)) return;
    event.preventDefault();
    handlers[event.key](event);
  };
  document.addEventListener("keydown", listener, { signal });
}

const SIGNS = "●▲■◆★✚";

export const seatColour = (seat) => `var(--seat-${seat % SIGNS.length})`;

// A seat has a sign as well as a colour. Any children stand beside the sign.
export function seatToken(seat, ...children) {
  const sign = el("span", { "aria-hidden": "true" }, SIGNS[seat % SIGNS.length]);
  return el("span.token", { "--seat": seatColour(seat) }, sign, children);
}

export const banner = (title, ...tools) =>
  el("header.banner", el("h1", title), el("nav.tools", ...tools));

// The layout that a live match and a replay share.
export function room(board, story, controls, extras) {
  const side = el(".side", el(".desk", story.latest, controls), extras, story.node);
  return el("main.room", board.node, side);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
