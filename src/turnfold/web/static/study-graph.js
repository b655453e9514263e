// Each seat's chance to win along a line, with the turning points marked.

import { el, fill, seatColour, seatToken, svg } from "./dom.js";

const MOST_POINTS = 48;
const A_REQUEST = 8;
const MOST_TURNS = 5;
const LEAST_TURN = 0.1;
const [WIDTH, HEIGHT, EDGE] = [300, 100, 5];

function stepsToShow(last) {
  const count = Math.min(last + 1, MOST_POINTS);
  return Array.from({ length: count }, (_, at) => Math.round((at * last) / (count - 1 || 1)));
}

// One more play-out of each outcome keeps a few that agree from passing for certainty.
function variance({ by_seat: chances, play_outs: count }, seat) {
  const chance = (chances[seat] * count + 1) / (count + 2);
  return count === null ? 0 : (chance * (1 - chance)) / count;
}

// The largest rises that luck in the play-outs would seldom explain.
export function turningPoints(points) {
  const rises = points.slice(1).flatMap((point, at) => {
    const gains = point.by_seat.map((chance, seat) => chance - points[at].by_seat[seat]);
    const sizes = gains.length > 1 ? gains : gains.map(Math.abs);
    const seat = sizes.indexOf(Math.max(...sizes));
    const margin = 3 * Math.sqrt(variance(point, seat) + variance(points[at], seat));
    const isTurn = sizes[seat] > Math.max(margin, LEAST_TURN);
    return isTurn ? [{ ...point, seat, size: sizes[seat], before: points[at] }] : [];
  });
  const largest = rises.sort((one, other) => other.size - one.size).slice(0, MOST_TURNS);
  return largest.sort((one, other) => one.step - other.step);
}

const percent = (chance) => `${Math.round(100 * chance)}%`;

export function makeGraph({ study, players, signal, onPick }) {
  const node = el("section.rows.graph", { hidden: true, "aria-label": "Chances to win" });
  const cursor = svg("line.cursor", { y1: 0, y2: HEIGHT });
  const legend = el(".row");
  let shown = null; // {line, viewer, last, step, points}

  const x = (step) => EDGE + ((WIDTH - 2 * EDGE) * step) / (shown.last || 1);
  const y = (chance) => HEIGHT - EDGE - (HEIGHT - 2 * EDGE) * chance;

  async function start(place) {
    const graph = (shown = { ...place, points: [] });
    const { line, viewer, last } = graph;
    const wanted = stepsToShow(last);
    draw(false);
    node.scrollIntoView({ block: "nearest" });
    while (wanted.length > 0) {
      const steps = wanted.splice(0, A_REQUEST);
      const { points } = await study.ask("chances", { line, viewer, steps }).catch((error) => {
        if (shown === graph) close();
        throw error;
      });
      if (shown !== graph) return;
      graph.points.push(...points.map((point, at) => ({ ...point, step: steps[at] })));
      draw(wanted.length === 0);
    }
  }

  function close() {
    shown = null;
    node.hidden = true;
  }

  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) / width) * WIDTH - EDGE) / (WIDTH - 2 * EDGE);
    onPick(Math.max(0, Math.round(share * shown.last)));
  }

  function draw(isDone) {
    const { points } = shown;
    const turns = turningPoints(points);
    const curve = (_, seat) => {
      const corners = points.map((point) => `${x(point.step)},${y(point.by_seat[seat])}`);
      return svg("polyline", { "--seat": seatColour(seat), points: corners.join(" ") });
    };
    const mark = ({ step, seat, by_seat: chances }) => {
      const onclick = (event) => (event.stopPropagation(), onPick(step));
      const at = { cx: x(step), cy: y(chances[seat]), r: 4 };
      return svg("circle", { ...at, "--seat": seatColour(seat), onclick });
    };
    const button = ({ step, seat, by_seat: chances, before }) => {
      const when = step - before.step > 1 ? `Steps ${before.step + 1} to ${step}` : `Step ${step}`;
      const change = ` from ${percent(before.by_seat[seat])} to ${percent(chances[seat])}`;
      const words = el("span", `${when}: `, el("bdi", players[seat]), change);
      return el("button.turn", { onclick: () => onPick(step) }, words);
    };
    const half = svg("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) });
    const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Graph", onclick };
    const isExact = points.every((point) => point.play_outs === null);
    const method = isExact ? "With perfect play." : "Estimated by random play, so it is rough.";
    const status = el("p.quiet", { role: "status" }, isDone ? method : "Working it out…");
    fill(
      node,
      svg("svg", about, half, cursor, players.map(curve), turns.map(mark)),
      legend,
      turns.map(button),
      el(".row", status, el("button", { onclick: close }, "Close")),
    );
    node.hidden = false;
    showStep();
  }

  function showStep() {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(shown.step));
    const isReached = shown.points.at(-1)?.step >= shown.step;
    const point = isReached && shown.points.findLast(({ step }) => step <= shown.step);
    const entry = (name, seat) =>
      el("span.row", seatToken(seat, point && percent(point.by_seat[seat])), el("bdi", name));
    fill(legend, players.map(entry));
  }

  function onPlace({ line, viewer, last, step }) {
    if (!shown) return;
    if (line !== shown.line || viewer !== shown.viewer || last !== shown.last) return close();
    shown.step = step;
    showStep();
  }

  signal.addEventListener("abort", close);
  return { node, start, onPlace };
}
