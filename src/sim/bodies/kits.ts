import type { EnemyType } from '../pack/enemy-type.js';
import type { Skill, SkillReach, Trigger } from '../pack/skills.js';
import type { PackTables } from '../pack/tables.js';
import type { Range } from '../pack/values.js';

export interface KitSkill extends Skill {
  /** Its key in a row's `cooldowns`. */
  readonly timer: string;
}

/** What a type can do in one phase of a fight, laid out for the rules to read quickly. */
export interface Kit {
  readonly speed: number;
  readonly standOff: Range;
  readonly reaches: readonly SkillReach[];
  /** Its skills by trigger, in order of priority. */
  readonly on: Readonly<Record<Trigger, readonly KitSkill[]>>;
}

export interface KittedType extends EnemyType {
  /** By phase. */
  readonly kits: readonly Kit[];
}

/** A copy whose arrays are not frozen, since optimised code reads those several times faster. */
export function thaw<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]);
  return Object.fromEntries(entries);
}

/** Every skill gets every field, in one order, so that all have one shape and reads of them stay fast. */
function prepare(skill: Skill): KitSkill {
  const { id, on, when, chance, every, range, telegraph, aimed, braces, announced, swing = false } = skill;
  return {
    id,
    on,
    when,
    chance,
    every,
    range,
    telegraph,
    aimed,
    braces,
    announced,
    swing,
    do: [...skill.do],
    timer: `${id}At`,
  };
}

const prepared = new WeakMap<PackTables, KittedType[]>();

/** The pack's types with their kits. Packs are frozen, so all the worlds of one pack share these. */
export function kittedTypes(pack: PackTables): KittedType[] {
  const known = prepared.get(pack);
  if (known) return known;
  const skills = pack.skills.map(prepare);
  const types = pack.types.map((type) => {
    const kits = type.forms.map((form): Kit => {
      const on: Record<Trigger, KitSkill[]> = { ready: [], fight: [], hurt: [], death: [] };
      for (const index of form.skills) on[skills[index].on].push(skills[index]);
      return { speed: form.speed, standOff: [...form.standOff], reaches: [...form.reaches], on };
    });
    return thaw({ ...type, kits });
  });
  prepared.set(pack, types);
  return types;
}
