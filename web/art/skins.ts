import type { Data } from 'mobwright';
import { distinctColor, readColor } from './color.js';
import { CREATURES } from './creatures.js';
import { DUNGEON_MONSTERS } from './dungeon-monsters.js';
import { FALLBACK_SPRITES, MACHINES } from './machines.js';
import type { Sprite } from './sprite.js';

/** The fields of an enemy type that decide its skin. Both `pack.types` and `pack.source` have them. */
export interface SkinSource {
  readonly id: string;
  readonly behavior?: string;
  readonly tier?: string | number;
  readonly data?: Data;
}

export interface Skin {
  sprite: Sprite;
  color: number;
  /**
   * An upright sprite is seen from the side, and hops. Any other is seen from above, and rotates to face its heading.
   */
  upright: boolean;
}

const { drone, tank, dart, pulsar, stinger, turret, shifter, brute, gunship, sentinel } = MACHINES;
const { slime, hopper, beetle, mushroom, bee, sprout } = CREATURES;
const NAMED = new Map<unknown, Sprite>(Object.entries({ ...MACHINES, ...CREATURES, ...DUNGEON_MONSTERS }));
/** The names that `data.figure` may give. */
export const FIGURES = [...NAMED.keys()] as readonly string[];
const BY_ID = new Map<string, Sprite>(Object.entries({ ...CREATURES, ...DUNGEON_MONSTERS }));
const UPRIGHT = new Set(BY_ID.values());
const CREATURE_COLORS = new Map<Sprite, number>([
  [slime, 0xff8fb8],
  [hopper, 0xf3c58f],
  [beetle, 0x7f9cff],
  [mushroom, 0xff5f56],
  [bee, 0xffd23f],
  [sprout, 0xa5e85c],
]);
const BY_BEHAVIOR = new Map<unknown, Sprite[]>([
  ['chase', [drone, tank, brute]],
  ['sweep', [dart]],
  ['shockwave', [pulsar]],
  ['sniper_mobile', [stinger, gunship]],
  ['sniper_fixed', [turret]],
  ['teleport', [shifter]],
  ['boss', [sentinel]],
  ['melee', [...CREATURE_COLORS.keys()]],
]);

/**
 * Chooses a sprite and a colour for each type of any pack. It uses `data.figure` and `data.color` if they are given,
 * and then a creature sprite named like the type's id. Otherwise a type gets the first unused sprite that suits its
 * behaviour, and a distinct colour.
 */
export function skinsOf(types: readonly SkinSource[]): Skin[] {
  const chosen = types.map(({ id, data }) => NAMED.get(data?.figure) ?? BY_ID.get(id));
  const taken = new Set(chosen);
  return types.map(({ behavior, tier, data }, index) => {
    const suited = BY_BEHAVIOR.get(behavior) ?? [];
    const candidates = [...(tier === 'ELITE' ? [...suited].reverse() : suited), ...FALLBACK_SPRITES];
    const free = candidates.find((sprite) => !taken.has(sprite));
    const sprite = chosen[index] ?? free ?? FALLBACK_SPRITES[index % FALLBACK_SPRITES.length];
    taken.add(sprite);
    const color = readColor(data?.color) ?? CREATURE_COLORS.get(sprite) ?? distinctColor(index);
    return { sprite, color, upright: UPRIGHT.has(sprite) };
  });
}
