/** A pack's types, skills, statuses and factions, laid out for the rules to read quickly. */

import { unfold } from '../pack/effects.js';
import type { Affix, EnemyType } from '../pack/enemy-type.js';
import { LIMITS } from '../pack/limits.js';
import { scaled, scaledHp, scaledSpeed } from '../pack/scaling.js';
import type { Skill, SkillReach, Trigger } from '../pack/skills.js';
import type { StatusType } from '../pack/statuses.js';
import { Prevent } from '../pack/statuses.js';
import type { PackTables } from '../pack/tables.js';
import type { Range } from '../pack/values.js';
import { Side } from '../state/rows.js';

export interface KitSkill extends Skill {
  /** Its place in `pack.skills`. */
  readonly index: number;
  /** Its key in a row's `cooldowns`. */
  readonly timer: string;
  /** True if any of its effects has a use for an aim point. */
  readonly points: boolean;
}

/** What a type can do in one phase of a fight, or what a player can do. */
export interface Kit {
  readonly speed: number;
  readonly standOff: Range;
  readonly reaches: readonly SkillReach[];
  /** Its skills by trigger, in order of priority. The `unreachable` ones are tried with those of `fight`, and listed there. */
  readonly on: Readonly<Record<Trigger, readonly KitSkill[]>>;
}

export interface KittedType extends EnemyType {
  /** By phase. */
  readonly kits: readonly Kit[];
  /** The factor that its affixes put on the amounts of its skills. */
  readonly power: number;
}

export interface StatusRules extends Omit<StatusType, 'prevents' | 'faction'> {
  /** Bits of `Prevent`. */
  readonly prevents: number;
  /** An index into `pack.factions`, or -1. */
  readonly faction: number;
  /** Its bit in the column `statuses`, or 0. */
  readonly bit: number;
}

export interface Rules {
  readonly types: readonly KittedType[];
  /** Types with affixes, made as they are needed. */
  readonly variants: Map<number, KittedType>;
  readonly skills: readonly KitSkill[];
  /** The pack's own skills, by id. */
  readonly sharedSkills: ReadonlyMap<string, KitSkill>;
  readonly statuses: ReadonlyMap<string, StatusRules>;
  readonly factionIds: readonly string[];
  /** For each faction, a 1 for each that is its foe. */
  readonly hostile: readonly Uint8Array[];
  /** For each faction, a 1 if it is on the players' side: no foe of `players`, and a foe of `enemies`. */
  readonly friendly: Uint8Array;
}

/** A copy whose arrays are not frozen, since optimised code reads those several times faster. */
export function thaw<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]);
  return Object.fromEntries(entries);
}

const SKILL_FIELDS =
  'id on when chance every retry range minRange telegraph interruptible target manual aimed braces announced'.split(
    ' ',
  ) as (keyof Skill)[];

/** Every skill gets every field, in one order, so that all have one shape and reads of them stay fast. */
function prepare(skill: Skill, index: number): KitSkill {
  const points = unfold(skill.do).some(({ effect }) => ['shot', 'area', 'charge', 'use', 'custom'].includes(effect));
  const fields = Object.fromEntries(SKILL_FIELDS.map((name) => [name, skill[name]])) as unknown as Skill;
  return Object.assign(fields, {
    swing: skill.swing ?? false,
    do: [...skill.do],
    timer: skill.timer ?? `${skill.id}At`,
    index,
    points,
  });
}

export function makeKit(
  skills: readonly KitSkill[],
  speed = 0,
  standOff: Range = [0, 0],
  reaches: readonly SkillReach[] = [],
): Kit {
  const on: Record<Trigger, KitSkill[]> = {
    ...{ ready: [], fight: [], hurt: [], death: [], spawn: [], idle: [], aggro: [] },
    ...{ hit: [], strike: [], kill: [], 'ally-death': [], unreachable: [], evade: [], reset: [] },
  };
  for (const skill of new Set(skills)) on[skill.on === 'unreachable' ? 'fight' : skill.on].push(skill);
  on.reset = on.spawn.filter((skill) => skill.do.some(({ effect }) => effect !== 'signal'));
  return { speed, standOff: [...standOff], reaches: [...reaches], on };
}

