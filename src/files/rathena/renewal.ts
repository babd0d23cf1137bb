/**
 * Tells a renewal database from a pre-renewal one, which have the same header. Before renewal `Attack2` is the top of a
 * range, and so never below `Attack`. In renewal it is magic attack, and usually below.
 */
import { numberOf } from '../entry.js';
import { fileError } from '../errors.js';
import { type Database, latest } from './database.js';

/** The shares of monsters with the lower `Attack2` that are surely slips, and that are surely none. */
const SLIPS = 0.02;
const NO_SLIPS = 0.25;
const FOLDER = /(?:^|[\\/])(pre-)?re[\\/][^\\/]*$/;

/** Returns whether to read the monsters as renewal ones, and the words that say why. */
export function eraOf({ files: [file], entries }: Database, stated: boolean | undefined) {
  let [below, above] = [0, 0];
  for (const revisions of entries.values()) {
    const [attack, second] = ['Attack', 'Attack2'].map((key) => numberOf(latest(revisions, key).raw(key)));
    if (second < attack) below++;
    else if (second > attack) above++;
  }
  const share = below / Math.max(1, below + above);
  const evidence = `Attack2 is below Attack in ${below} and above it in ${above}`;
  const shown = share <= SLIPS ? false : share >= NO_SLIPS && below > 1 ? true : undefined;
  const nameOf = (renewal: boolean): string => (renewal ? 'renewal' : 'pre-renewal');
  if (stated !== undefined) {
    const doubt = shown === !stated && below + above > 0 ? `, although ${evidence}` : '';
    return { renewal: stated, why: `${nameOf(stated)}, as told${doubt}` };
  }
  const folder = FOLDER.exec(file);
  // A few monsters may all have the higher `Attack2` by chance, so the folder counts for more than that.
  if (folder && shown !== true) return { renewal: !folder[1], why: `${nameOf(!folder[1])}, by its folder` };
  if (shown !== undefined) return { renewal: shown, why: `${nameOf(shown)}, since ${evidence}` };
  const advice =
    'give --renewal if Attack2 is magic attack, or --no-renewal (renewal: false) if it is the top of a range';
  throw fileError(file, `may be a renewal database or not, since ${evidence}; ${advice}`);
}
