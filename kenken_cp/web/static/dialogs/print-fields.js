// The menus of paper and of language, which keep their last choice from one dialog to another.

import { prefer, preferences } from "../storage/saved.js";
import { byId } from "../ui/dom.js";
import { languageOptions } from "../ui/language.js";

export const PRINT_OPTIONS = ["paper", "language"];
// Where letter paper is the usual size.
const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO)$/;

/** Returns a function that shows the last choice. */
export function addPrintFields(dialog) {
  const place = dialog.form.querySelector(".print-fields");
  place.append(byId("print-fields").content.cloneNode(true));
  place.onchange = () => prefer({ print: dialog.query(PRINT_OPTIONS) });
  dialog.form.elements.language.append(...languageOptions());
  const paper = LETTER_REGIONS.test(navigator.language) ? "letter" : "a4";
  return () => dialog.restore(preferences().print ?? { paper });
}
