import { CHASE, DRIFT, GHOST, LEASHED, LIVE, MODE_MASK, WALK } from '../flags';
import { DT, FRONT_BOOST, FRONT_RADII, FRONT_VARIATION, GHOST_RADIUS, HEADING, LEASH, LONGEST_PUSH } from '../tuning';
import { ROUNDER, SCALE, SCATTER_X, SLOTS, WIDEST } from '../tuning';
import { clamp, evenLanes, flagsAre, get, getFloatCouple, getPair, getVector, getWholeCouple } from './access';
import { oddLanes, order, set, setVector, size, squared } from './access';
import { aimX, aimY, flags, mass, prevX, prevY, radius, row, shapes, shortlist, speed, stopAt, target } from './memory';
import { watch, x, y } from './memory';

/**
 * Works out where each body would go if it were alone, and notes its shape. It also marks in `shortlist` those that
 * may end the move within `watch` of their targets, or beyond the leash.
 */
export function steer(): void {
  const slots = size(SLOTS);
  const leash = order(LEASH);
  const dt = order(DT);
  const scale = order(SCALE);
  const zero = f64x2.splat(0);
  let slot = 0;
  do {
    const fromX = getVector<f64>(x, slot);
    const fromY = getVector<f64>(y, slot);

    const bits = getWholeCouple(flags, slot);
    const hunts = i64x2.ge_s(getWholeCouple(target, slot), zero);
    const chases = v128.and(flagsAre(bits, LIVE | MODE_MASK, LIVE | CHASE), hunts);
    const walks = flagsAre(bits, LIVE | MODE_MASK, LIVE | WALK);
    const drifts = flagsAre(bits, LIVE | MODE_MASK, LIVE | DRIFT);
    const first = get<i32>(target, slot);
    const second = get<i32>(target, slot + 1);
    let goalX = getPair(x, first, second);
    let goalY = getPair(y, first, second);
    const gap = squared(f64x2.sub(goalX, fromX), f64x2.sub(goalY, fromY));
    if (v128.any_true(v128.or(walks, drifts))) {
      goalX = v128.bitselect(goalX, getVector<f64>(aimX, slot), chases);
      goalY = v128.bitselect(goalY, getVector<f64>(aimY, slot), chases);
    }

    const dx = f64x2.sub(goalX, v128.andnot(fromX, drifts));
    const dy = f64x2.sub(goalY, v128.andnot(fromY, drifts));
    const distance = f64x2.sqrt(squared(dx, dy));
    const room = f64x2.sub(distance, v128.and(getVector<f64>(stopAt, slot), chases));
    const stride = f64x2.mul(getVector<f64>(speed, slot), dt);
    const travel = f64x2.pmin(stride, room);
    const strides = v128.and(v128.or(chases, walks), f64x2.gt(travel, zero));
    const moves = v128.and(v128.or(strides, drifts), f64x2.gt(distance, zero));
    const headingX = v128.and(f64x2.div(dx, distance), moves);
    const headingY = v128.and(f64x2.div(dy, distance), moves);
    let toX = f64x2.add(fromX, f64x2.mul(headingX, travel));
    let toY = f64x2.add(fromY, f64x2.mul(headingY, travel));
    const reaches = f64x2.ge(travel, distance);
    if (v128.any_true(v128.or(reaches, drifts))) {
      toX = v128.bitselect(f64x2.add(fromX, f64x2.mul(dx, dt)), v128.bitselect(goalX, toX, reaches), drifts);
      toY = v128.bitselect(f64x2.add(fromY, f64x2.mul(dy, dt)), v128.bitselect(goalY, toY, reaches), drifts);
    }
    setVector<f64>(prevX, slot, v128.bitselect(toX, fromX, moves));
    setVector<f64>(prevY, slot, v128.bitselect(toY, fromY, moves));

    const places = evenLanes(wrap(fromX, scale), wrap(fromY, scale));
    const one = f64x2.splat(1);
    const radii = getVector<f64>(radius, slot);
    const solid = clamp(f64x2.sub(f64x2.mul(radii, scale), one), one, f64x2.splat(WIDEST));
    const quanta = v128.bitselect(solid, f64x2.splat(GHOST_RADIUS), flagsAre(bits, GHOST, 0));
    let masses = getWholeCouple(mass, slot);
    const front = f64x2.mul(radii, f64x2.splat(FRONT_RADII));
    const atFront = v128.and(chases, f64x2.lt(distance, front));
    if (v128.any_true(atFront)) {
      const own = f64x2.convert_low_i32x4_s(i32x4.mul(getVector<i32>(row, slot), i32x4.splat(SCATTER_X)));
      const boost = f64x2.add(f64x2.splat(FRONT_BOOST), f64x2.mul(own, f64x2.splat(FRONT_VARIATION)));
      masses = i32x4.add(masses, v128.and(wrap(f64x2.sub(one, f64x2.div(distance, front)), boost), atFront));
    }
    const length = f64x2.splat(HEADING);
    const bytes = v128.bitselect(wrap(headingX, length), i32x4.shl(wrap(headingY, length), 8), i32x4.splat(0xff));
    const headings = v128.bitselect(bytes, masses, i32x4.splat(0xffff));
    const rest = v128.shuffle<i32>(f32x4.demote_f64x2_zero(quanta), headings, 0, 1, 4, 6);
    set<v128>(shapes, slot, evenLanes(places, rest));
    set<v128>(shapes, slot + 1, oddLanes(places, rest));

    const farthest = v128.bitselect(f64x2.mul(distance, dt), stride, drifts);
    const margin = f64x2.add(farthest, f64x2.mul(radii, f64x2.splat(LONGEST_PUSH)));
    const inner = f64x2.add(getFloatCouple(watch, slot), margin);
    const outer = f64x2.pmax(f64x2.sub(leash, margin), zero);
    const near = v128.and(f64x2.le(gap, f64x2.mul(inner, inner)), hunts);
    const far = v128.or(f64x2.ge(gap, f64x2.mul(outer, outer)), v128.not(hunts));
    set<u8>(shortlist, slot >> 1, <u8>i64x2.bitmask(v128.or(near, v128.andnot(far, flagsAre(bits, LEASHED, 0)))));
  } while ((slot += 2) < slots);
}

/** Leaves the nearest whole number to the product, wrapped, in the low half of each lane. */
@inline
function wrap(value: v128, scale: v128): v128 {
  return f64x2.add(f64x2.mul(value, scale), f64x2.splat(ROUNDER));
}
