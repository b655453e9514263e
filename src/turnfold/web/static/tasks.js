// A flow game's agenda as a list: what is being asked, and then what is left to do.

import { el, words } from "./dom.js";

export const isAgenda = (value) =>
  Array.isArray(value) && value.length > 0 && value.every((task) => task?.type);

export function showAgenda(agenda, shape, { partsOf, text }) {
  function sentence(task, its) {
    const detail = ([name, value, shape]) =>
      name === "seat"
        ? el("bdi", text(value, { seat: true }))
        : [`${words(name).toLowerCase()} `, el("bdi", text(value, shape))];
    const fields = partsOf(task, its).filter(([name]) => name !== "type");
    return [words(task.type), fields.map((field, at) => [at ? ", " : ": ", detail(field)])];
  }

  const item = ([, task, its]) =>
    task.type === "together" && task.branches
      ? el("li", "At the same time", task.branches.filter(isAgenda).map(list))
      : el("li", sentence(task, its));
  const list = (tasks) => el("ol.agenda", partsOf(tasks, shape).map(item));
  return list(agenda);
}
