/**
 * Refuses a long YAML text that is past the limits of a pack, before it is parsed. The size limit cannot do this, since
 * a valid pack may be as long as one with too many entries. Nor can the `yaml` library: even when its nodes are thrown
 * away as they come, its parser takes some fifty times as long as this count.
 */

import { formatPath, type PackError, type Path } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { errorAt, TOO_DEEP, tooManyResidents } from './errors.js';
import { type Collection, scanYaml } from './yaml-scan.js';

/** Shorter text is not scanned, so that parsing can report all of its problems together. */
const LONG_TEXT = 256 * 1024;

/** rAthena's item databases are far longer than its list of monsters. */
const MAX_ITEMS = 100_000;

const pathOf = (open: readonly Collection[]): Path =>
  open.slice(0, -1).map(({ isList, entries, key }) => (isList ? entries - 1 : key));

function errorAtOffset(
  text: string,
  file: string | undefined,
  start: number,
  message: string,
  path: Path = [],
): PackError {
  let [line, lineStart] = [1, 0];
  for (let at = text.indexOf('\n'); at >= 0 && at < start; at = text.indexOf('\n', at + 1)) {
    line++;
    lineStart = at + 1;
  }
  const place = { ...(file !== undefined && { file }), line, column: start - lineStart + 1 };
  return errorAt(place, message, formatPath(path));
}

function nestingGuard(text: string, file?: string): (open: readonly Collection[]) => void {
  return (open) => {
    if (open.length <= LIMITS.nesting) return;
    throw errorAtOffset(text, file, open[open.length - 1].start, TOO_DEEP);
  };
}

/**
 * The most entries that the innermost open collection may have. `Body` is the list of entries in an rAthena database.
 */
function entryLimit(open: readonly Collection[], text: string): number {
  const section = open[0].key;
  if (open.length === 2 && section === 'Body' && /^ +Type: *ITEM_DB/m.test(text)) return MAX_ITEMS;
  if (open.length === 2 && (section === 'enemies' || section === 'Body')) return LIMITS.types;
  return open.length === 3 && section === 'grid' && open[1].key === 'rows' ? LIMITS.gridSide : LIMITS.enemies;
}

/**
 * Returns a lower bound on the number of residents in a pack's text.
 * @throws PackError if the text is long and plainly past a limit.
 */
export function checkYamlSize(text: string, file?: string): number {
  if (text.length < LONG_TEXT) return 0;
  let residents = 0;
  /** The `count` of the spawn being read. It is 0 where an alias hides it. */
  let count: number | undefined;
  scanYaml(text, {
    opened: nestingGuard(text, file),
    scalar(open, written) {
      if (open.length < 3 || open[0].key !== 'spawns') return;
      if (open[2].key === '<<') count ??= 0;
      else if (open[2].key === 'count') count = /^\d+$/.test(written) ? Number(written) : 0;
    },
    closed(open) {
      const { entries, start } = open[open.length - 1];
      const limit = entryLimit(open, text);
      if (entries > limit)
        throw errorAtOffset(text, file, start, `has ${entries} entries; the limit is ${limit}`, pathOf(open));
      if (open.length === 3 && open[0].key === 'spawns') {
        residents += count ?? 1;
        count = undefined;
      } else if (open.length === 2 && residents > LIMITS.enemies) {
        throw errorAtOffset(text, file, start, tooManyResidents(residents), pathOf(open));
      }
    },
  });
  return residents;
}
