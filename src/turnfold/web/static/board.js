// The table itself: draws a view with the game's renderer, and gives that renderer its tools.

import { artOf } from "./art.js";
import { el, fill, isHidden, seatColour, seatToken, svg, words } from "./dom.js";
import { makeGeneric } from "./generic.js";

export function makeBoard(renderer) {
  const node = el("section.board", { "aria-label": "The table", tabindex: "-1" });
  const art = artOf(renderer);
  const generic = makeGeneric(renderer?.turnfoldShape);
  const sheet = new CSSStyleSheet(); // Nested, so that a game styles nothing but its board.
  sheet.replaceSync(`.board { ${renderer?.turnfoldFiles?.css ?? ""} }`);
  document.adoptedStyleSheets = [sheet];

  // `choices` are the {action, label}s on offer. A click on a piece calls onPick with its share.
  // Returns the choices that some piece stands for, and the game's words for the question.
  function show(scene) {
    const { view, players, seat, toAct, result, steps, drawing } = scene;
    const { choices = [], isNarrowed, onPick } = scene;
    const onTable = new Set();

    function offer(piece, test, meant) {
      const own = choices.filter(({ action }) => test(action));
      if (own.length === 0) {
        piece.addEventListener("click", (event) => {
          if (event.target.closest(".offered, .picked, button")) return;
          if (meant) event.stopPropagation(); // The piece around this one must not answer too.
          scene.onUnusable?.(meant);
        });
        return piece;
      }
      for (const choice of own) onTable.add(choice);
      const isPicked = isNarrowed && own.length === choices.length;
      piece.classList.add(isPicked ? "picked" : "offered");
      if (own.length === 1) piece.setAttribute("title", own[0].label);
      else piece.setAttribute("aria-pressed", Boolean(isPicked));
      return asButton(piece, () => onPick(isPicked ? null : own));
    }

    // A long name is cut short, so that it moves nothing else.
    const player = (at) =>
      el("span.player", seatToken(at), el("bdi.name", { title: players[at] }, players[at]));

    function seatPanel(at, ...children) {
      const heading = el(
        "h2",
        player(at),
        at === seat && el("span.tag", "you"),
        toAct.includes(at) && el("span.tag.bright", "to act"),
        result?.winners.includes(at) && el("span.tag.bright", "★ wins"),
      );
      const spec = toAct.includes(at) ? "section.panel.seat.acting" : "section.panel.seat";
      return el(spec, { "--seat": seatColour(at) }, heading, children);
    }

    function scoreboard(scores) {
      const entry = (score, at) =>
        el(
          toAct.includes(at) ? "li.acting" : "li",
          { "aria-current": toAct.includes(at) && "true" },
          player(at),
          el("strong", score),
        );
      return el("ol.scoreboard", { "aria-label": "Scores, and who is to act" }, scores.map(entry));
    }

    const legal = choices.map(({ action }) => action);
    const events = steps.flatMap((step) => step.events);
    const facts = { view, players, seat, toAct, result, legal, events };
    const pieces = { seatPanel, seatToken, scoreboard };
    const table = { ...facts, ...pieces, el, svg, art, isHidden, words, offer };
    try {
      sheet.disabled = false;
      fill(node, renderer?.default ? renderer.default(table) : generic(table, drawing));
      return { onTable, question: legal.length > 0 ? renderer?.ask?.(table) : null };
    } catch (error) {
      console.error(error); // A faulty renderer must not stop the match.
      sheet.disabled = true;
      fill(node, generic(table, drawing));
      return { onTable: new Set(), question: null };
    }
  }

  return { node, show };
}

function asButton(piece, onPress) {
  const press = (event) => {
    const isPress = event.type === "click" || (["Enter", " "].includes(event.key) && !event.repeat);
    if (!isPress) return;
    event.preventDefault();
    event.stopPropagation();
    onPress();
  };
  piece.setAttribute("role", "button");
  piece.setAttribute("tabindex", "0");
  piece.addEventListener("click", press);
  piece.addEventListener("keydown", press);
  return piece;
}
