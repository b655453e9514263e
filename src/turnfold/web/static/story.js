// The narration: one entry a step, the latest at the bottom.

import { el, fill, seatColour, seatToken } from "./dom.js";
import { withNamesApart } from "./names.js";

// With `onPick`, each entry has its step's number, and a click on it calls onPick(number).
export function makeStory(players = [], onPick = null) {
  const list = el("ol");
  const node = el(
    ".story",
    { role: "log", tabindex: "0", "aria-label": "What has happened" },
    list,
  );
  // On a phone the list is far down the page, so the news is also shown by the controls.
  const latest = el(".latest", { "aria-hidden": "true" });
  let told = [];

  // The list gives way as the controls grow, which would push the news out of sight.
  let height = 0;
  new ResizeObserver(() => {
    node.scrollBy(0, Math.max(0, height - node.clientHeight));
    height = node.clientHeight;
  }).observe(node);

  // The steps from index `newsFrom` on stand out as news.
  function show(steps, newsFrom = steps.length - 1) {
    let same = 0;
    while (same < told.length && told[same] === steps[same]) same += 1;
    if (same === steps.length && same === told.length) return;
    told = steps;

    while (list.children.length > same) list.lastChild.remove();
    list.append(...steps.slice(same).map((step) => entry(step, players, onPick)));
    [...list.children].forEach((item, index) => item.classList.toggle("news", index >= newsFrom));
    const news = steps.slice(newsFrom).flatMap((step) => step.narration);
    fill(latest, withNamesApart(news.join(" "), players));
    for (const box of [node, latest])
      requestAnimationFrame(() => box.scrollTo(0, box.scrollHeight));
  }

  return { node, latest, show };
}

function entry({ index, seat, narration }, players, onPick) {
  const colour = seat === null ? null : seatColour(seat);
  const sentences = narration.map((sentence) => el("p", withNamesApart(sentence, players)));
  const number = onPick && el("button.number", { "aria-label": `Go to step ${index}` }, index);
  const isSelecting = ({ target }) => target !== number && !getSelection().isCollapsed;
  const onclick = onPick && ((event) => isSelecting(event) || onPick(index));
  return el("li", { "--seat": colour, hidden: narration.length === 0, onclick }, number, sentences);
}

// `told` is the table's `verdict`. Between the scores and the winners, it says what decided it.
export function verdict({ winners, scores, reason }, players, told) {
  const names = winners.map((seat) => players[seat]).join(" and ");
  const headline = winners.length > 1 ? `${names} share the win` : `${names || "Nobody"} wins`;
  const score = (name, seat) =>
    el("li.row", seatToken(seat), el("bdi", name), el("strong", scores[seat]));
  return [
    el("h2.verdict", withNamesApart(headline, players)),
    reason ? el("p", withNamesApart(reason, players)) : el("ol.scores", players.map(score)),
    !reason && told?.slice(1, -1).map((how) => el("p.quiet", withNamesApart(how, players))),
  ];
}
