/** Expands a type's short forms (its swing, its abilities, `reactions`, `phases` and `onDeath`) into skills. */
import type { AbilityName } from '../sim/pack/abilities.js';
import type { Effect } from '../sim/pack/effects.js';
import type { EnemyType, Form } from '../sim/pack/enemy-type.js';
import { ABILITY_NAMES } from '../sim/pack/fields/abilities.js';
import { farthestReach, type Skill, type SkillReach } from '../sim/pack/skills.js';
import type { Range } from '../sim/pack/values.js';

/** A form and a type as they are before their short forms have been expanded. */
export type ShortForm = Omit<Form, 'skills' | 'reaches'>;
export type ShortType = Omit<EnemyType, 'forms'> & { readonly forms: readonly ShortForm[] };

/** A ranged enemy stands within this share of its reach, so that a nudge does not put it out of range. */
const WITHIN_REACH = 0.95;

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
    return onDeath[id] ? { id, on: 'death', chance: 1, ...MANNER[id], announced: id !== 'summon', do: [effect] } : [];
  });
}

/** How far an effect threatens, or `undefined` if it does not. */
function reachOf(effect: Effect): Omit<SkillReach, 'range'> | undefined {
  switch (effect.effect) {
    case 'shot':
      return { distance: effect.speed * effect.lifetime + effect.radius, direct: true };
    case 'shockwave':
      return { distance: effect.radius, direct: true };
    case 'charge':
      return { distance: effect.distance, direct: false };
    case 'summon':
      // Adds answer for their summoner only by really hurting somebody.
      return { distance: 0, direct: false };
    default:
      return undefined;
  }
}

/** The reach of each skill that can come more than once a fight: by its cooldown, by another such, or by a behaviour. */
function reachesOf(skills: readonly Skill[], steered: boolean): SkillReach[] {
  const repeating = new Set(skills.filter(({ on, every }) => every !== undefined || (steered && on === 'ready')));
  for (const { do: effects } of repeating) {
    for (const effect of effects) {
      const used = effect.effect === 'use' && skills.find(({ id, on }) => id === effect.skill && on === 'ready');
      if (used) repeating.add(used);
    }
  }
  return [...repeating].flatMap(({ do: effects, range }) =>
    effects.flatMap((effect) => reachOf(effect) ?? []).map((reach) => ({ ...reach, range })),
  );
}

/** Pulls a `keepDistance` in until the form's skills reach from there. Those that hurt directly count before the rest. */
function fitToReach([near, far]: Range, reaches: readonly SkillReach[]): Range {
  const summonsAnywhere = reaches.map((reach) => ({ ...reach, distance: reach.distance || Number.POSITIVE_INFINITY }));
  const reach = WITHIN_REACH * (farthestReach(reaches, 0, true) || farthestReach(summonsAnywhere, 0, false));
  if (reach === 0 || far * WITHIN_REACH < reach) return [near, far];
  return [near < reach ? near : (near * reach) / far, reach];
}

/** Adds a type's skills to the pack's `table`, and returns the type with forms that name them. */
export function expandType(type: ShortType, table: Skill[]): EnemyType {
  const enter = (skills: readonly Skill[]): number[] => skills.map((skill) => table.push(skill) - 1);
  const shared = enter([
    ...(type.melee ? [swingSkill(type)] : []),
    ...type.reactions.map((reaction): Skill => ({ id: 'reaction', ...reaction, on: 'fight' })),
    ...deathSkills(type),
  ]);
  const phases = enter(
    type.forms.slice(1).map(({ below }, index): Skill => {
      return {
        id: 'phase',
        on: 'hurt',
        when: { hpAtMost: below },
        chance: 1,
        do: [{ effect: 'phase', phase: index + 1 }],
      };
    }),
  );
  const forms = type.forms.map((form, phase): Form => {
    const skills = [...enter(abilitySkills(form)), ...shared, ...phases.slice(phase)];
    const reaches = reachesOf(
      skills.map((index) => table[index]),
      type.steering !== undefined,
    );
    return { ...form, skills, reaches, standOff: type.melee ? form.standOff : fitToReach(form.standOff, reaches) };
  });
  return { ...type, forms };
}
