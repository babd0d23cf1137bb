import { GHOST, LIVE, UNYIELDING } from '../slots';
import {
  BRAKING,
  HEADING,
  LONGEST_STRIDE,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  PRESSING_MOMENTUM,
  PRESSING_STRIDE,
  SCALE,
  SCATTER_X,
  SCATTER_Y,
  SIDESTEP,
  SLOTS,
  STACKED,
  STIFFNESS,
  TICK_SHARE,
  TURN,
} from '../tuning';
import { clamp, evenLanes, firstLanes, get, getVector, oddLanes, order, secondLanes, setVector, size } from './access';
import { flags, lastX, lastY, orders, prevX, prevY, radius, row, sums, x, y } from './memory';

/** Brakes, pushes and smooths the bodies in contact, and keeps all but ghosts inside the bounds. Four at a time. */
export function settle(): void {
  const slots = size(SLOTS);
  const share = all(get<f64>(orders, TICK_SHARE));
  const pushScale = all(STIFFNESS / get<f64>(orders, SCALE));
  const brakeScale = all(BRAKING / HEADING / get<f64>(orders, SCALE));
  const zero = all(0);
  const one = all(1);
  let slot = 0;
  do {
    const bits = getVector<i32>(flags, slot);
    const radii = getVector<f32>(radius, slot);
    let dx = within(f32x4.div(strides(x, prevX, slot), share), all(LONGEST_STRIDE));
    let dy = within(f32x4.div(strides(y, prevY, slot), share), all(LONGEST_STRIDE));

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

    const bounded = i32x4.eq(v128.and(bits, i32x4.splat(LIVE | GHOST)), i32x4.splat(LIVE));
    place(x, prevX, slot, f32x4.mul(dx, share), inContact, bounded, MIN_X, MAX_X);
    place(y, prevY, slot, f32x4.mul(dy, share), inContact, bounded, MIN_Y, MAX_Y);
  } while ((slot += 4) < slots);
}

@inline
function all(value: f64): v128 {
  return f32x4.splat(<f32>value);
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
  return firstLanes(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second));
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

/** Writes one coordinate of four slots: `from` plus `shift` where `shifted`, and clamped where `bounded`. */
@inline
function place(
  to: usize,
  from: usize,
  slot: i32,
  shift: v128,
  shifted: v128,
  bounded: v128,
  low: i32,
  high: i32,
): void {
  placeCouple(to, from, slot, shift, i64x2.extend_low_i32x4_s(shifted), i64x2.extend_low_i32x4_s(bounded), low, high);
  placeCouple(
    to,
    from,
    slot + 2,
    secondLanes(shift, shift),
    i64x2.extend_high_i32x4_s(shifted),
    i64x2.extend_high_i32x4_s(bounded),
    low,
    high,
  );
}

@inline
function placeCouple(
  to: usize,
  from: usize,
  slot: i32,
  shift: v128,
  shifted: v128,
  bounded: v128,
  low: i32,
  high: i32,
): void {
  const pushed = f64x2.add(getVector<f64>(from, slot), f64x2.promote_low_f32x4(shift));
  const value = v128.bitselect(pushed, getVector<f64>(to, slot), shifted);
  setVector<f64>(to, slot, v128.bitselect(clamp(value, order(low), order(high)), value, bounded));
}
