// Starting a match: the game, who sits where, and the options.

import { createMatch } from "./client.js";
import { artOf } from "./art.js";
import { rulesText } from "./dialogs.js";
import { banner, el, fill, seatToken, words } from "./dom.js";
import { makeMatchList } from "./matches.js";
import { loadRenderer } from "./renderers.js";
import { makeStudyList } from "./study-opening.js";

// Who can sit in a seat. A bot goes by the server's name for it.
const KINDS = { person: "Person", ismcts: "Bot", random: "Random bot" };
const CLOCKS = [
  ["", "No limit"],
  [30, "30 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
  [86_400, "1 day"],
];

export async function showLobby(root, games, onCreated, signal) {
  const renderers = await Promise.all(games.map(loadRenderer));
  const count = el("select", { "aria-label": "Players", onchange: recount });
  const seats = el(".rows");
  const options = el("details.options");
  const rules = el("details");
  const clock = el("select", CLOCKS.map(([value, text]) => el("option", { value }, text)));
  const undo = el("input", { type: "checkbox", checked: true });
  const alert = el("p.alert", { role: "alert" });
  const submit = el("button.primary.start", "Start the match");
  const seatRows = []; // Kept, with what was typed, though a game has fewer seats.
  let game, fields;
  let wanted = 0; // The count of players that was last chosen.

  function choose(chosen) {
    game = chosen;
    const field = ([name, usual]) => optionField(name, usual, game.choices[name]);
    fields = Object.entries(game.options).map(field);
    const distance = (number) => Math.abs(number - wanted);
    const nearest = game.players.toSorted((one, other) => distance(one) - distance(other))[0];
    fill(
      count,
      game.players.map((number) => el("option", { selected: number === nearest }, number)),
    );
    fill(alert);
    fill(rules, el("summary", "How to play"), el(".rules.rows", rulesText(game.how_to_play)));
    fill(
      options,
      el("summary", "Options"),
      fields.map(({ node }) => node),
    );
    options.hidden = fields.length === 0;
    drawSeats();
  }

  function recount() {
    wanted = Number(count.value);
    drawSeats();
  }

  function drawSeats() {
    const row = (_, seat) => (seatRows[seat] ??= seatRow(seat));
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
        invites: kinds.filter((kind) => kind === "person").length > 1,
        turn_seconds: Number(clock.value) || null,
        undo: undo.checked,
      });
      onCreated(created);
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
    el(".row", el("label.row", "Time for a move", clock), el("label.row", undo, "Undo by consent")),
    options,
    rules,
    alert,
    submit,
  );
  document.title = "turnfold";
  const studies = makeStudyList(games, signal);
  const open = el("button", { onclick: () => studies.querySelector("input").click() }, "Open a save");
  fill(root, banner("turnfold", open), el("main.sheet", makeMatchList(games), form, studies));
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

// Any number of a list's values, in the order in which they are ticked.
function checklist(name, usual, values) {
  let ticked = [...usual];
  const box = (value) => {
    const onchange = ({ target }) => {
      ticked = target.checked ? [...ticked, value] : ticked.filter((each) => each !== value);
    };
    const input = el("input", { type: "checkbox", checked: ticked.includes(value), onchange });
    return el("label.row", input, words(value));
  };
  const node = el(".row", { role: "group", "aria-label": words(name) }, words(name), values.map(box));
  return { name, value: () => ticked, node };
}

// One of a list's values, or else whatever is typed, such as a card set of one's own.
function picker(name, usual, values) {
  const typed = el("input", { hidden: true, "aria-label": `${words(name)} as JSON` });
  const option = (value) => el("option", { selected: value === usual }, asText(value));
  const onchange = () => (typed.hidden = list.selectedIndex < values.length);
  const choices = [values.map(option), el("option", "Paste your own…")];
  const list = el("select", { "aria-label": words(name), onchange }, choices);
  const value = () =>
    typed.hidden ? values[list.selectedIndex] : fromText(typed.value.trim(), usual);
  return { name, value, node: el(".row", el("span", words(name)), list, typed) };
}

// With no list of values, the option's default says what kind of field it needs.
function optionField(name, usual, known) {
  if (known?.many) return checklist(name, usual ?? [], known.values);
  if (known && typeof usual !== "boolean") return picker(name, usual, known.values);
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
