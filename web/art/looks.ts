import type { Data } from 'mobwright';
import { distinctColor, readColor } from './color.js';
import { CREATURES } from './creatures.js';
import { DENIZENS } from './denizens.js';
import type { Figure } from './figure.js';
import { MACHINES, SIGILS } from './machines.js';

/** As much of an enemy type as its look depends on. Both `pack.types` and `pack.source` have it. */
export interface Species {
  readonly id: string;
  readonly behavior?: string;
  readonly tier?: string | number;
  readonly data?: Data;
}

export interface Look {
  figure: Figure;
  color: number;
  /** An upright figure stands and hops; any other turns to its heading. */
  upright: boolean;
}

const { drone, tank, dart, pulsar, stinger, turret, shifter, brute, gunship, sentinel } = MACHINES;
const { slime, hopper, beetle, mushroom, bee, sprout } = CREATURES;
const NAMED = new Map<unknown, Figure>(Object.entries({ ...MACHINES, ...CREATURES, ...DENIZENS }));
const BY_ID = new Map<string, Figure>(Object.entries({ ...CREATURES, ...DENIZENS }));
const UPRIGHT = new Set(BY_ID.values());
const CREATURE_COLORS = new Map<Figure, number>([
  [slime, 0xff8fb8],
  [hopper, 0xf3c58f],
  [beetle, 0x7f9cff],
  [mushroom, 0xff5f56],
  [bee, 0xffd23f],
  [sprout, 0xa5e85c],
]);
const BY_BEHAVIOR = new Map<unknown, Figure[]>([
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
 * A look for each type of any pack. `data.figure` and `data.color` are followed, and so is an id that names a living
 * thing's figure; otherwise a type takes the first free figure that suits its behaviour, and a colour of its own.
 */
export function looksOf(types: readonly Species[]): Look[] {
  const chosen = types.map(({ id, data }) => NAMED.get(data?.figure) ?? BY_ID.get(id));
  const taken = new Set(chosen);
  return types.map(({ behavior, tier, data }, index) => {
    const suited = BY_BEHAVIOR.get(behavior) ?? [];
    const wishes = [...(tier === 'ELITE' ? [...suited].reverse() : suited), ...SIGILS];
    const free = wishes.find((figure) => !taken.has(figure));
    const figure = chosen[index] ?? free ?? SIGILS[index % SIGILS.length];
    taken.add(figure);
    const color = readColor(data?.color) ?? CREATURE_COLORS.get(figure) ?? distinctColor(index);
    return { figure, color, upright: UPRIGHT.has(figure) };
  });
}
