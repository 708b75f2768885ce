// The help that a player can turn on or off, in the Aids dialog.

import { prefer, preferences } from "../storage/saved.js";
import { byId, onClick } from "../ui/dom.js";

const ticks = [...byId("aids-dialog").querySelectorAll("input")];

/** {errors, combinations, cageMarks}, each true or false. */
export const aids = () => Object.fromEntries(ticks.map(({ name, checked }) => [name, checked]));

export function connectAids(onChange) {
  for (const tick of ticks) {
    tick.checked = preferences().aids?.[tick.name] ?? tick.defaultChecked;
    tick.addEventListener("change", () => {
      prefer({ aids: aids() });
      onChange();
    });
  }
  onClick({ aids: () => byId("aids-dialog").showModal() });
}
