/** Expands a type's short forms (its swing, its abilities, `reactions`, `phases` and `onDeath`) into skills. */

import type { AbilityName, Reaction } from '../sim/pack/abilities.js';
import type { Effect } from '../sim/pack/effects.js';
import type { Affix, DropRow, EnemyType, Form } from '../sim/pack/enemy-type.js';
import type { Compiled } from '../sim/pack/field-types.js';
import { ABILITY_NAMES } from '../sim/pack/fields/abilities.js';
import type { AFFIX } from '../sim/pack/fields/enemy.js';
import type { SKILL, SKILL_LIST } from '../sim/pack/fields/skills.js';
import { spell } from '../sim/pack/plain-data.js';
import type { Trigger } from '../sim/pack/skills.js';
import { farthestReach, type Skill, type SkillReach } from '../sim/pack/skills.js';
import type { Range } from '../sim/pack/values.js';
import { reachesOf } from './reach.js';

type SkillList = Compiled<typeof SKILL_LIST>;

/** A form and a type as they are before their short forms have been expanded. */
export type ShortForm = Omit<Form, 'skills' | 'reaches'> & { readonly skills?: SkillList };
export type ShortType = Omit<EnemyType, 'forms'> & { readonly forms: readonly ShortForm[] };

/** A ranged enemy stands within this share of its reach, so that a nudge does not put it out of range. */
const WITHIN_REACH = 0.95;

/** A timer that nothing starts, so that a death or a phase never waits for a skill of the same id. */
const NO_TIMER = '';

const MANNER: Record<AbilityName, Pick<Skill, 'aimed' | 'braces' | 'announced'>> = {
  blink: {},
  shot: { aimed: true, announced: true },
  shockwave: { braces: true, announced: true },
  charge: { aimed: true, braces: true, announced: true },
  summon: { announced: true },
};

function abilitySkills(form: ShortForm): Skill[] {
  return ABILITY_NAMES.flatMap((id) => {
    if (!form[id]) return [];
    const { every, range, telegraph, ...fields } = form[id];
    const effects = [{ effect: id, ...fields } as Effect];
    // A shot with no cooldown of its own follows each blink.
    if (id === 'blink' && form.shot && form.shot.every === undefined) effects.push({ effect: 'use', skill: 'shot' });
    return { id, on: 'ready', chance: 1, every, range, telegraph, ...MANNER[id], do: effects };
  });
}

function swingSkill({ attackInterval: every, attackRange: range, windup: telegraph }: ShortType): Skill {
  const manner = { aimed: true, braces: true, announced: telegraph > 0, swing: true };
  return { id: 'melee', on: 'ready', chance: 1, every, range, telegraph, ...manner, do: [{ effect: 'swing' }] };
}

function deathSkills({ onDeath = {} }: ShortType): Skill[] {
  return (['shockwave', 'shot', 'summon'] as const).flatMap((id) => {
    const effect = { effect: id, ...onDeath[id] } as Effect;
    const manner = { ...MANNER[id], announced: id !== 'summon', timer: NO_TIMER };
    return onDeath[id] ? { id, on: 'death', chance: 1, ...manner, do: [effect] } : [];
  });
}

/** Pulls a `keepDistance` in until the form's skills reach from there. Those that hurt directly count before the rest. */
function fitToReach([near, far]: Range, reaches: readonly SkillReach[]): Range {
  const summonsAnywhere = reaches.map((reach) => ({ ...reach, distance: reach.distance || Number.POSITIVE_INFINITY }));
  const reach = WITHIN_REACH * (farthestReach(reaches, 0, true) || farthestReach(summonsAnywhere, 0, false));
  if (reach === 0 || far * WITHIN_REACH < reach) return [near, far];
  return [near < reach ? near : (near * reach) / far, reach];
}

/** The pack's table of skills, as it is being filled. */
export class SkillTable {
  readonly rows: Skill[] = [];
  readonly #shared = new Map<string, number>();

  constructor(shared: Readonly<Record<string, Compiled<typeof SKILL>>> = {}) {
    for (const [id, skill] of Object.entries(shared)) this.#shared.set(id, this.enter([writtenSkill(id, skill)])[0]);
  }

  enter(skills: readonly Skill[]): number[] {
    return skills.map((skill) => this.rows.push(skill) - 1);
  }

  /** `inline` holds those that `owner` has written out so far, so that a skill which a phase inherits stays the same one. */
  enterList(list: SkillList = [], owner: string, inline = new Map<string, number>()): number[] {
    return list.map((skill) => {
      if (typeof skill === 'string') return this.#shared.get(skill) as number;
      const text = spell(skill);
      if (!inline.has(text))
        inline.set(text, this.enter([writtenSkill(skill.id ?? `${owner}.${inline.size + 1}`, skill)])[0]);
      return inline.get(text) as number;
    });
  }

  enterReactions(reactions: readonly Reaction[], owner: string): number[] {
    return this.enter(
      reactions.map(({ on = 'fight', ...row }, index): Skill => {
        return { id: 'reaction', ...row, on: on as Trigger, aimed: true, timer: `${owner}#${index}` };
      }),
    );
  }

  reachesOf(indices: readonly number[], steered: boolean): SkillReach[] {
    const skills = indices.map((index) => this.rows[index]);
    const named = (id: string): Skill | undefined =>
      skills.find((skill) => skill.id === id && skill.on === 'ready') ?? this.rows[this.#shared.get(id) ?? -1];
    return reachesOf(skills, named, steered);
  }
}

function writtenSkill(id: string, { moving, ...skill }: Compiled<typeof SKILL>): Skill {
  // It stands while it winds up, so that the shape which it has announced is the one that is hit.
  return { ...skill, id, on: 'ready', aimed: true, braces: !moving, announced: true };
}

/** Adds a type's skills to the pack's `table`, and returns the type with forms that name them. */
export function expandType(type: ShortType, table: SkillTable): EnemyType {
  const shared = [
    ...table.enter(type.melee ? [swingSkill(type)] : []),
    ...table.enterReactions(type.reactions, ''),
    ...table.enter(deathSkills(type)),
  ];
  const phases = table.enter(
    type.forms.slice(1).map(({ below }, index): Skill => {
      return {
        id: 'phase',
        on: 'hurt',
        timer: NO_TIMER,
        when: { hpAtMost: below },
        chance: 1,
        do: [{ effect: 'phase', phase: index + 1 }],
      };
    }),
  );
  const inline = new Map<string, number>();
  const forms = type.forms.map((form, phase): Form => {
    const listed = table.enterList(form.skills, type.id, inline);
    const skills = [...listed, ...table.enter(abilitySkills(form)), ...shared, ...phases.slice(phase)];
    const reaches = table.reachesOf(skills, type.steering !== undefined);
    return { ...form, skills, reaches, standOff: type.melee ? form.standOff : fitToReach(form.standOff, reaches) };
  });
  const shooting = type.aggro === 'always' ? Math.min(type.aggroRange, farthestReach(forms[0].reaches, 0, true)) : 0;
  return { ...type, forms, guardRange: Math.max(type.guardRange, shooting) };
}

export function expandAffix(id: string, affix: Compiled<typeof AFFIX>, table: SkillTable): Affix {
  const { skills: listed, reactions, drops, ...rest } = affix;
  const skills = [...table.enterList(listed, id), ...table.enterReactions(reactions, id)];
  return { id, ...rest, skills, reaches: table.reachesOf(skills, false), drops: drops.map(compileDrop) };
}

export const compileDrop = ({ oneOf, ...drop }: Compiled<typeof AFFIX>['drops'][number]): DropRow =>
  oneOf ? { oneOf } : drop;
