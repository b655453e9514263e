// Handing out the seats of a match, and taking one. An invitation can be used once.

import { link } from "./addresses.js";
import { connect, join } from "./client.js";
import { banner, el, fill, seatToken } from "./dom.js";
import { recall, rememberSeat } from "./remembered.js";

const IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
const LOCAL_HINT =
  "These links work only on this computer. For other devices, start the server with --host and " +
  "this computer's network address, and open it by that address.";

const home = () => el("a.button", { href: "#" }, "New match");

export function showSeats(root, { id, title, table, token, signal }) {
  const { invites = [], tokens } = recall(id);
  const rows = el(".rows");
  const alert = el("p.alert", { role: "alert" });

  function seatRow({ kind, joined }, seat) {
    const name = table.names[seat];
    const sit = el("button.primary", { onclick: () => take(id, invites[seat], alert) }, "Sit here");
    const own = tokens[seat] && link({ match: id, token: tokens[seat] });
    const rest =
      kind === "bot"
        ? el("span.quiet", "a bot")
        : own
          ? [
              copyable(`${name} on another device`, own),
              el("a.button.primary", { href: link({ match: id, seat }) }, "Back to your seat"),
              el("span.quiet", "Keep this link to yourself: it shows your secrets."),
            ]
          : !joined && invites[seat]
            ? [copyable(name, link({ match: id, invite: invites[seat] })), sit]
            : el("span.tag", joined ? "taken" : "invited");
    return el(".row.seat-row", seatToken(seat), el("strong", name), rest);
  }

  let drawn;
  function draw({ seats }) {
    const standing = JSON.stringify(seats.map(({ kind, joined }) => [kind, joined]));
    if (standing !== drawn) fill(rows, seats.map(seatRow));
    drawn = standing;
  }

  const href = link({ match: id });
  const watching = [copyable("spectators", href), el("a.button", { href }, "Watch")];
  const sheet = el(
    "main.sheet.rows",
    el("h2", "Send each person their own link"),
    el("p", "The first to use an invitation gets its seat."),
    IS_LOCAL && el("p.notice", LOCAL_HINT),
    rows,
    el(".row.seat-row", el("span.token", "○"), el("strong", "Spectators"), watching),
    alert,
  );
  document.title = title;
  fill(root, banner(title, home()), sheet);
  draw(table);
  const match = connect({ id, token });
  match.subscribe((now) => now.table && draw(now.table));
  signal.addEventListener("abort", match.close);
}

// It asks first, so that a preview of the link does not use it up.
export function showInvitation(root, id, invite) {
  const alert = el("p.alert", { role: "alert" });
  const sheet = el(
    "main.sheet.rows",
    el("h2", "You are invited to a match"),
    el(
      ".row",
      el("button.primary", { onclick: () => take(id, invite, alert) }, "Take your seat"),
      el("a.button", { href: link({ match: id }) }, "Watch"),
    ),
    alert,
  );
  fill(root, banner("turnfold", home()), sheet);
}

async function take(id, invite, alert) {
  try {
    const { seat, token } = await join({ id, invite });
    rememberSeat(id, seat, token, invite);
    location.hash = link({ match: id, seat });
  } catch (error) {
    fill(alert, error.message);
  }
}

function copyable(name, href) {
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

  return [field, el("button", { onclick: copy }, "Copy")];
}
