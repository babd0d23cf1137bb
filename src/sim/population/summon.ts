import { provoke } from '../ai/aggro.js';
import { setDuty } from '../ai/orders.js';
import { enlistAdds, pruneAdds } from '../bodies/adds.js';
import {
  has,
  hasBody,
  heightOf,
  isAlive,
  isPlayer,
  livingRow,
  radiusOf,
  rowOf,
  targetOf,
  typeOf,
} from '../bodies/combatant.js';
import { setTrait } from '../bodies/edit.js';
import { dutyOf, indexOfType } from '../bodies/enemy.js';
import { scalingOf } from '../bodies/stats.js';
import type { WorldState } from '../bodies/world-state.js';
import { placeIn } from '../effects/context.js';
import { spend } from '../effects/run.js';
import type { Effect } from '../pack/effects.js';
import { UNSCALED } from '../pack/scaling.js';
import type { Spot } from '../pack/values.js';
import { FULL_TURN } from '../space/angles.js';
import { pointAround } from '../space/shapes.js';
import { countWithin, random } from '../state/random.js';
import type { EffectContext } from '../state/rows.js';
import { NOBODY, Side, Trait } from '../state/rows.js';
import type { Birth } from './birth.js';
import { spawnBatch } from './pool.js';

/** Makes enemies the escorts of a summoner or an owner, whose list they are on already. */
export function makeEscort(state: WorldState, row: number): void {
  setTrait(state, row, Trait.follows, true);
  if (!dutyOf(state, row) && typeOf(state, row).movement !== 'sweep') setDuty(state, row, undefined);
}

/** Spawns adds evenly round the caster or the target, on that side of any wall, and sets them on the target. */
export function summon(state: WorldState, effect: Effect<'summon'>, context: EffectContext): boolean {
  const { caster, target, credit } = context;
  const type = indexOfType(state, effect.enemy);
  const present = hasBody(state, caster);
  const dying = present && !isAlive(state, caster);
  // The parts that a resident splits into have a `max` of their own, apart from the adds that it calls while alive.
  const counted = (present ? pruneAdds(state, caster) : []).filter((add) => {
    const kin = state.rows.type[add] === type;
    if (dying) return kin && has(state, add, Trait.inherited);
    return !has(state, add, Trait.inherited) && (kin || !isPlayer(state, caster));
  });
  const room = (effect.max ?? Number.POSITIVE_INFINITY) - counted.length;
  const count = Math.min(countWithin(state.streams.combat, effect.count), room);
  if (count <= 0 || (state.depth > 1 && !spend(state, context, count))) return false;

  const aimed = effect.at === 'target';
  const from = placeIn(state, context, aimed);
  const centre = aimed ? target : context.detached && !dying ? NOBODY : caster;
  const { radius, moves, faction: stated } = state.types[type];
  const distance = hasBody(state, centre) ? radiusOf(state, centre) + radius : count > 1 ? radius : 0;
  const start = random(state.streams.movement) * FULL_TURN;
  const ground = state.terrain.groundFor(moves, 0);
  ground.settle(from);
  // One that pays nothing brings none that pay, or they could be farmed for ever.
  const rewards = effect.rewards && (present ? has(state, caster, Trait.rewards) : credit === NOBODY);
  const [z, scaling] = present ? [heightOf(state, caster), scalingOf(state, caster)] : [0, UNSCALED];
  // The usual summoner leaves a type on the side that the pack gave it.
  const faction = context.faction === Side.enemies && stated ? undefined : context.faction;
  const births = Array.from({ length: count }, (_, member): Birth => {
    const place: Spot = pointAround(from, start + (member * FULL_TURN) / count, distance);
    ground.slide(from.x, from.y, place, from.z);
    return { type, x: place.x, y: place.y, z: place.z ?? from.z ?? z, scaling, rewards, faction, owner: credit };
  });
  const adds = spawnBatch(state, births).ids.map((id) => livingRow(state, id));
  const leader = hasBody(state, caster) ? caster : rowOf(state, credit);
  const bound = leader === caster && !dying && (effect.dieWithSummoner ?? effect.follow);
  if (leader >= 0)
    enlistAdds(state, leader, adds, (dying ? Trait.inherited : 0) | (bound ? Trait.diesWithSummoner : 0));
  const follows = leader >= 0 && (credit === NOBODY ? !dying && effect.follow : (effect.follow ?? true));
  const duty = leader < 0 ? undefined : dutyOf(state, leader);
  for (const add of adds) {
    if (follows) makeEscort(state, add);
    // The adds and the parts of a lane's walker go on along it.
    else if (duty?.kind === 'lane' && typeOf(state, add).movement !== 'sweep') setDuty(state, add, duty);
  }
  const foe = target === caster && hasBody(state, caster) ? targetOf(state, caster) : target;
  if (foe >= 0) for (const add of adds) provoke(state, add, foe, 0);
  return true;
}
