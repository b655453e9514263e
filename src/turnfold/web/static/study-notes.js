// The box for a step's note. What is typed stays here until the study has it.

import { el } from "./dom.js";
import { lineWithNote } from "./study-lines.js";

const [TYPING_MS, RETRY_MS] = [1500, 5000];
const MOST_LETTERS = 100_000;
const MAY_PASS = ["unreachable", "rate_limited", "conflict"];

// `onDue()` is to call `save`. `onFocus()` is to keep the replay at its step.
export function makeNotes({ study, signal, onDue, onFocus }) {
  const edits = new Map(); // By the line's name and the step.
  let shown = null; // {viewer, line, step}, with the line's name.
  let timer, saving;

  const label = "Note on this step";
  const node = el("textarea", {
    "aria-label": label,
    placeholder: label,
    dir: "auto",
    maxlength: MOST_LETTERS,
    oninput,
    onfocus: onFocus,
    onblur: () => edits.size > 0 && onDue(),
  });
  const keyOf = ({ line = "", step }) => `${line} ${step}`;

  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(onDue, milliseconds);
  }

  function oninput() {
    edits.set(keyOf(shown), { ...shown, text: node.value });
    saveIn(TYPING_MS);
  }

  async function sendAll() {
    clearTimeout(timer);
    for (const [key, edit] of edits) {
      await study.note(edit).catch((error) => {
        if (MAY_PASS.includes(error.code)) saveIn(RETRY_MS);
        throw error;
      });
      if (edits.get(key) === edit) edits.delete(key);
    }
  }

  // One that fails stays, and is sent again before anything else is done.
  function save() {
    const after = saving?.then(sendAll) ?? sendAll();
    saving = after.catch(() => {});
    return after;
  }

  // `line` is the number of the place's line.
  function show(place, line) {
    const isSame = shown && keyOf(shown) === keyOf(place);
    const { lines } = study;
    shown = place;
    const stored = lines?.[lineWithNote(lines, line, place.step)].notes[place.step];
    const text = edits.get(keyOf(place))?.text ?? stored ?? "";
    const isBlankSoFar = isSame && node === document.activeElement && !text && !node.value.trim();
    if (node.value !== text && !isBlankSoFar) node.value = text;
  }

  addEventListener("beforeunload", (event) => edits.size > 0 && event.preventDefault(), { signal });
  return { node, save, show };
}
