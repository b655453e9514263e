// A flow game's agenda as a list: what is being asked, and then what is left to do.

import { el, words } from "./dom.js";

export const isAgenda = (value) =>
  Array.isArray(value) && value.length > 0 && value.every((task) => task?.type);

export function showAgenda(agenda, players) {
  function describe(value) {
    if (value === null) return "none";
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return `[${value.map(describe).join(", ")}]`;
    return `(${sentence(value)})`;
  }

  function sentence({ type, ...fields }) {
    const detail = ([name, value]) =>
      (name === "seat" && players[value]) || `${words(name).toLowerCase()} ${describe(value)}`;
    const details = Object.entries(fields).map(detail).join(", ");
    return [type && words(type), details].filter(Boolean).join(": ");
  }

  const item = (task) =>
    task.type === "together" && task.branches
      ? el("li", "At the same time", task.branches.filter(isAgenda).map(list))
      : el("li", sentence(task));
  const list = (tasks) => el("ol.agenda", tasks.map(item));
  return list(agenda);
}
