// The effects that move somebody. The game moves its players, so for one of those each is a `pushed` event.

import { interrupt } from '../bodies/casting.js';
import { hasBody, isAlive, isPlayer, isPrevented, placeOf, playerAt, radiusOf, xOf, yOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { edit } from '../bodies/edit.js';
import { groundOf } from '../bodies/footing.js';
import { canBeHit } from '../bodies/hit.js';
import { isAnchored } from '../bodies/stats.js';
import { statusSum } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { Prevent } from '../pack/statuses.js';
import type { Point, Spot } from '../pack/values.js';
import { FULL_TURN, length, normalize } from '../space/angles.js';
import { pointAround, shareInBounds } from '../space/shapes.js';
import type { PlayerState } from '../state/players.js';
import { between, random } from '../state/random.js';
import type { EffectContext } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { aimOf } from './context.js';

export const MOVE_EFFECTS = { blink, charge, push, recall };

/** The shortest blink, as a share of `distance`. Anything less would look like a glitch. */
const SHORTEST_BLINK = 0.5;

/** Keeps `to` on the same side of any wall as a place, and on its storey. */
function slideFrom({ terrain }: WorldState, { x, y, z }: Spot, to: Spot): void {
  if (terrain.level) to.z = z;
  if (terrain.isFree(x, y, z)) terrain.slide(x, y, to, z);
}

function askToMove(state: WorldState, { id, row }: PlayerState, to: Point, seconds: number): void {
  const { x, y, z } = placeOf(state, row);
  slideFrom(state, { x, y, z }, to);
  emit(state, 'pushed', { player: id, dx: to.x - x, dy: to.y - y, seconds });
}

/** Where a blink toward somebody ends: beside the place that was announced, if one was. A player's goes toward its aim. */
export function landingOf(state: WorldState, { distance, to }: Effect<'blink'>, context: EffectContext): Spot {
  const { caster, target, promised } = context;
  const from = placeOf(state, caster);
  const goal = to && !promised ? placeOf(state, target) : context;
  const gap = to ? (radiusOf(state, caster) + radiusOf(state, target)) * (to === 'behind' ? 1 : -1) : 0;
  const ahead = normalize(goal.x - from.x, goal.y - from.y, { x: 0.5, y: 0.5 });
  const whole = Math.max(0, length(goal.x - from.x, goal.y - from.y) + gap);
  const jump = Math.min(distance ?? whole, whole);
  const place = { x: from.x + ahead.x * jump, y: from.y + ahead.y * jump };
  // It lands on the same side of any wall as the one that it goes to.
  if (to && jump === whole) slideFrom(state, goal, place);
  return place;
}

/** A jump in a random direction, or to the side of whom `to` names. */
function blink(state: WorldState, effect: Effect<'blink'>, context: EffectContext): void {
  const { caster } = context;
  if (!isAlive(state, caster) || isPrevented(state, caster, Prevent.move)) return;
  const { movement } = state.streams;
  const player = playerAt(state, caster);
  const place =
    effect.to || player
      ? landingOf(state, effect, context)
      : pointAround(
          placeOf(state, caster),
          random(movement) * FULL_TURN,
          (effect.distance as number) * between(movement, SHORTEST_BLINK, 1),
        );
  if (player) askToMove(state, player, place, 0);
  else teleport(state, caster, place, 'blink', effect.to ? 'direct' : 'overland');
}

/** A dash in a straight line through the aim point, as far as `distance` or the first wall or bound. */
function charge(state: WorldState, effect: Effect<'charge'>, context: EffectContext): void {
  const { caster } = context;
  if (!isAlive(state, caster)) return;
  const { time } = state.values;
  const { x, y, z } = placeOf(state, caster);
  const player = playerAt(state, caster);
  const ground = player ? state.terrain : groundOf(state, caster);
  const ahead = aimOf({ ...context, fromX: x, fromY: y }, { x: 0.5, y: 0.5 });
  let { distance } = effect;
  distance *= Math.max(0, shareInBounds(state.pack.bounds, x, y, ahead.x * distance, ahead.y * distance));
  distance *= ground.clearShare(x, y, x + ahead.x * distance, y + ahead.y * distance, z);
  const end = { x: x + ahead.x * distance, y: y + ahead.y * distance };
  if (player) {
    askToMove(state, player, end, distance / effect.speed);
    return;
  }
  interrupt(state, caster, 'cancelled');
  edit(state, caster, 'cast').cast[caster] = {
    skill: state.rules.skills[context.skill]?.id ?? 'charge',
    startedAt: time,
    endsAt: time + distance / effect.speed,
    ...end,
    target: NOBODY,
    dashSpeed: effect.speed,
  };
}

/** Away from where the effect comes from. One who stands on that very point goes the way that it is aimed. */
function push(state: WorldState, { distance, seconds = 0 }: Effect<'push'>, context: EffectContext): void {
  const { caster, target, fromX, fromY } = context;
  if (!isAlive(state, target) || !canBeHit(state, target, 'skill')) return;
  const { x, y } = placeOf(state, target);
  const gap = length(x - fromX, y - fromY);
  const away = gap > 0 ? normalize(x - fromX, y - fromY, { x: 0.5, y: 0.5 }) : aimOf(context, { x: 0.5, y: 0.5 });
  const bodies = context.detached ? 0 : radiusOf(state, caster) + radiusOf(state, target);
  const shift = Math.max(distance, Math.min(0, bodies - gap));
  const [dx, dy] = [away.x * shift, away.y * shift];
  const player = playerAt(state, target);
  const { time } = state.values;
  const yields = Math.max(0, 1 - statusSum(state, target, 'knockbackResist'));
  if (player) askToMove(state, player, { x: x + dx * yields, y: y + dy * yields }, seconds);
  else if (seconds === 0) state.facts.push({ kind: 'pushed', row: target, depth: state.depth, dx, dy });
  else
    edit(state, target, 'shove').shove[target] = {
      x: dx / seconds,
      y: dy / seconds,
      since: time,
      until: time + seconds,
    };
}

function recall(state: WorldState, _: Effect<'recall'>, { caster, target, fromX, fromY, fromZ }: EffectContext): void {
  if (!isAlive(state, target) || target === caster || !canBeHit(state, target, 'skill')) return;
  if (!isPlayer(state, target) && isAnchored(state, target)) return;
  const gap = radiusOf(state, target) + (hasBody(state, caster) ? radiusOf(state, caster) : 0);
  const away = normalize(xOf(state, target) - fromX, yOf(state, target) - fromY, { x: 0.5, y: 0.5 });
  const place = { x: fromX + away.x * gap, y: fromY + away.y * gap };
  const player = playerAt(state, target);
  slideFrom(state, { x: fromX, y: fromY, z: fromZ }, place);
  if (player) askToMove(state, player, place, 0);
  else teleport(state, target, place, 'blink', 'direct');
}
