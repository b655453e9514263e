// The page's side of the worker: a request goes in, and `{status, body}` comes out.

import { holderOf } from "./hand-over.js";

// It has a "change" event whenever this tab or another has stored something.
export const changes = new EventTarget();

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const otherTabs = new BroadcastChannel(import.meta.url);
const waiting = new Map();
const announce = () => changes.dispatchEvent(new Event("change"));
let count = 0;
let failure = null;

otherTabs.onmessage = announce;

worker.onmessage = ({ data: { number, status, body, isChange } }) => {
  waiting.get(number)({ status, body });
  waiting.delete(number);
  if (!isChange) return;
  announce();
  otherTabs.postMessage(null);
};

worker.onerror = () => {
  const detail = "The game cannot run in this browser: its worker did not start.";
  failure = { status: 500, body: JSON.stringify({ status: 500, code: "internal_error", detail }) };
  for (const resolve of waiting.values()) resolve(failure);
  waiting.clear();
};

// `path` is what follows `api/`.
export async function request({ method, path, query = {}, body = "", holder }) {
  if (holder === undefined) holder = holderOf(path.split("/")[1]);
  const { status, body: answer } = await new Promise((resolve) => {
    if (failure) return resolve(failure);
    waiting.set(++count, resolve);
    worker.postMessage({ number: count, request: { method, path, query, body, holder } });
  });
  return new Response(answer, { status });
}