function withKits(type: EnemyType, skills: readonly KitSkill[], power = 1): KittedType {
  const kits = type.forms.map((form) =>
    makeKit(
      form.skills.map((index) => skills[index]),
      form.speed,
      form.standOff,
      form.reaches,
    ),
  );
  return thaw({ ...type, kits, power });
}

function withAffix(type: EnemyType, { scaling, size, resist = {}, skills, reaches, drops, data }: Affix): EnemyType {
  const added = Object.entries(resist).map(([element, share]) => [
    element,
    Math.min(1, share + (type.resist?.[element] ?? 0)),
  ]);
  const [least, most] = (type.damageRange ?? [type.damage, type.damage]).map((end) => scaled(end, scaling.damage));
  // One that hurts by touch stops at a share of its radius.
  const closeness = type.melee || type.keepDistance?.[1] ? 1 : size;
  return {
    ...type,
    hp: scaledHp(type.hp, scaling.hp),
    damage: least + (most - least) / 2,
    damageRange: type.damageRange && [least, most],
    xp: scaled(type.xp, scaling.xp),
    radius: type.radius * size,
    mass: type.mass * size,
    resist: Object.assign(Object.create(null), type.resist, Object.fromEntries(added)),
    drops: [...type.drops, ...drops],
    data: data ? { ...type.data, ...data } : type.data,
    forms: type.forms.map((form) => ({
      ...form,
      speed: scaledSpeed(form.speed, scaling.speed),
      standOff: [form.standOff[0], form.standOff[1] * closeness],
      skills: [...form.skills, ...skills],
      reaches: [...form.reaches, ...reaches],
    })),
  };
}

/** The affixes whose bits are set. */
export function affixesIn(pack: PackTables, bits: number): Affix[] {
  return bits === 0 ? [] : pack.affixes.filter((_, index) => bits & (1 << index));
}

/** A type with affixes is a type like any other, so no rule needs to know of them. */
export function variantOf(pack: PackTables, rules: Rules, type: number, bits: number): KittedType {
  const key = (bits >>> 0) * LIMITS.types + type;
  let variant = rules.variants.get(key);
  if (!variant) {
    const affixes = affixesIn(pack, bits);
    const power = affixes.reduce((product, { scaling }) => product * scaling.damage, 1);
    variant = withKits(affixes.reduce(withAffix, pack.types[type]), rules.skills, power);
    rules.variants.set(key, variant);
  }
  return variant;
}

const prepared = new WeakMap<PackTables, Rules>();

/** Packs are frozen, so all the worlds of one pack share these. */
export function rulesOf(pack: PackTables): Rules {
  const known = prepared.get(pack);
  if (known) return known;
  const skills = pack.skills.map(prepare);
  const factionIds = pack.factions.map(({ id }) => id);
  const hostile = pack.factions.map(({ foes }) => Uint8Array.from(factionIds, (id) => Number(foes.includes(id))));
  const statuses = Object.values(pack.statuses).map((status, index): [string, StatusRules] => {
    const prevents = status.prevents.reduce((bits, name) => bits | Prevent[name], 0);
    return [
      status.id,
      { ...status, prevents, bit: index < 32 ? 1 << index : 0, faction: factionIds.indexOf(status.faction as string) },
    ];
  });
  const rules: Rules = {
    types: pack.types.map((type) => withKits(type, skills)),
    variants: new Map(),
    skills,
    sharedSkills: new Map(skills.slice(0, pack.sharedSkills).map((skill) => [skill.id, skill])),
    statuses: new Map(statuses),
    factionIds,
    hostile,
    friendly: Uint8Array.from(hostile, (foes, side) =>
      Number(side === Side.players || (!foes[Side.players] && foes[Side.enemies])),
    ),
  };
  prepared.set(pack, rules);
  return rules;
}
