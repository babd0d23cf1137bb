import { definePack, type Pack, type PackSource } from '../../index.js';
import { type Ranks, startingRanks, UPGRADES, WEAPON_IDS, type WeaponId } from './upgrades.js';

type SkillSource = NonNullable<PackSource['skills']>[string];

const SIGHT = 75;
const BLADE_ORBIT = 15;
/** Seconds for one lap. Each set of blades lasts that long, so the next takes over where it ends. */
const BLADE_LAP = 1.75;

/** Each weapon as a skill of a given rank. A `factor` is in multiples of the player's `damage`. */
const WEAPONS: Record<WeaponId, (rank: number) => SkillSource> = {
  bolt: (rank) => ({
    every: 0.55,
    range: SIGHT,
    do: {
      shot: {
        count: rank,
        spread: 0.16,
        speed: 190,
        radius: 1.2,
        lifetime: 0.55,
        homing: 3,
        factor: 1 + 0.2 * rank,
        pierce: Math.floor(rank / 3),
      },
    },
    data: { color: '#c9f658' },
  }),
  blades: (rank) => ({
    every: BLADE_LAP,
    target: 'self',
    do: {
      shot: {
        orbit: BLADE_ORBIT,
        aim: 'fixed',
        speed: (2 * Math.PI * BLADE_ORBIT) / BLADE_LAP,
        lifetime: BLADE_LAP,
        count: rank + 2,
        radius: 3,
        factor: 1.2 + 0.4 * rank,
        onHit: { push: 1.5 },
      },
    },
    data: { color: '#c9f658', figure: 'blade' },
  }),
  arc: (rank) => ({
    every: 1.6,
    range: 55,
    do: {
      shot: {
        speed: 420,
        radius: 1,
        lifetime: 0.3 + 0.08 * rank,
        homing: 30,
        onHit: { status: 'shocked' },
        bounce: 1 + 2 * rank,
        factor: 1.6 + 0.55 * rank,
      },
    },
    data: { color: '#a78bff', figure: 'spark' },
  }),
  nova: (rank) => ({
    every: 3,
    range: 24 + 3 * rank,
    do: {
      shockwave: {
        radius: 30 + 4 * rank,
        duration: 0.3,
        factor: 1.3 + 0.65 * rank,
        onHit: [{ push: 6 }, { status: { kind: 'slow', factor: 0.65 - 0.04 * rank, seconds: 1.8 } }],
      },
    },
    data: { color: '#62c8ff' },
  }),
  lance: (rank) => ({
    every: 2.4,
    range: SIGHT,
    target: 'farthest-foe',
    do: {
      area: { shape: 'line', length: 150, width: 5 + rank, seconds: 0.25, do: { damage: { factor: 3 + 2.7 * rank } } },
    },
    data: { color: '#ffd75e' },
  }),
  mortar: (rank) => ({
    every: 2.3,
    range: SIGHT,
    target: 'random-foe',
    do: {
      area: {
        at: 'target',
        radius: 13 + 1.5 * rank,
        seconds: 1.5,
        every: 0.5,
        do: [{ damage: { factor: 0.8 + 0.3 * rank } }, { status: { kind: 'burn', perSecond: 2 * rank, seconds: 2 } }],
      },
    },
    data: { color: '#ff8a3d' },
  }),
};

/** Three upgrades are lasting statuses of the player's, with a stack for each rank. */
export const PERKS = {
  haste: { attackSpeed: 1.12, stacks: UPGRADES.haste.ranks },
  armor: { damageTaken: 0.92, stacks: UPGRADES.armor.ranks },
  thrust: { speed: 1.08, stacks: UPGRADES.thrust.ranks },
} as const;

/** Its diminishing returns keep a boss from being stunned for the whole fight. */
const SHOCKED = { seconds: 0.35, prevents: ['move', 'attack'], diminishing: 0.5, data: { color: '#a78bff' } };

export const skillsOf = (ranks: Ranks): string[] => WEAPON_IDS.flatMap((id) => (ranks[id] ? `${id}-${ranks[id]}` : []));

/** Any pack, with a skill for each rank of each weapon added, and a player who carries the first three. */
export function withWeapons({ source }: Pack): Pack {
  const ranksOf = (id: WeaponId): number[] => Array.from({ length: UPGRADES[id].ranks }, (_, at) => at + 1);
  const weapons = WEAPON_IDS.flatMap((id) => ranksOf(id).map((rank) => [`${id}-${rank}`, WEAPONS[id](rank)]));
  return definePack({
    ...source,
    statuses: { ...PERKS, shocked: SHOCKED, ...source.statuses },
    skills: { ...Object.fromEntries(weapons), ...source.skills },
    player: { ...source.player, skills: [...(source.player.skills ?? []), ...skillsOf(startingRanks())] },
  } as unknown);
}
