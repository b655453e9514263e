// A study's lines as a tree, with their notes. A line is known by its place in `lines`.

import { el, fill } from "./dom.js";
import { withNamesApart } from "./names.js";

const EXCERPT = 60;
const SAMPLED = "This line goes on from a sample: the cards that were hidden are only a guess.";

// How many steps two lines have in common. A parent comes before its lines.
export function sharedSteps(lines, one, other) {
  let count = Math.min(lines[one]?.steps ?? 0, lines[other]?.steps ?? 0);
  while (count > 0 && one !== other) {
    [one, other] = [Math.min(one, other), Math.max(one, other)];
    count = Math.min(count, lines[other].start + 1);
    other = lines[other].parent;
  }
  return count;
}

// The line that has the note on this step, or would get it. A shared step is its parent's.
export function lineWithNote(lines, line, step) {
  const isShared = ({ parent, start, notes }) => parent !== null && step <= start && !notes[step];
  while (isShared(lines[line])) line = lines[line].parent;
  return line;
}

export function makeTree(players, onPick) {
  const notice = el("p.quiet", { role: "status" });
  const tree = el("nav.lines", { "aria-label": "Lines and notes" });
  let drawn;

  function item(lines, number, current) {
    const { parent, start, steps, sampled, label, notes } = lines[number];
    const note = ([step, text]) => {
      const words = text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text;
      const onclick = () => onPick(number, Number(step));
      return [Number(step), el("li", el("button.to-note", { onclick }, `${step}. `, el("bdi", words)))];
    };
    const branch = (line, at) => line.parent === number && [line.start + 0.5, item(lines, at, current)];
    const inside = [...Object.entries(notes).map(note), ...lines.map(branch).filter(Boolean)];
    const first = Math.min(start + 1, steps - 1);
    const onclick = () => onPick(number, parent === null ? null : first);
    const more = steps - first > 1 && parent !== null && el("span.tag", `+${steps - first - 1}`);
    const words = withNamesApart(parent === null ? label : `${start + 1}. ${label}`, players);
    const name = [el("span", words), more, sampled && el("span.tag", "sampled")];
    const button = el("button.to-line", { onclick, "aria-current": number === current && "true" }, name);
    const children = inside.sort(([one], [other]) => one - other).map(([, node]) => node);
    return el("li", button, children.length > 0 && el("ul", children));
  }

  function show(lines, current) {
    if (drawn?.lines === lines && drawn.current === current) return;
    drawn = { lines, current };
    const hasMore = lines.length > 1 || Object.keys(lines[0].notes).length > 0;
    fill(tree, hasMore && el("ul", item(lines, 0, current)));
    fill(notice, lines[current].sampled && SAMPLED);
  }

  return { node: el(".rows", notice, tree), show };
}
