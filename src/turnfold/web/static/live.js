// A match in play, from one seat or from the side. The server's word is the only state.

import { link } from "./addresses.js";
import { makeBoard } from "./board.js";
import { getRules, whyNot } from "./client.js";
import { confirmResigning, showRules } from "./dialogs.js";
import { banner, download, el, fill, onKeys, room } from "./dom.js";
import { makeForms, withoutExamples } from "./forms.js";
import { makeOptional } from "./optional.js";
import { makePeople } from "./people.js";
import { makeStory, verdict } from "./story.js";
import { makeGoingBack, undoNews } from "./undo.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
const MOST_TRIES = 5; // To send one move.
const DOUBLE_TAP_MS = 400; // A tap that comes so soon after another was meant for the same button.
const SLOW_MS = 1500;
const NO_SERVER = "The server cannot be reached. Reconnecting…";

// What a choice rests on. Table talk, made or taken back, changes none of it.
const groundsOf = ({ view, to_act, legal, forms }) => JSON.stringify([view, to_act, legal, forms]);

// The player knows what they sent, so of a refusal they need only the reason.
const reasonIn = ({ message }) =>
  message.startsWith("the match is at revision")
    ? "The match has moved on, so that was not done. Look again."
    : message.replace(/^seat \d+ cannot play \{.*\}: /s, "");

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

