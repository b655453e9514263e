// Handing out the seats of a new match, as one link each.

import { banner, el, fill, seatToken } from "./dom.js";

export function showSeats(root, { title, players, tokens }, linkFor) {
  function seatRow(name, seat) {
    const token = tokens[seat];
    const rest = token ? invitation(name, linkFor(token), "Sit here") : el("span.quiet", "a bot");
    return el(".row.seat-row", seatToken(seat), el("strong", name), rest);
  }

  const watching = invitation("spectators", linkFor(null), "Watch");
  const sheet = el(
    "main.sheet.rows",
    el("h2", "Send each person their own link"),
    el("p", "Whoever has a seat's link sees that seat's secrets and moves for it."),
    players.map(seatRow),
    el(".row.seat-row", el("span.token", "○"), el("strong", "Spectators"), watching),
  );
  document.title = title;
  fill(root, banner(title, el("a.button", { href: "#" }, "New match")), sheet);
}

function invitation(name, href, verb) {
  const address = new URL(href, location.href).href;
  const field = el("input", { readonly: true, value: address, "aria-label": `Link for ${name}` });

  async function copy({ target }) {
    field.select();
    try {
      await navigator.clipboard.writeText(address);
      target.textContent = "Copied";
    } catch {
      target.textContent = "Selected"; // A browser may keep its clipboard from the page.
    }
  }

  return [field, el("button", { onclick: copy }, "Copy"), el("a.button.primary", { href }, verb)];
}
