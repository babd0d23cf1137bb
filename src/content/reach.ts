/** Works out how far a form's skills threaten, so that it neither holds off too far nor gives up a foe that it can hurt. */

import type { Effect } from '../sim/pack/effects.js';
import { unfold } from '../sim/pack/effects.js';
import type { Skill, SkillReach, Trigger } from '../sim/pack/skills.js';

/** Stands for any distance. It is finite, so that sums with it stay numbers. */
const ANYWHERE = 1e9;

/** The triggers that keep coming for as long as a fight lasts. */
const IN_FIGHT: readonly Trigger[] = ['ready', 'fight', 'hit', 'unreachable'];

/** How far an effect threatens, or `undefined` if it does not. */
function reachOf(effect: Effect): Omit<SkillReach, 'range'> | undefined {
  if ('to' in effect && (effect.to === 'self' || effect.to === 'owner')) return undefined;
  switch (effect.effect) {
    case 'shot': {
      const { speed, accelerate = 0, maxSpeed = ANYWHERE, lifetime } = effect;
      const mean = Math.max(speed / 2, Math.min(Math.max(speed, maxSpeed), speed + (accelerate * lifetime) / 2));
      return { distance: (effect.orbit ?? mean * lifetime) + effect.radius, direct: true };
    }
    case 'shockwave':
      return { distance: effect.radius, direct: true };
    case 'area':
      if (effect.affects === 'allies') return undefined;
      return { distance: effect.at === 'target' ? ANYWHERE : (effect.length ?? effect.radius ?? 0), direct: true };
    case 'damage':
      return { distance: ANYWHERE, direct: true };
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
export function reachesOf(
  skills: readonly Skill[],
  named: (id: string) => Skill | undefined,
  steered: boolean,
): SkillReach[] {
  const repeating = new Set(
    skills.filter(({ on, every }) => (every !== undefined && IN_FIGHT.includes(on)) || (steered && on === 'ready')),
  );
  for (const skill of repeating) {
    for (const effect of unfold(skill.do)) {
      const used = effect.effect === 'use' && named(effect.skill);
      if (used) repeating.add(used);
    }
  }
  return [...repeating].flatMap(({ do: effects, range, target }) =>
    unfold(effects)
      .filter(
        ({ effect }) => effect !== 'damage' || (target !== 'self' && target !== 'weakest-ally' && target !== 'owner'),
      )
      .flatMap((effect) => reachOf(effect) ?? [])
      .map((reach) => ({ ...reach, range })),
  );
}
