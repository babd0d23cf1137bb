// Areas: shapes that run effects on those inside, once or for a time.

import type { Shape } from '../api/events.js';
import { SHAPES } from '../api/views.js';
import { skillNamed } from '../bodies/casting.js';
import { distanceTo, hasBody, idOf, isAlive, placeOf, radiusOf, rowOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { isImmune } from '../bodies/enemy.js';
import { touchedBy } from '../bodies/foes.js';
import { isExposedTo, spotAt } from '../bodies/footing.js';
import type { KitSkill } from '../bodies/kits.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { unfold } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import type { Point, Spot } from '../pack/values.js';
import { directionOf, FULL_TURN, length } from '../space/angles.js';
import { firstTouch } from '../space/shapes.js';
import { due, TIME_EPSILON } from '../state/clock.js';
import { MissileKind } from '../state/missiles.js';
import type { Actor, EffectContext } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { aimOf, casterFields, contextAt, placeIn, rotate } from './context.js';
import type { Payload } from './missiles.js';
import { actorOf, aimShot, carryAlong, heightOfMissile, launch, pass, roomFor, scriptOf } from './missiles.js';
import { landingOf } from './moves.js';
import { noteCut, runLinked, spend } from './run.js';

/** A sweeping area is tried at up to this many angles in one step, so that it skips over nobody. */
const MOST_SWEEP_PARTS = 32;

const edge: Point = { x: 0.5, y: 0.5 };

function blankShape(kind: Shape['kind'], origin: Spot, radius: number, direction: Point): Shape {
  return {
    kind,
    ...origin,
    radius,
    innerRadius: 0,
    angle: 0,
    width: 0,
    directionX: direction.x,
    directionY: direction.y,
  };
}

function shapeOfArea(state: WorldState, effect: Effect<'area'>, context: EffectContext): Shape {
  const aimed = effect.at === 'target' && (context.target !== context.caster || context.caster < 0);
  const radius = (effect.shape === 'line' ? (effect.length ?? effect.radius) : effect.radius) as number;
  const direction = aimOf(context, { x: 0.5, y: 0.5 });
  const shape = blankShape(effect.shape, placeIn(state, context, aimed), radius, direction);
  if (effect.shape === 'ring') shape.innerRadius = effect.innerRadius ?? radius / 2;
  if (effect.shape === 'cone') shape.angle = Math.min(FULL_TURN, effect.angle ?? FULL_TURN / 4);
  if (effect.shape === 'line') shape.width = effect.width ?? radius / 10;
  return shape;
}

/** The ground that a skill is about to threaten: that of its first effect with a shape, or else its aim point. */
export function shapeOfSkill(state: WorldState, skill: KitSkill, context: EffectContext): Shape {
  const { caster } = context;
  const direction = aimOf(context, { x: 0.5, y: 0.5 });
  const around = (kind: Shape['kind'], radius: number, more?: Partial<Shape>): Shape => {
    return { ...blankShape(kind, placeIn(state, context, false), radius, direction), ...more };
  };
  const effects = unfold(skill.do).flatMap((effect) =>
    effect.effect === 'use' ? unfold(skillNamed(state, caster, effect.skill)?.do ?? []) : effect,
  );
  for (const effect of effects) {
    if (
      effect.effect === 'blink' &&
      (effect.to === 'target' || effect.to === 'behind') &&
      hasBody(state, context.target)
    ) {
      const { x, y, z = context.fromZ } = landingOf(state, effect, context);
      aimOf(Object.assign(context, { fromX: x, fromY: y, fromZ: z }), direction);
    }
    if (effect.effect === 'area') return shapeOfArea(state, effect, context);
    if (effect.effect === 'shockwave') return around('circle', effect.radius);
    if (effect.effect === 'swing') return around('circle', typeOf(state, caster).attackRange);
    if (effect.effect === 'charge') return around('line', effect.distance, { width: 2 * radiusOf(state, caster) });
    if (effect.effect !== 'shot') continue;
    if (effect.orbit)
      return around('ring', effect.orbit + effect.radius, { innerRadius: Math.max(0, effect.orbit - effect.radius) });
    aimShot(state, effect, context, direction);
    const reach = effect.speed * effect.lifetime;
    const turns = effects.reduce(
      (sum, other) => sum + (other.effect === 'repeat' ? Math.abs(other.rotate) * (other.times[1] - 1) : 0),
      0,
    );
    const angle = (effect.count - 1) * effect.spread + 2 * (turns + Math.abs(effect.turn ?? 0) * effect.lifetime);
    if (angle >= FULL_TURN) return around('circle', reach);
    return angle > 0 ? around('cone', reach, { angle }) : around('line', reach, { width: 2 * effect.radius });
  }
  const { target } = context;
  return blankShape(
    'circle',
    placeIn(state, context, true),
    hasBody(state, target) ? radiusOf(state, target) : 0,
    direction,
  );
}

/** True if a body at (dx, dy) from a shape's origin, which is known to come within its radius, touches the shape. */
function touchesShape(
  { kind, radius, innerRadius, angle, width, directionX, directionY }: Shape,
  dx: number,
  dy: number,
  size: number,
): boolean {
  const along = dx * directionX + dy * directionY;
  const across = Math.abs(dx * directionY - dy * directionX);
  if (kind === 'line') return length(Math.max(0, -along, along - radius), Math.max(0, across - width / 2)) <= size;
  if (kind !== 'cone') return length(dx, dy) + size >= innerRadius;
  directionOf(angle / 2, edge);
  return along >= edge.x * length(dx, dy) || firstTouch(along, across, edge.x * radius, edge.y * radius, size) >= 0;
}

/** The rows, in id order, of those whom an area acts on. Walls and floors shelter whoever is behind them. */
function rowsInside(
  state: WorldState,
  shape: Shape,
  { affects, max }: Effect<'area'>,
  actor: Actor,
  passed?: Set<number>,
): number[] {
  const { faction, source } = actor;
  const { x, y, radius } = shape;
  const span = shape.kind === 'line' ? radius : 0;
  const allies = affects === 'allies';
  const reach = span > 0 ? shape.width / 2 : radius;
  const { items, count } = touchedBy(state, faction, allies, {
    x,
    y,
    dx: shape.directionX * span,
    dy: shape.directionY * span,
    reach,
  });
  const inside: number[] = [];
  // In a chain, the search counts against the limit too.
  if (state.depth > 1 && !spend(state, actor, count)) return inside;
  for (let at = 0; at < count; at++) {
    const row = items[at];
    if (passed?.has(state.rows.id[row]) || (!allies && (state.rows.id[row] === source || isImmune(state, row))))
      continue;
    if (!touchesShape(shape, xOf(state, row) - x, yOf(state, row) - y, radiusOf(state, row))) continue;
    if (isExposedTo(state, row, x, y, shape.z)) inside.push(row);
  }
  if (max === undefined || inside.length <= max) return inside;
  const nearest = inside.sort((a, b) => distanceTo(state, a, x, y) - distanceTo(state, b, x, y)).slice(0, max);
  return nearest.sort((a, b) => a - b);
}

function contextInside(state: WorldState, actor: Actor, shape: Shape, row: number): EffectContext {
  return contextAt(state, actor, shape, row, placeOf(state, row), 'area');
}

/** An area that is at most this many links from its cause, as one that a reaction's skill lays is, counts as no chain. */
const DIRECT_LINKS = 2;
/** Counting this many missiles costs about as much as one effect. */
const MISSILES_PER_EFFECT = 256;

/** False once there are `LIMITS.chainedAreas` areas, each of which costs a search in every pulse. */
function admitChainedArea(state: WorldState): boolean {
  const { kind, count } = state.missiles;
  if (count < LIMITS.chainedAreas) return true;
  let areas = 0;
  for (let at = 0; at < count && areas < LIMITS.chainedAreas; at++) if (kind[at] === MissileKind.area) areas++;
  state.budget -= count / MISSILES_PER_EFFECT;
  return areas < LIMITS.chainedAreas;
}

export function area(state: WorldState, effect: Effect<'area'>, context: EffectContext): void {
  const { missiles } = state;
  const shape = shapeOfArea(state, effect, context);
  if (effect.seconds === undefined) {
    const faction = state.rules.factionIds[context.faction];
    emit(state, 'blasted', { ...casterFields(state, context.source), skill: context.skill, faction, shape });
    for (const row of rowsInside(state, shape, effect, context)) {
      runLinked(
        state,
        effect.do,
        Object.assign(contextInside(state, context, shape, row), { attacker: context.attacker }),
      );
    }
    return;
  }
  if (state.depth > DIRECT_LINKS && !admitChainedArea(state)) {
    noteCut(state, context.skill);
    return;
  }
  if (roomFor(state, 1) === 0) return;
  allocateGroup(missiles, 'area');
  allocateGroup(missiles, 'course');
  const at = launch(state, MissileKind.area, context, effect.seconds, effect);
  const followed = effect.at === 'target' ? context.target : context.detached ? NOBODY : context.caster;
  for (const name of SHAPE_COLUMNS) missiles[name][at] = shape[name];
  missiles.prevX[at] = shape.x;
  missiles.prevY[at] = shape.y;
  if (shape.z !== undefined) missiles.z[at] = missiles.prevZ[at] = shape.z;
  missiles.shape[at] = SHAPES.indexOf(shape.kind);
  missiles.pulseAt[at] = state.values.time;
  missiles.anchor[at] = effect.follow ? idOf(state, followed) : NOBODY;
}

const SHAPE_COLUMNS = ['x', 'y', 'radius', 'innerRadius', 'angle', 'width', 'directionX', 'directionY'] as const;

/** One step of an area that stays. It pulses as it begins and each `every` after that, but not as it ends. */
export function linger(state: WorldState, at: number, payloads: Payload[]): void {
  const { missiles, rows } = state;
  const effect = scriptOf<'area'>(state, at) as Effect<'area'>;
  const followed = rowOf(state, missiles.anchor[at]);
  if (missiles.anchor[at] !== NOBODY && !isAlive(state, followed)) {
    missiles.kind[at] = MissileKind.spent;
    return;
  }
  if (followed >= 0) carryAlong(state, at, followed);
  const { every, sweep = 0 } = effect;
  const endsAt = missiles.endsAt[at];
  const turn = sweep * (state.dt - Math.min(state.dt, Math.max(0, state.values.time - endsAt)));
  if (due(state, endsAt)) missiles.kind[at] = MissileKind.spent;
  let pulses = every === undefined ? 1 : 0;
  // Pulses that are closer together than the steps keep their pace, within the limit on effects.
  while (
    every &&
    due(state, missiles.pulseAt[at]) &&
    missiles.pulseAt[at] < endsAt - TIME_EPSILON &&
    pulses < LIMITS.chain
  ) {
    missiles.pulseAt[at] += every;
    pulses++;
  }
  if (pulses === 0 && turn === 0) return;

  const direction = { x: missiles.directionX[at], y: missiles.directionY[at] };
  const shape = blankShape(
    SHAPES[missiles.shape[at]],
    spotAt(state, 0, 0, heightOfMissile(missiles, at)),
    0,
    direction,
  );
  for (const name of SHAPE_COLUMNS) shape[name] = missiles[name][at];
  const actor = actorOf(missiles, at);
  const passed = every === undefined ? new Set(missiles.passed[at]) : undefined;
  const narrowest = shape.kind === 'line' ? shape.width / shape.radius : shape.angle || FULL_TURN;
  const parts = passed ? Math.min(MOST_SWEEP_PARTS, Math.ceil(Math.abs(turn) / narrowest) || 1) : 1;
  for (let part = 0; part < parts; part++) {
    rotate(direction, turn / parts);
    missiles.directionX[at] = shape.directionX = direction.x;
    missiles.directionY[at] = shape.directionY = direction.y;
    for (const row of pulses > 0 ? rowsInside(state, shape, effect, actor, passed) : []) {
      passed?.add(rows.id[row]);
      for (let pulse = 0; pulse < pulses && spend(state, actor); pulse++) {
        payloads.push({
          effects: effect.do,
          context: contextInside(state, actor, shape, row),
          depth: missiles.depth[at] + 1,
        });
      }
    }
  }
  if (passed && passed.size > (missiles.passed[at]?.length ?? 0)) pass(missiles, at, [...passed]);
}
