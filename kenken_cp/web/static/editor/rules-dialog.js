// The dialog that gives a draft its rules.

import { boxesOf } from "../puzzle/houses.js";
import { byId, onClick } from "../ui/dom.js";

export function connectRules(editor) {
  const dialog = byId("rules-dialog");
  const ticks = dialog.querySelector("form").elements;
  dialog.addEventListener("change", ({ target }) => {
    editor.act((draft) => draft.setRule(target.name, target.checked));
  });
  const drawing = (layer) => () => {
    dialog.close();
    editor.chooseLayer(layer);
  };
  onClick({
    "draw-regions": drawing("regions"),
    "draw-houses": drawing("houses"),
    "type-givens": drawing("givens"),
    "editor-rules"() {
      const { size, isBoxed, state } = editor.draft;
      ticks.boxes.disabled = !boxesOf(size).length;
      ticks.boxes.checked = isBoxed;
      ticks.diagonals.checked = state.diagonals.length > 0;
      ticks["no-repeats"].checked = !state.cageRepeats;
      dialog.showModal();
    },
  });
}
