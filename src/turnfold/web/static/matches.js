// "Your matches": those that this browser holds a seat of, by a token or by a login.

import { link } from "./addresses.js";
import { getTable } from "./client.js";
import { el, fill } from "./dom.js";
import { recall, rememberedIds } from "./remembered.js";

const MOST_LISTED = 30;

export function makeMatchList(games) {
  const list = el("ul.matches.rows");
  const node = el("section.rows", { hidden: true }, el("h2", "Your matches"), list);

  function row({ game, names: players, seat, to_act: toAct, result, href }) {
    const title = games.find((each) => each.name === game)?.title ?? game;
    const names = (seats) => seats.map((at) => players[at]).join(", ");
    const standing = result
      ? el("span.tag", result.winners.length ? `Won by ${names(result.winners)}` : "Over")
      : toAct.includes(seat)
        ? el("span.tag.bright", "Your turn")
        : el("span.tag", `Waiting for ${names(toAct)}`);
    const own = seat !== null && ` (you are ${players[seat]})`;
    const who = el("span.quiet", players.join(", "), own);
    return el("li.row", el("a", { href }, title), who, standing);
  }

  Promise.all(rememberedIds().slice(0, MOST_LISTED).flatMap(held)).then((found) => {
    const rank = ({ result, to_act: toAct, seat }) => (result ? 2 : toAct.includes(seat) ? 0 : 1);
    const listed = found.flat().sort((one, other) => rank(one) - rank(other));
    fill(list, listed.map(row));
    node.hidden = listed.length === 0;
  });
  return node;
}

// One whose maker has taken no seat yet leads back to its invitations.
function held(id) {
  const tokens = Object.values(recall(id).tokens);
  return (tokens.length > 0 ? tokens : [null]).map(async (token) => {
    try {
      const table = await getTable({ id, token });
      const href = link({ match: id, seat: token && table.seat, screen: table.seat === null && "seats" });
      return { ...table, href };
    } catch {
      return []; // The token is kept: the server may just have been started on another store.
    }
  });
}
