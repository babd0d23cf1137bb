import type { InputFile } from '../input.js';

/** Any of rAthena's YAML databases, so that the wrong one can be named. */
export function isDatabase(file: InputFile): boolean {
  return /^(?:Header:[ \t]*[\r\n]+[ \t]+Type: *["']?\w+_DB\b|[ \t]*(?:- +)?AegisName: )/m.test(file.text());
}

/** A script, by its banner or by a spawn line. */
export function isScript(file: InputFile): boolean {
  return /^(?:\/\/=+ \w?Athena Script|[ \t]*[\w@#.-]+(?:, ?\d+){0,4}\s{1,99}(?:boss_)?monster[ \t].{1,99}\w, ?\d)/m.test(
    file.text(),
  );
}
