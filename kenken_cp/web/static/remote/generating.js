// Asking the service for a new game, or for the puzzle of a day.

import { Game } from "../play/game.js";
import { fromRecord } from "../puzzle/puzzle.js";
import { say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { randomSeed, requestJson } from "./api.js";
import { LEVELS } from "./levels.js";

const DAILY = /^(?:today|day\.(\d{4}-\d\d-\d\d))(?:\.(\d+)\.([a-z]+)(?:\.([a-z.-]+))?)?$/;
export const FIRST_CHOICE = { size: 5, difficulty: "easy" };

export async function generatedGame(query, signal, daily = {}) {
  const record = await requestJson("generate", { query: { seed: randomSeed(), ...query }, signal });
  return new Game(fromRecord(record), { level: record.level, generated: true, ...daily });
}

/** Today's is the same for everyone whose calendar shows this date. */
export function dailyOf({ size, difficulty, rules }, date) {
  const now = new Date();
  const day = date ?? new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const address = ["day", day, size, difficulty, ...(rules ? rules.split(",") : [])].join(".");
  return { day, address, query: { size, difficulty, ...(rules && { rules }) } };
}

/** The puzzle of the day at an address such as day.2026-03-01.6.hard.killer, if it is one. */
export function dailyIn(code) {
  const [found, date, size, difficulty, rules] = DAILY.exec(code) ?? [];
  if (date && !new Date(date).toJSON()?.startsWith(date))
    throw new Refusal(say("This link has a date that does not exist."));
  const choice = size ? { size, difficulty, rules: rules?.replaceAll(".", ",") } : FIRST_CHOICE;
  return found && dailyOf(choice, date);
}

export function gameOfTheDay({ day, address, query }, signal) {
  const { size, difficulty } = query;
  const seed = Number(day.replaceAll("-", "")) * 1000 + size * 10 + LEVELS.indexOf(difficulty);
  return generatedGame({ ...query, seed }, signal, { day, address });
}
