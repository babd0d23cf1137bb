import type { InputFile } from '../input.js';

/** Any of rAthena's YAML databases, or a piece of one, so that the wrong file can be named. A pack is never one. */
export function isDatabase(file: InputFile): boolean {
  const text = file.text();
  const hasHeader = /^Header:/m.test(text) && /^[ \t]+Type: *["']?\w+_DB\b/m.test(text);
  return hasHeader || (/^[ \t]*(?:- +)?AegisName: /m.test(text) && !/^(?:enemies|enemyDefaults):/m.test(text));
}

const BANNER = /^\/\/=+ \w?Athena Script/m;
const SPAWN = /^[ \t]*\w[\w@#.-]*(?:, ?\d+){0,4}\s{1,99}(?:boss_)?monster[ \t].{1,99}\w, ?\d/m;
/**
 * Matches a spreadsheet's header or a section of a pack. Such a file is not a script, even if a later line such as
 * "Cave monster ⇥ 1,5" looks like a spawn.
 */
const OTHER_START =
  /^(?!\/\/)(?:.{0,999}[,;\t|])?[ "]{0,9}(?:id|enemy)[ "]{0,9}[,;\t|]|^(?:format|enemies|enemyDefaults|items):/im;
const OPENING = 64 * 1024;

const SKILL_ROW =
  /^-?\d+,[^,\r\n]{0,200}, *(?:any(?:target)?|idle|walk|dead|loot|attack|angry|chase|follow) *(?:, *\d+ *){5}, *(?:yes|no) *,/m;

/** `mob_skill_db.txt`, by one of its rows or, as in `db/import`, by its heading alone. */
export function isSkillList(file: InputFile): boolean {
  return SKILL_ROW.test(file.text()) || /^\/\/ MobID,Dummy value/m.test(file.text());
}

/** `map_cache.dat`, by the name of its first map and the start of that map's zlib stream. */
export function isMapCache({ bytes }: InputFile): boolean {
  // A zlib stream starts with 0x78 and a byte that makes the two a multiple of 31, which UTF-16 text does not.
  const isPacked = bytes[28] === 0x78 && (0x7800 + bytes[29]) % 31 === 0;
  return isPacked && bytes[19] === 0 && /^[\w@#.-]/.test(bytes.toString('latin1', 8, 9));
}

/** A script, by its banner or by a spawn line. */
export function isScript(file: InputFile): boolean {
  const text = file.text();
  if (BANNER.test(text)) return true;
  const at = text.search(SPAWN);
  return at >= 0 && !OTHER_START.test(text.slice(0, Math.min(at, OPENING)));
}
