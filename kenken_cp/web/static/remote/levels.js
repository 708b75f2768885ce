// The levels, and which of them each size has.

import { site } from "../site/settings.js";
import { requestJson } from "./api.js";

export const LEVELS = ["easy", "medium", "hard", "expert", "extreme"];

let levelsBySize = site?.levels;

/** Until the service has said, every level is offered, and it refuses one that does not exist. */
export const levelsAt = (size) => (levelsBySize ? (levelsBySize[size] ?? []) : LEVELS);

export async function learnLevels() {
  levelsBySize ??= (await requestJson("levels").catch(() => null))?.levels;
}
