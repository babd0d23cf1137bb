/** Turns a skill into effects, by what its data says: its type, element, hits, area and status. */
import type { Fragment } from '../../importer.js';
import type { Monster } from '../monsters.js';
import type { SkillFacts } from './facts.js';
import type { SkillRow } from './rows.js';
import { HARMFUL, HELPFUL } from './statuses.js';

/** One monster's use of one skill. */
export interface Use {
  readonly row: SkillRow;
  readonly facts: SkillFacts;
  readonly monster: Monster;
  readonly cell: number;
  /** The types that the row's values name. Asking for them makes them part of the pack. */
  readonly called: () => string[];
  /** Returns a status's id, and makes it part of the pack. */
  readonly status: (id: string) => string;
}

/** What a skill does. `aimed` is true if that needs a foe in range. */
export interface Action {
  readonly do: readonly Fragment[];
  readonly aimed?: boolean;
}

/**
 * A hit's damage as a factor on its user's attack: a base, and more for each level. The formulas are in the server's code
 * and not in its data, so these are approximations, and any other skill gets 1. A skill that is listed here deals damage
 * even if its data says that it does not, since the server then deals it by other means.
 */
const POWER: readonly (readonly [names: RegExp, base: number, aLevel: number])[] = [
  [/^NPC_(FIRE|WATER|GROUND|WIND|POISON|HOLY|DARKNESS|TELEKINESIS|UNDEAD)ATTACK$/, 0, 1],
  [/^NPC_(BLOODDRAIN|HELLJUDGEMENT|PULSESTRIKE|(FIRE|ICE|THUNDER|ACID|DARKNESS)BREATH)$/, 0, 1],
  [/^NPC_(COMBOATTACK|RANDOMATTACK|ENERGYDRAIN|EARTHQUAKE)$/, 1, 1],
  [/^AS_SONICBLOW$/, 3, 0.5],
  [/^(MC_MAMMONITE|KN_SPEARBOOMERANG|LK_SPIRALPIERCE)$/, 1, 0.5],
  [/^(WZ_STORMGUST|KN_BOWLINGBASH|CR_HOLYCROSS|NPC_DARKCROSS)$/, 1, 0.4],
  [/^(SM_BASH|WZ_WATERBALL)$/, 1, 0.3],
  [/^(SM_MAGNUM|KN_SPEARSTAB|KN_BRANDISHSPEAR|AS_GRIMTOOTH|AM_DEMONSTRATION|WZ_VERMILION|WZ_SIGHTRASHER)$/, 1, 0.2],
  [/^(KN_PIERCE|AC_DOUBLE|MG_FROSTDIVER|MG_FIREBALL)$/, 0.9, 0.1],
  [/^(MG_FIREWALL|NPC_EVILLAND|WZ_FIREPILLAR)$/, 0.5, 0],
];
const DRAINING = /^NPC_(BLOODDRAIN|ENERGYDRAIN|VAMPIRE_GIFT)$/;
/** How often a hit's status takes hold: for each level of a skill that only monsters have, and for any other. */
const STATUS_CHANCE = { aLevel: 0.2, other: 0.3 } as const;
/** Seconds, for a status whose skill gives no time. */
const USUAL_SECONDS = 30;
/** A wall of fire pulses every 20 ms, and counts on its knockback to end that. */
const SHORTEST_PULSE = 0.45;

const rounded = (value: number): number => Number(value.toFixed(3));

function damageOf({ row, facts, monster }: Use): Fragment[] {
  const { name, type, flags, hits, element } = facts;
  const listed = POWER.find(([names]) => names.test(name));
  if (!listed && (flags.has('NoDamage') || type === 'None')) return [];
  const [, base, aLevel] = listed ?? [name, 1, 0];
  const factor = rounded((base + aLevel * row.level) * Math.max(1, hits));
  const damage = {
    ...(type === 'Magic' ? { amount: monster.magicAttack.map((end) => Math.ceil(end * factor)) } : { factor }),
    // A monster's weapon is always neutral.
    element: element === 'Weapon' || element === 'Random' ? 'neutral' : element.toLowerCase(),
    ...(type === 'Weapon' && !flags.has('IgnoreDefense') && { defense: true }),
    ...(DRAINING.test(name) && { drain: 1 }),
  };
  return [{ damage }];
}

function harmOf({ row, facts, status }: Use, withHit: boolean): Fragment[] {
  const id = facts.status.toLowerCase();
  if (!HARMFUL.has(id)) return [];
  const [first, second] = facts.durations;
  // The first duration of what lies on the ground is how long it lies there.
  const seconds = second || (!facts.unit && first) || USUAL_SECONDS;
  const odds = facts.name.startsWith('NPC_') ? STATUS_CHANCE.aLevel * row.level : STATUS_CHANCE.other;
  return [{ status: { kind: status(id), seconds, ...(withHit && odds < 1 && { chance: rounded(odds) }) } }];
}

/** Spreads effects over the skill's area, for as long as it lasts. rAthena's squares become circles. */
export function areaOf({ row, facts, cell }: Use, effects: readonly Fragment[], more: Fragment = {}): Action {
  const { unit, splash, aim, flags, durations } = facts;
  const cells = unit && !flags.has('Splash') ? unit.size : Math.max(0, splash);
  const aimed = aim !== 'Self' && !/^(self|friend|around[1-4]?)$/.test(row.target);
  const lasts = unit !== undefined && durations[0] > Math.max(0, unit.interval);
  const pulses = lasts && unit.interval > 0 && !flags.has('IsTrap');
  const area = {
    ...(aimed && { at: 'target' }),
    radius: (cells + 0.5) * cell,
    ...(lasts && { seconds: durations[0] }),
    ...(pulses && { every: Math.max(SHORTEST_PULSE, unit.interval) }),
    ...more,
    do: effects,
  };
  return { do: [{ area }], aimed };
}

/** Returns nothing for a skill whose data does not say what it does. */
export function actionByData(use: Use): Action | undefined {
  const { row, facts, cell, status } = use;
  const boon = HELPFUL.get(facts.status.toLowerCase());
  if (boon) {
    const seconds = boon.seconds ?? (facts.durations[0] || USUAL_SECONDS);
    return { do: [{ status: { kind: status(facts.status.toLowerCase()), seconds } }] };
  }
  const damage = damageOf(use);
  const push = facts.knockback > 0 ? [{ push: facts.knockback * cell }] : [];
  const effects = [...damage, ...harmOf(use, damage.length > 0), ...push];
  if (effects.length === 0 || facts.aim === 'Support') return undefined;
  const spreads = facts.flags.has('Splash') ? facts.splash > 0 : facts.aim !== 'Attack' && facts.unit !== undefined;
  if (spreads || facts.aim === 'Ground') return areaOf(use, effects);
  const atFoe = row.target === 'target' || row.target === 'randomtarget';
  return atFoe ? { do: effects, aimed: true } : undefined;
}
