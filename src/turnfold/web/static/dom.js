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

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

// Calls handlers[event.key] until the signal aborts. The space bar still works a focused control.
export function onKeys(handlers, signal) {
  const listener = (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const worksControl = event.key === " " && event.target.matches("button, select");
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
export const room = (board, story, ...controls) =>
  el("main.room", board.node, el(".side", el(".desk", story.latest, controls), story.node));
