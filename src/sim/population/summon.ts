import { provoke } from '../ai/aggro.js';
import { enlistAdds, pruneAdds } from '../bodies/adds.js';
import { has, hasBody, heightOf, isAlive, livingRow, placeOf, radiusOf } from '../bodies/combatant.js';
import { indexOfType } from '../bodies/enemy.js';
import { scalingOf } from '../bodies/stats.js';
import type { EffectContext, WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { FULL_TURN } from '../space/angles.js';
import { pointAround } from '../space/shapes.js';
import { countWithin, random } from '../state/random.js';
import { Trait } from '../state/rows.js';
import type { Birth } from './birth.js';
import { spawnBatch } from './pool.js';

/** Spawns adds evenly round the caster, on its side of any wall, and sets them on its target. */
export function summon(state: WorldState, effect: Effect<'summon'>, { caster, target }: EffectContext): boolean {
  const type = indexOfType(state, effect.enemy);
  const dying = !isAlive(state, caster);
  // The parts that a resident splits into have a `max` of their own, apart from the adds that it calls while alive.
  const counted = pruneAdds(state, caster).filter((add) =>
    dying ? has(state, add, Trait.inherited) && state.rows.type[add] === type : !has(state, add, Trait.inherited),
  );
  const room = (effect.max ?? Number.POSITIVE_INFINITY) - counted.length;
  const count = Math.min(countWithin(state.streams.combat, effect.count), room);
  if (count <= 0) return false;

  const distance = radiusOf(state, caster) + state.types[type].radius;
  const start = random(state.streams.movement) * FULL_TURN;
  const from = placeOf(state, caster);
  state.terrain.settle(from);
  // One that pays nothing brings none that pay, or they could be farmed for ever.
  const rewards = effect.rewards && has(state, caster, Trait.rewards);
  const [z, scaling] = [heightOf(state, caster), scalingOf(state, caster)];
  const births = Array.from({ length: count }, (_, member): Birth => {
    const place = pointAround(from, start + (member * FULL_TURN) / count, distance);
    state.terrain.slide(from.x, from.y, place);
    return { type, x: place.x, y: place.y, z, scaling, rewards };
  });
  const adds = spawnBatch(state, births).ids.map((id) => livingRow(state, id));
  if (target >= 0) for (const add of adds) provoke(state, add, target, 0);
  if (hasBody(state, caster)) enlistAdds(state, caster, adds, dying ? Trait.inherited : 0);
  return true;
}
