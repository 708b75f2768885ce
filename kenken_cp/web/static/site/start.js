// Start-up on a static site, after main.js has put a game on the grid.

import "../main.js";
import { byId } from "../ui/dom.js";
import { loadPython } from "./python.js";
import { isCompact, site } from "./settings.js";

if (site.title) {
  for (const name of document.querySelectorAll("h1 span, #list-heading")) {
    Object.assign(name, { textContent: site.title, translate: false });
  }
}
byId("to-list").hidden = !site.hasList;
byId("explain").hidden = !site.spoilers;
// Someone who only reads the page around a frame should not pay for Python.
// A failure is told when something is asked.
if (!isCompact) loadPython().catch(() => {});
