// A match in play, from one seat or from the side. The server's word is the only state.

import { makeBoard } from "./board.js";
import { banner, el, fill, onKeys, room } from "./dom.js";
import { makeStory, verdict } from "./story.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

export async function showLive(root, { match, title, renderer, links, signal }) {
  const log = await match.log();
  let status = await match.status();
  if (signal.aborted) return;
  let steps = log.steps;
  let shortlist = null; // The choices of the piece that was clicked, if it has several.
  let listed = []; // The choices in the order of their buttons.

  const board = makeBoard(renderer);
  const story = makeStory();
  const prompt = el("section.prompt", { "aria-label": "Your choices", tabindex: "-1" });
  const alert = el("p.alert", { role: "alert" });
  const connection = el("span.tag.bright", { role: "status", hidden: true }, "Reconnecting…");
  const complain = (error) => fill(alert, error.message);

  // Talking to the server

  async function refresh() {
    const latest = await match.status();
    if (latest.revision <= status.revision || signal.aborted) return;
    // Another seat's move in a simultaneous phase leaves a half-made choice as it was.
    if (JSON.stringify(latest.legal) !== JSON.stringify(status.legal)) shortlist = null;
    status = latest;
    draw();
  }

  async function send(request) {
    if (prompt.ariaBusy) return;
    prompt.ariaBusy = "true";
    fill(alert);
    await request().catch(complain);
    await refresh().catch(complain);
    prompt.ariaBusy = null;
  }

  const play = (choice) => send(() => match.play(choice.action, status.revision));
  const takeBack = () => send(() => match.takeBack(status.revision));

  async function download() {
    const href = URL.createObjectURL(await match.save());
    el("a", { href, download: `${status.game}.turnfold` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // Drawing

  function pick(choices) {
    if (choices?.length === 1) return play(choices[0]);
    shortlist = choices;
    draw();
  }

  function draw() {
    const { view, names: players, seat, to_act: toAct, result, legal } = status;
    const choices = shortlist ?? legal;
    const picking = { choices, isNarrowed: shortlist !== null, onPick: pick };
    const scene = { view, players, seat, toAct, result, steps, ...picking };
    const { onTable, question } = board.show(scene);
    // What no piece stands for, such as passing, comes first.
    listed = choices.toSorted((one, other) => onTable.has(one) - onTable.has(other));

    // A prompt that has not changed stays, and so keeps its place if it was scrolled.
    const asked = legal.length > 0 ? menu(question, onTable) : waiting();
    const content = el(".rows", result ? ending() : asked);
    if (!content.isEqualNode(prompt.firstChild)) fill(prompt, content);
    prompt.dataset.revision = status.revision;
    document.title = legal.length > 0 ? `Your move · ${title}` : title;
  }

  function menu(question, onTable) {
    const key = (at) => DIGITS[at] && el("kbd", { "aria-hidden": "true" }, DIGITS[at]);
    const button = ({ label }, at) =>
      el("button.choice", { onclick: () => play(listed[at]) }, key(at), el("span", label));
    return [
      el(
        ".row.question",
        el("h2", question ?? "Your move"),
        listed.length > 2 && el("span.tag", `${listed.length} choices`), // The list may scroll.
      ),
      onTable.size > 0 && el("p.quiet.hint", "Pick an outlined piece, or choose here."),
      el(".choices", listed.map(button)),
      waysBack(),
    ];
  }

  function waiting() {
    const names = status.to_act.map((seat) => status.names[seat]).join(", ");
    return [el("h2.waiting", `Waiting for ${names}…`), waysBack()];
  }

  const ending = () => [
    verdict(status.result, status.names),
    el("a.button.primary", { href: links.replay }, "Watch the replay"),
  ];

  const waysBack = () =>
    el(
      ".row.ways-back",
      shortlist && el("button", { onclick: () => pick(null) }, "All choices"),
      status.can_take_back && el("button", { onclick: takeBack }, "Take back"),
    );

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
  fill(root, banner(title, tools), room(board, story, alert, prompt));
  draw();
  tell();

  // Listening

  const keys = { Escape: () => pick(null) };
  DIGITS.forEach((digit, at) => {
    keys[digit] = ({ repeat }) => !repeat && listed[at] && play(listed[at]);
  });
  onKeys(keys, signal);

  match.follow(log.revision, {
    signal,
    onProblem: complain,
    onConnection(isUp) {
      connection.hidden = isUp;
      if (!isUp) return;
      fill(alert);
      refresh().catch(complain);
    },
    onChange(change) {
      steps = [...steps.slice(0, change.keep), ...change.steps];
      tell();
      if (change.revision > status.revision) refresh().catch(complain);
      else draw(); // The view came first, and a renderer may also draw from the events.
    },
  });
}
