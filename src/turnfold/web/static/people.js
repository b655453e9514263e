// Who holds each seat, who is here, how long they have left, and how far the match has gone.

import { el, fill, seatToken } from "./dom.js";

export function makePeople(signal) {
  const node = el("ul.people", { "aria-label": "Players" });
  let clocks = [];

  function tick() {
    for (const [clock, deadline] of clocks) fill(clock, timeLeft(deadline));
  }

  function show({ seats, names, seat: own, result, progress }) {
    clocks = [];
    const person = (each, seat) => {
      const clock = each.deadline && el("span.tag.bright.clock", { role: "timer" });
      if (clock) clocks.push([clock, Date.parse(each.deadline)]);
      const late = !result && !each.forfeited && each.timeouts;
      return el(
        "li.row",
        seatToken(seat),
        el("bdi", names[seat]),
        el("span.standing", seat === own ? "you" : standing(each)),
        late > 0 && el("span.standing", `out of time ${late === 1 ? "once" : "twice"}`),
        clock,
      );
    };
    fill(node, seats.map(person), progress && el("li.progress", progress));
    tick();
  }

  const timer = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { node, show };
}

function standing({ kind, joined, connected, forfeited }) {
  if (forfeited) return "resigned: a bot plays on";
  if (kind === "bot") return "bot";
  return connected ? "here" : joined ? "away" : "not joined";
}

function timeLeft(deadline) {
  const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
