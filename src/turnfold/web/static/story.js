// The narration: one entry a step, the latest at the bottom.

import { el, fill, seatColour, seatToken } from "./dom.js";

export function makeStory() {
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
    list.append(...steps.slice(same).map(entry));
    [...list.children].forEach((item, index) => item.classList.toggle("news", index >= newsFrom));
    fill(
      latest,
      steps
        .slice(newsFrom)
        .flatMap((step) => step.narration)
        .join(" "),
    );
    for (const box of [node, latest])
      requestAnimationFrame(() => box.scrollTo(0, box.scrollHeight));
  }

  return { node, latest, show };
}

function entry({ seat, narration }) {
  const colour = seat === null ? null : seatColour(seat);
  const sentences = narration.map((sentence) => el("p", sentence));
  return el("li", { "--seat": colour, hidden: narration.length === 0 }, sentences);
}

// `told` is the table's `verdict`. Between the scores and the winners, it says what decided it.
export function verdict({ winners, scores, reason }, players, told) {
  const names = winners.map((seat) => players[seat]).join(" and ");
  const headline = winners.length > 1 ? `${names} share the win` : `${names || "Nobody"} wins`;
  const score = (name, seat) =>
    el("li.row", seatToken(seat), el("bdi", name), el("strong", scores[seat]));
  return [
    el("h2.verdict", headline),
    reason ? el("p", reason) : el("ol.scores", players.map(score)),
    !reason && told?.slice(1, -1).map((sentence) => el("p.quiet", sentence)),
  ];
}
