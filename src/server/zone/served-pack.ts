import { ArgumentError, definePack, type Pack } from '../../index.js';
import { FIRST_SERVED_ENEMY_ID } from '../../wire/ids.js';

/** Each pack is compiled again only once, however many instances are opened from it. */
const served = new WeakMap<Pack, Pack>();

/** Returns the pack with a `firstId` that leaves room for characters' ids below it. */
export function withServedIds(pack: Pack): Pack {
  if (!Array.isArray(pack?.types)) throw new ArgumentError('pack must be the result of definePack or loadPack');
  if (pack.firstId !== 0) return pack;
  const behaviors = [...new Set(pack.types.flatMap((type) => type.steering ?? []))];
  const result =
    served.get(pack) ??
    definePack({ ...pack.source, firstId: FIRST_SERVED_ENEMY_ID }, { behaviors, effects: pack.effects });
  served.set(pack, result);
  return result;
}
