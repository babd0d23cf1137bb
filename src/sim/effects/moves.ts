// The effects that move their caster.
import { placeOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { edit } from '../bodies/edit.js';
import type { EffectContext, WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { FULL_TURN, normalize } from '../space/angles.js';
import { pointAround, shareInBounds } from '../space/shapes.js';
import { between, random } from '../state/random.js';
import { NOBODY } from '../state/rows.js';

/** The shortest blink, as a share of `distance`. Anything less would look like a glitch. */
const SHORTEST_BLINK = 0.5;

/** A jump in a random direction. */
export function blink(state: WorldState, { distance }: Effect<'blink'>, { caster }: EffectContext): void {
  const { movement } = state.streams;
  const angle = random(movement) * FULL_TURN;
  const to = pointAround(placeOf(state, caster), angle, distance * between(movement, SHORTEST_BLINK, 1));
  teleport(state, caster, to, 'blink', 'overland');
}

/** A dash in a straight line through the aim point, as far as `distance` or the first wall or bound. */
export function charge(state: WorldState, effect: Effect<'charge'>, context: EffectContext): void {
  const { time } = state.values;
  const { x, y } = placeOf(state, context.caster);
  const ahead = normalize(context.x - x, context.y - y, { x: 0.5, y: 0.5 });
  let { distance } = effect;
  distance *= Math.max(0, shareInBounds(state.pack.bounds, x, y, ahead.x * distance, ahead.y * distance));
  distance *= state.terrain.sight(x, y, x + ahead.x * distance, y + ahead.y * distance);
  edit(state, context.caster, 'cast').cast[context.caster] = {
    skill: context.skill.id,
    startedAt: time,
    endsAt: time + distance / effect.speed,
    x: x + ahead.x * distance,
    y: y + ahead.y * distance,
    target: NOBODY,
    dashSpeed: effect.speed,
  };
}
