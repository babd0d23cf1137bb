/**
 * Tells a renewal database from a pre-renewal one, which have the same header. Before renewal `Attack2` is the top of a
 * range, and so never below `Attack`. In renewal it is magic attack, and usually below. A few renewal monsters may all
 * have it higher by chance, so their other stats must look pre-renewal too.
 */
import { numberOf } from '../entry.js';
import { fileError } from '../errors.js';
import { type Database, latest } from './database.js';

/** The shares of monsters with the lower `Attack2` that are surely slips, and that are surely none. */
const SLIPS = 0.02;
const NO_SLIPS = 0.25;
/** Hardly any pre-renewal monster has more than these, or an `Attack2` of over this many times its `Attack`. */
const USUAL_TOPS = { Level: 99, Defense: 100, MagicDefense: 100, Resistance: 0, MagicResistance: 0 };
const WIDEST_RANGE = 3;
const FOLDER = /(?:^|[\\/])(pre-)?re[\\/][^\\/]*$/;

/** Returns whether to read the monsters as renewal ones, and the words that say why. */
export function eraOf({ files: [file], entries }: Database, stated: boolean | undefined) {
  let [below, above, odd] = [0, 0, 0];
  for (const revisions of entries.values()) {
    const stat = (key: string): number => numberOf(latest(revisions, key).raw(key));
    const [attack, second] = [stat('Attack'), stat('Attack2')];
    if (second < attack) below++;
    else if (second > attack) above++;
    if (second > WIDEST_RANGE * attack || Object.entries(USUAL_TOPS).some(([key, top]) => stat(key) > top)) odd++;
  }
  const share = below / Math.max(1, below + above);
  const looksOdd = share <= SLIPS && odd >= NO_SLIPS * entries.size && odd > 0;
  const evidence = `Attack2 is below Attack in ${below} and above it in ${above}${
    looksOdd ? `, but the level, defence or Attack2 of ${odd} is beyond what is usual before renewal` : ''
  }`;
  const shown = share <= SLIPS && !looksOdd ? false : share >= NO_SLIPS && below > 1 ? true : undefined;
  const nameOf = (renewal: boolean): string => (renewal ? 'renewal' : 'pre-renewal');
  if (stated !== undefined) {
    const doubt = shown === !stated && below + above > 0 ? `, although ${evidence}` : '';
    return { renewal: stated, why: `${nameOf(stated)}, as told${doubt}` };
  }
  const folder = FOLDER.exec(file);
  // Nothing in a few monsters proves that they are pre-renewal, so the folder counts for more.
  if (folder && shown !== true) return { renewal: !folder[1], why: `${nameOf(!folder[1])}, by its folder` };
  if (shown !== undefined) return { renewal: shown, why: `${nameOf(shown)}, since ${evidence}` };
  const advice =
    'give --renewal if Attack2 is magic attack, or --no-renewal (renewal: false) if it is the top of a range';
  throw fileError(file, `may be a renewal database or not, since ${evidence}; ${advice}`);
}
