// Starting a match: the game, who sits where, and the options.

import { createMatch } from "./client.js";
import { artOf } from "./art.js";
import { banner, el, fill, seatToken, words } from "./dom.js";
import { loadRenderer } from "./renderers.js";

// Who can sit in a seat. A bot goes by the server's name for it.
const KINDS = { person: "Person", ismcts: "Bot", random: "Random bot" };

export async function showLobby(root, games, onCreated) {
  const renderers = await Promise.all(games.map(loadRenderer));
  const count = el("select", { "aria-label": "Players", onchange: drawSeats });
  const seats = el(".rows");
  const options = el("details.options");
  const alert = el("p.alert", { role: "alert" });
  const submit = el("button.primary.start", "Start the match");
  let game, fields;

  function choose(chosen) {
    game = chosen;
    fields = Object.entries(game.options).map(optionField);
    fill(
      count,
      game.players.map((number) => el("option", number)),
    );
    fill(
      options,
      el("summary", "Options"),
      fields.map(({ node }) => node),
    );
    options.hidden = fields.length === 0;
    drawSeats();
  }

  function drawSeats() {
    const row = (_, seat) => seats.children[seat] ?? seatRow(seat);
    fill(seats, Array.from({ length: Number(count.value) }, row));
  }

  async function start(event) {
    event.preventDefault();
    const form = new FormData(event.target);
    const kinds = form.getAll("kind");
    const nameless = (seat) => `${kinds[seat] === "person" ? "Player" : "Bot"} ${seat + 1}`;
    const players = form.getAll("name").map((name, seat) => name.trim() || nameless(seat));
    submit.disabled = true;
    try {
      const created = await createMatch({
        game: game.name,
        players,
        bots: Object.fromEntries([...kinds.entries()].filter(([, kind]) => kind !== "person")),
        options: Object.fromEntries(fields.map(({ name, value }) => [name, value()])),
      });
      onCreated({ ...created, players, title: game.title });
    } catch (error) {
      fill(alert, error.message);
    }
    submit.disabled = false;
  }

  function tile(each, at) {
    const radio = { type: "radio", name: "game", value: each.name, checked: at === 0 };
    const counts = new Set([Math.min(...each.players), Math.max(...each.players)]);
    return el(
      "label.game",
      el(".emblem", artOf(renderers[at])("emblem") ?? el("span", { "aria-hidden": "true" }, "♠")),
      el(
        "span.row",
        el("input", { ...radio, onchange: () => choose(each) }),
        el("strong", each.title),
      ),
      el("span.quiet", each.summary),
      el("span.tag", `For ${[...counts].join(" to ")}`),
    );
  }

  const form = el(
    "form.rows",
    { onsubmit: start },
    el("fieldset", el("legend", "Choose a game"), el(".games", games.map(tile))),
    el("fieldset.rows", el("legend", "Take your seats"), el("label.row", "Players", count), seats),
    options,
    alert,
    submit,
  );
  document.title = "turnfold";
  fill(root, banner("turnfold"), el("main.sheet", form));
  choose(games[0]);
}

function seatRow(seat) {
  const first = seat === 0 ? "person" : "ismcts";
  const option = ([value, text]) => el("option", { value, selected: value === first }, text);
  return el(
    ".row.seat-row",
    seatToken(seat),
    el("input", { name: "name", placeholder: "Name", "aria-label": `Name of player ${seat + 1}` }),
    el(
      "select",
      { name: "kind", "aria-label": `Player ${seat + 1} is` },
      Object.entries(KINDS).map(option),
    ),
  );
}

// The option's default says what kind of field it needs.
function optionField([name, usual]) {
  const isSwitch = typeof usual === "boolean";
  const placeholder = Array.isArray(usual) ? usual.join(", ") || "one, another, …" : asText(usual);
  const input = el("input", isSwitch ? { type: "checkbox", checked: usual } : { placeholder });
  const value = () => (isSwitch ? input.checked : fromText(input.value.trim(), usual));
  return { name, value, node: el("label.row", el("span", words(name)), input) };
}

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

// An empty field is left out, and so takes its default. A card set can be pasted in as JSON.
function fromText(text, usual) {
  if (!text) return undefined;
  if (typeof usual === "string" && !text.startsWith("{")) return text;
  if (Array.isArray(usual) && !text.startsWith("[")) {
    return text.split(",").map((item) => fromText(item.trim(), usual[0]));
  }
  try {
    return JSON.parse(text);
  } catch {
    return text; // The server says what is wrong with it.
  }
}
