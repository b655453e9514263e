// A match in play, from one seat or from the side. The server's word is the only state.

import { makeBoard } from "./board.js";
import { banner, el, fill, onKeys, reconcile, room } from "./dom.js";
import { makeForms, withoutExamples } from "./forms.js";
import { makeOptional } from "./optional.js";
import { makeStory, verdict } from "./story.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
const MOST_TRIES = 5; // To send one move.

// What a choice rests on. Table talk, made or taken back, changes none of it.
const groundsOf = ({ view, to_act, legal, forms }) => JSON.stringify([view, to_act, legal, forms]);

// The player knows what they sent, so of a refusal they need only the reason.
const reasonIn = ({ message }) => message.replace(/^seat \d+ cannot play \{.*\}: /s, "");

// The client's state, once its table is past this revision.
const tableAfter = (match, revision) =>
  new Promise((resolve, reject) => {
    const stop = match.subscribe((now) => {
      if (now.table?.revision > revision) resolve(now);
      else if (now.status === "closed") reject(now.error ?? new Error("The table is closed."));
      else return;
      queueMicrotask(() => stop());
    });
  });

export async function showLive(root, { match, title, renderer, links, signal }) {
  let { table: status, log: steps } = await tableAfter(match, -1);
  let shortlist = null; // The choices of the piece that was clicked, if it has several.
  let listed = []; // The choices in the order of their buttons.

  const board = makeBoard(renderer);
  const story = makeStory();
  const forms = makeForms((action, refusal) => play(action, refusal));
  const optional = makeOptional((action, refusal) => play(action, refusal));
  const [asked, back] = [el(".asked", { tabindex: "-1" }), el(".row.ways-back")];
  const prompt = el("section.prompt", { "aria-label": "Your choices" }, asked, forms.node, back);
  const alert = el("p.alert", { role: "alert" });
  const connection = el("span.tag.bright", { role: "status", hidden: true }, "Reconnecting…");
  const complain = (error) => fill(alert, error.message);

  // Talking to the server

  // Gives whether the server took it. If not, `refusal` shows why, unless it has left the page.
  async function send(request, refusal = alert) {
    if (prompt.ariaBusy) return false;
    prompt.ariaBusy = optional.node.ariaBusy = "true";
    for (const each of [alert, refusal]) fill(each);
    let failure = null;
    await request().catch((error) => (failure = error));
    if (failure) fill(refusal.isConnected ? refusal : alert, reasonIn(failure));
    prompt.ariaBusy = optional.node.ariaBusy = null;
    return !failure;
  }

  // A move that is refused as stale is sent again if the player would see no difference.
  async function post(action, seen, tries) {
    try {
      await match.play(action);
    } catch (error) {
      if (error.code !== "conflict" || tries === 1) throw error;
      const { table: latest } = await tableAfter(match, seen.revision);
      if (groundsOf(latest) !== groundsOf(seen)) throw error;
      await post(action, latest, tries - 1);
    }
  }

  const play = (action, refusal) => send(() => post(action, status, MOST_TRIES), refusal);
  const takeBack = () => send(match.takeBack);

  async function download() {
    const href = URL.createObjectURL(await match.save());
    el("a", { href, download: `${status.game}.turnfold` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // Drawing

  function pick(choices) {
    if (choices?.length === 1) return play(choices[0].action);
    shortlist = choices;
    draw();
  }

  function draw() {
    const { view, names: players, seat, to_act: toAct, result, legal, drawing } = status;
    const choices = shortlist ?? legal;
    const picking = { choices, isNarrowed: shortlist !== null, onPick: pick };
    const scene = { view, players, seat, toAct, result, steps, drawing, ...picking };
    const { onTable, question } = board.show(scene);
    // What no piece stands for, such as passing, comes first.
    listed = shortlist ?? withoutExamples(legal, status.forms);
    listed = listed.toSorted((one, other) => onTable.has(one) - onTable.has(other));

    // A prompt that has not changed stays, and so keeps its place if it was scrolled.
    const isAsked = toAct.includes(seat);
    const content = el(".rows", result ? ending() : isAsked ? menu(question, onTable) : waiting());
    if (!content.isEqualNode(asked.firstChild)) fill(asked, content);
    const hadKeyboard = prompt.contains(document.activeElement);
    forms.show(status.forms, legal);
    drawWaysBack();
    if (hadKeyboard && !prompt.contains(document.activeElement)) {
      const controls = [...prompt.querySelectorAll("button, input")];
      (controls.find((it) => it.checkVisibility()) ?? asked).focus({ preventScroll: true });
    }
    optional.show(status.optional, status.optional_forms);
    prompt.dataset.revision = status.revision;
    document.title = isAsked ? `Your move · ${title}` : title;
  }

  function menu(question, onTable) {
    const key = (at) => DIGITS[at] && el("kbd", { "aria-hidden": "true" }, DIGITS[at]);
    const button = ({ label }, at) =>
      el("button.choice", { onclick: () => play(listed[at].action) }, key(at), el("span", label));
    return [
      el(
        ".row.question",
        el("h2", question ?? status.question ?? "Your move"),
        listed.length > 2 && el("span.tag", `${listed.length} choices`), // The list may scroll.
      ),
      onTable.size > 0 && el("p.quiet.hint", "Pick an outlined piece, or choose here."),
      listed.length > 0 && el(".choices", listed.map(button)),
    ];
  }

  function waiting() {
    const names = status.to_act.map((seat) => status.names[seat]).join(", ");
    return el("h2.waiting", `Waiting for ${names}…`);
  }

  const ending = () => [
    verdict(status.result, status.names),
    el("a.button.primary", { href: links.replay }, "Watch the replay"),
  ];

  const letGo = el("button", { onclick: () => pick(null) }, "All choices");
  const undo = el("button", { onclick: takeBack }, "Take back");
  const drawWaysBack = () =>
    reconcile(back, [shortlist && letGo, status.can_take_back && undo].filter(Boolean));

  // The news is all that has happened since this seat's own last move.
  function tell() {
    const own = steps.findLastIndex((step) => step.action);
    story.show(steps, own < 0 ? steps.length - 1 : own);
  }

  const tools = [
    connection,
    status.seat === null && el("span.tag", "watching"),
    links.seats && el("a.button", { href: links.seats }, "Seats"),
    el("a.button", { href: links.replay }, "Replay"),
    el("button", { onclick: () => download().catch(complain) }, "Download"),
    el("a.button", { href: "#" }, "New match"),
  ];
  fill(root, banner(title, tools), room(board, story, [alert, prompt], optional.node));
  draw();
  tell();

  // Listening

  const keys = { Escape: () => pick(null) };
  DIGITS.forEach((digit, at) => {
    keys[digit] = ({ repeat }) => !repeat && listed[at] && play(listed[at].action);
  });
  onKeys(keys, signal);

  match.subscribe(({ table, log, status: state, error }) => {
    if (state === "open" && !connection.hidden) fill(alert);
    connection.hidden = state !== "reconnecting";
    if (error) complain(error);
    if (table.revision === status.revision) return;
    // Another seat's move in a simultaneous phase leaves a half-made choice as it was.
    if (JSON.stringify(table.legal) !== JSON.stringify(status.legal)) shortlist = null;
    [status, steps] = [table, log];
    draw();
    tell();
  });
}
