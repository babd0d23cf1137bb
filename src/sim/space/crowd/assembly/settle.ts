import { GHOST, LIVE, MODE_MASK, UNYIELDING, WALK } from '../flags';
import { BRAKING, HEADING, LISTS_JOSTLED, LONGEST_STRIDE, MAX_X, MAX_Y, MIN_X, MIN_Y, PADDING } from '../tuning';
import { PRESSING_MOMENTUM, PRESSING_STRIDE, SCALE, SCATTER_X, SCATTER_Y, SHORTLISTED, SIDESTEP } from '../tuning';
import { SLOTS, STACKED, STIFFNESS, TICK_SHARE, TURN } from '../tuning';
import { all, clamp, evenLanes, get, hasBits, high, low, narrow, getVector, oddLanes, order, secondLanes, set, setVector } from './access';
import { size, squared } from './access';
import { aimX, aimY, flags, gridPlace, lastX, lastY, orders, prevX, prevY, radius, row, shortlist } from './memory';
import { sizes, stopAt, sums, target, x, y } from './memory';

/**
 * Brakes, pushes and smooths the bodies in contact, and keeps all but ghosts inside the bounds, four at a time. It
 * also lists in `gridPlace`, which the move has finished with, the slots that it may have to report.
 */
export function settle(): void {
  const slots = size(SLOTS);
  const share = all(get<f64>(orders, TICK_SHARE));
  const perTick = all(1 / get<f64>(orders, TICK_SHARE));
  const pushScale = all(STIFFNESS / get<f64>(orders, SCALE));
  const brakeScale = all(BRAKING / HEADING / get<f64>(orders, SCALE));
  const zero = all(0);
  const one = all(1);
  const padding = all(0.999 * get<f64>(orders, PADDING));
  const listsJostled = i32x4.splat(-size(LISTS_JOSTLED));
  let listed = 0;
  let slot = 0;
  do {
    const bits = getVector<i32>(flags, slot);
    const radii = narrow(getVector<f64>(radius, slot), getVector<f64>(radius, slot + 2));
    let dx = within(f32x4.mul(strides(prevX, x, slot), perTick), all(LONGEST_STRIDE));
    let dy = within(f32x4.mul(strides(prevY, y, slot), perTick), all(LONGEST_STRIDE));

    const even = evenLanes(get<v128>(sums, slot), get<v128>(sums, slot + 1));
    const odd = oddLanes(get<v128>(sums, slot), get<v128>(sums, slot + 1));
    const laterEven = evenLanes(get<v128>(sums, slot + 2), get<v128>(sums, slot + 3));
    const laterOdd = oddLanes(get<v128>(sums, slot + 2), get<v128>(sums, slot + 3));
    const ahead = oddLanes(even, laterEven);
    const tally = oddLanes(odd, laterOdd);
    const inContact = v128.and(f32x4.gt(tally, zero), i32x4.eq(v128.and(bits, i32x4.splat(UNYIELDING)), zero));

    let pushX = within(f32x4.mul(evenLanes(even, laterEven), pushScale), radii);
    let pushY = within(f32x4.mul(evenLanes(odd, laterOdd), pushScale), radii);
    const stacked = f32x4.ge(tally, all(STACKED));
    if (v128.any_true(stacked)) {
      pushX = v128.bitselect(f32x4.add(pushX, f32x4.mul(radii, scatter(slot, SCATTER_X))), pushX, stacked);
      pushY = v128.bitselect(f32x4.add(pushY, f32x4.mul(radii, scatter(slot, SCATTER_Y))), pushY, stacked);
    }

    const presses = f32x4.gt(ahead, zero);
    const momentum = v128.bitselect(f32x4.mul(radii, all(PRESSING_MOMENTUM)), radii, presses);
    const keptX = within(getVector<f32>(lastX, slot), momentum);
    const keptY = within(getVector<f32>(lastY, slot), momentum);
    const pace = v128.andnot(f32x4.add(f32x4.abs(keptX), f32x4.abs(keptY)), presses);
    const stride = f32x4.sqrt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)));
    const allowed = f32x4.add(f32x4.mul(radii, all(PRESSING_STRIDE)), f32x4.add(pace, pace));
    const shortened = f32x4.pmin(one, f32x4.div(allowed, stride));
    const depth = f32x4.div(f32x4.mul(ahead, brakeScale), radii);
    const brake = f32x4.mul(shortened, f32x4.pmax(zero, f32x4.sub(one, depth)));
    const side = v128.and(all(SIDESTEP), v128.and(presses, f32x4.eq(tally, one)));
    const turnedX = f32x4.sub(pushX, f32x4.mul(side, pushY));
    const turnedY = f32x4.add(pushY, f32x4.mul(side, pushX));

    dx = v128.bitselect(blend(dx, brake, turnedX, keptX), dx, inContact);
    dy = v128.bitselect(blend(dy, brake, turnedY, keptY), dy, inContact);
    setVector<f32>(lastX, slot, dx);
    setVector<f32>(lastY, slot, dy);

    const shiftX = f32x4.mul(dx, share);
    const shiftY = f32x4.mul(dy, share);
    const ghosts = hasBits(bits, GHOST);
    const unbounded = v128.or(ghosts, v128.not(hasBits(bits, LIVE)));
    const anyUnbounded = v128.any_true(unbounded);
    place(x, prevX, slot, shiftX, inContact, unbounded, anyUnbounded, MIN_X, MAX_X);
    place(y, prevY, slot, shiftY, inContact, unbounded, anyUnbounded, MIN_Y, MAX_Y);

    const reach = f32x4.add(radii, f32x4.pmax(f32x4.abs(shiftX), f32x4.abs(shiftY)));
    const jostled = v128.and(v128.and(f32x4.gt(tally, zero), listsJostled), getVector<i32>(target, slot));
    let lanes = i32x4.bitmask(v128.or(v128.or(f32x4.gt(reach, padding), jostled), ghosts));
    lanes |= get<u8>(shortlist, slot >> 2);
    const walks = i32x4.bitmask(i32x4.eq(v128.and(bits, i32x4.splat(MODE_MASK)), i32x4.splat(WALK)));
    if (walks) lanes |= walks & (atGoal(slot) | (atGoal(slot + 2) << 2));
    for (; lanes; lanes &= lanes - 1) set<i32>(gridPlace, listed++, slot + ctz(lanes));
  } while ((slot += 4) < slots);
  set<i32>(sizes, SHORTLISTED, listed);
}

