import type { InputFile } from '../input.js';

/** Any of rAthena's YAML databases, or a piece of one, so that the wrong file can be named. A pack is never one. */
export function isDatabase(file: InputFile): boolean {
  const text = file.text();
  const hasHeader = /^Header:/m.test(text) && /^[ \t]+Type: *["']?\w+_DB\b/m.test(text);
  return hasHeader || (/^[ \t]*(?:- +)?AegisName: /m.test(text) && !/^(?:enemies|enemyDefaults):/m.test(text));
}

/** A script, by its banner or by a spawn line. */
export function isScript(file: InputFile): boolean {
  return /^(?:\/\/=+ \w?Athena Script|[ \t]*[\w@#.-]+(?:, ?\d+){0,4}\s{1,99}(?:boss_)?monster[ \t].{1,99}\w, ?\d)/m.test(
    file.text(),
  );
}