export async function showLive(root, { match, own, title, renderer, links, onSeated, signal }) {
  const stop = match.subscribe((now) => {
    if (now.status === "reconnecting") fill(root, el("p.loading", { role: "status" }, NO_SERVER));
  });
  let { table: status, log: steps } = await tableAfter(match, -1).finally(stop);
  let shortlist = null; // The choices of the piece that was clicked, if it has several.
  let listed = []; // The choices in the order of their buttons.
  let sentAt = -Infinity;
  let unusableClicks = 0;
  let newsAt = 0;
  let hasResigned = false;

  const board = makeBoard(renderer);
  const story = makeStory(status.names);
  const forms = makeForms((action, refusal) => play(action, refusal));
  const optional = makeOptional((action, refusal) => play(action, refusal));
  const people = makePeople(signal);
  const back = makeGoingBack(match, send);
  const asked = el(".asked", { tabindex: "-1" });
  const prompt = el("section.prompt", { "aria-label": "Your choices" }, asked, forms.node);
  prompt.append(back.node);
  const alert = el("p.alert", { role: "alert" });
  const hint = el("p.notice", { role: "status" });
  const notice = el("p.notice", { role: "status" });
  const connection = el("p.notice.connection", { role: "status" });
  const complain = (error) => fill(alert, error.message);

  // Talking to the server

  // Gives whether the server took it. If not, `refusal` shows why, unless it has left the page.
  async function send(request, refusal = alert) {
    if (prompt.ariaBusy || performance.now() - sentAt < DOUBLE_TAP_MS) return false;
    sentAt = performance.now();
    prompt.ariaBusy = optional.node.ariaBusy = "true";
    for (const each of [alert, refusal]) fill(each);
    let failure = null;
    const slow = setTimeout(() => fill(hint, "Sending…"), SLOW_MS);
    await request().catch((error) => (failure = error));
    clearTimeout(slow);
    fill(hint);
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

  async function resign() {
    hasResigned = await confirmResigning();
    if (hasResigned) hasResigned = await send(match.resign);
  }

  const rematch = () => send(async () => onSeated(await match.rematch()));

  const save = async () => download(await match.save(), `${status.game}.turnfold`);

  // Drawing

  function pick(choices) {
    if (choices?.length === 1) return play(choices[0].action);
    shortlist = choices;
    draw();
  }

  // `action` is what the piece would stand for, if its renderer says.
  async function onUnusable(action) {
    const [click, { revision }] = [++unusableClicks, status];
    const words = await whyUnusable(action);
    if (click === unusableClicks && revision === status.revision) fill(hint, words);
  }

  async function whyUnusable(action) {
    const { result, seat, names, to_act: toAct } = status;
    if (result) return "The match is over.";
    if (seat === null) return "You are watching, and hold no seat.";
    if (!toAct.includes(seat)) return "It is not your turn.";
    const reason = action && (await whyNot({ ...own, action }).catch(() => null));
    if (reason) return `${names[seat]} cannot do that: ${reason}.`;
    return "No move that is open to you uses that now. The outlined pieces have one.";
  }

  function draw() {
    const { view, names: players, seat, to_act: toAct, result, legal, drawing } = status;
    const choices = shortlist ?? legal;
    const picking = { choices, isNarrowed: shortlist !== null, onPick: pick, onUnusable };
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
    drawRoom();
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
    // The list may scroll. On a small screen, the style sheet opens it while this box is ticked.
    const showAll = el("label.show-all", el("input", { type: "checkbox" }), `All ${listed.length}`);
    return [
      el(
        ".row.question",
        el("h2", question ?? status.question ?? "Your move"),
        listed.length > 2 && el("span.tag", `${listed.length} choices`),
        listed.length > 4 && showAll,
      ),
      onTable.size > 0 && el("p.quiet.hint", "Pick an outlined piece, or choose here."),
      listed.length > 0 && el(".choices", listed.map(button)),
    ];
  }

  function waiting() {
    const names = status.to_act.map((seat) => status.names[seat]).join(", ");
    return el("h2.waiting", `Waiting for ${names}…`);
  }

  const rematchLabel = () => (status.rematch ? "Join the rematch" : "Rematch");

  const ending = () => [
    verdict(status.result, status.names, status.verdict),
    status.seat !== null && el("button", { onclick: rematch }, rematchLabel()),
    el("a.button.primary", { href: links.replay }, "Watch the replay"),
  ];

  const letGo = el("button", { onclick: () => pick(null) }, "All choices");
  const giveUp = el("button", { onclick: resign }, "Resign");

  // What may change with no step.
  function drawRoom() {
    people.show(status);
    back.show(status, steps, ...(shortlist ? [letGo] : []));
    giveUp.hidden = status.seat === null || status.result !== null;
  }

  // The news is all that has happened since this seat's own last move.
  function tell() {
    const own = steps.findLastIndex((step) => step.action);
    story.show(steps, own < 0 ? steps.length - 1 : own);
  }

  const tools = [
    status.seat === null && el("span.tag", "watching"),
    el("button", { onclick: () => getRules(own).then(showRules, complain) }, "Rules"),
    el("a.button", { href: links.seats }, "Seats"),
    giveUp,
    el("a.button", { href: links.replay }, "Replay"),
    el("button", { onclick: () => save().catch(complain) }, "Download"),
    el("a.button", { href: "#" }, "New match"),
  ];
  const desk = [connection, notice, hint, alert, prompt];
  fill(root, banner(title, tools), people.node, room(board, story, desk, optional.node));
  draw();
  tell();

  // Listening

  const keys = { Escape: () => pick(null) };
  DIGITS.forEach((digit, at) => {
    keys[digit] = ({ repeat }) => !repeat && listed[at] && play(listed[at].action);
  });
  onKeys(keys, signal);

  match.subscribe(({ table, log, status: state, error }) => {
    if (error) return showLoss(error);
    if (state === "open" && connection.hasChildNodes()) fill(alert);
    fill(connection, state === "reconnecting" && NO_SERVER);
    const before = { table: status, log: steps };
    [status, steps] = [table, log];
    const news = undoNews(before, { table, log });
    const isNew = table.revision !== before.table.revision;
    // News stays until this seat has moved, or for a spectator, for some steps.
    const isOld = table.seat === null ? table.revision > newsAt + 5 : isNew && log.at(-1).action;
    if (news) newsAt = table.revision;
    if (news || isOld) fill(notice, news);
    if (isNew && !prompt.ariaBusy) fill(hint);
    if (!isNew && table.rematch === before.table.rematch) return drawRoom();
    // Another seat's move in a simultaneous phase leaves a half-made choice as it was.
    if (JSON.stringify(table.legal) !== JSON.stringify(before.table.legal)) shortlist = null;
    draw();
    tell();
  });

  // Such as a seat that has changed hands. What is on the screen is no longer theirs to play.
  function showLoss(error) {
    const words = hasResigned ? "You have resigned, and a bot plays on for you." : error.message;
    const watch = el("a.button", { href: link({ match: own.id }) }, "Watch");
    const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));
    const again = el("button", { onclick: reopen }, "Try again");
    const way = error.code === "unauthorized" ? watch : again;
    const home = el("a.button", { href: "#" }, "New match");
    listed = [];
    fill(root, banner(title, way, home), el("main.sheet", el("p.alert", { role: "alert" }, words)));
  }
}