/** A bit for each of two slots that is within `stopAt` of its aim. */
@inline
function atGoal(slot: i32): i32 {
  const dx = f64x2.sub(getVector<f64>(aimX, slot), getVector<f64>(x, slot));
  const dy = f64x2.sub(getVector<f64>(aimY, slot), getVector<f64>(y, slot));
  return i64x2.bitmask(f64x2.le(f64x2.sqrt(squared(dx, dy)), getVector<f64>(stopAt, slot)));
}

@inline
function within(value: v128, limit: v128): v128 {
  return f32x4.pmin(f32x4.pmax(value, f32x4.neg(limit)), limit);
}

/** How far `steer` moved four slots along one axis. */
@inline
function strides(to: usize, from: usize, slot: i32): v128 {
  const first = f64x2.sub(getVector<f64>(to, slot), getVector<f64>(from, slot));
  const second = f64x2.sub(getVector<f64>(to, slot + 2), getVector<f64>(from, slot + 2));
  return narrow(first, second);
}

@inline
function scatter(slot: i32, factor: i32): v128 {
  const rows = i32x4.add(getVector<i32>(row, slot), i32x4.splat(size(TURN)));
  const wrapped = i32x4.mul(rows, i32x4.splat(factor));
  return f32x4.div(f32x4.convert_i32x4_s(wrapped), all(4294967296.0));
}

@inline
function blend(stride: v128, brake: v128, push: v128, last: v128): v128 {
  return f32x4.mul(f32x4.add(f32x4.add(f32x4.mul(stride, brake), push), last), all(0.5));
}

/**
 * Writes one coordinate of four slots, and leaves the old one in `prev`. The new one is what `steer` left in `prev`
 * or, where `shifted`, the old one plus `shift`. It is clamped, except where `unbounded`, if there is `any` such.
 */
@inline
function place(now: usize, prev: usize, slot: i32, shift: v128, shifted: v128, unbounded: v128, any: bool, least: i32, most: i32): void {
  const from0 = getVector<f64>(now, slot);
  const from1 = getVector<f64>(now, slot + 2);
  const pushed0 = f64x2.add(from0, f64x2.promote_low_f32x4(shift));
  const pushed1 = f64x2.add(from1, f64x2.promote_low_f32x4(secondLanes(shift, shift)));
  const to0 = v128.bitselect(pushed0, getVector<f64>(prev, slot), low(shifted));
  const to1 = v128.bitselect(pushed1, getVector<f64>(prev, slot + 2), high(shifted));
  let held0 = clamp(to0, order(least), order(most));
  let held1 = clamp(to1, order(least), order(most));
  if (any) {
    held0 = v128.bitselect(to0, held0, low(unbounded));
    held1 = v128.bitselect(to1, held1, high(unbounded));
  }
  setVector<f64>(prev, slot, from0);
  setVector<f64>(prev, slot + 2, from1);
  setVector<f64>(now, slot, held0);
  setVector<f64>(now, slot + 2, held1);
}
