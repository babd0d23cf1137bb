import { CHASE, DRIFT, GHOST, LEASHED, LIVE, MODE_MASK, WALK } from '../flags';
import { CELL_BITS, CELLS, DT, FRONT_BOOST, FRONT_RADII, FRONT_VARIATION, GHOST_RADIUS, HEADING, LEASH } from '../tuning';
import { LONGEST_PUSH, MOSTLY_ALIKE, ROUNDER, ROUNDER_32, SCALE, SCATTER_X, SHORTEST, SLOTS, STRIDE, WIDEST } from '../tuning';
import { all, evenLanes, get, getPair, getVector, hasBits, high, low, narrow, order, set } from './access';
import { setVector, size, squared } from './access';
import { aimX, aimY, flags, mass, orders, prevX, prevY, radius, row, shapes, shortlist, speed, stopAt } from './memory';
import { firsts as lengths, sizes, sums as cellOf, target, watch, x, y } from './memory';

/**
 * Works out where each body would go if it were alone, and notes its shape and its cell. It also marks in `shortlist`
 * those that may end the move within `watch` of their targets, or beyond the leash. Places need 64 bits, so of each
 * four slots, names ending in 0 are the first two and those ending in 1 the last two. All else is in 32 bits.
 */
export function steer(): void {
  const slots = size(SLOTS);
  const dt = order(DT);
  const scale = order(SCALE);
  const sizeScale = all(get<f64>(orders, SCALE));
  const leash = all(get<f64>(orders, LEASH) * 0.999);
  const stride = i32x4.splat(size(STRIDE));
  const lastCell = i32x4.splat(size(CELLS) - 1);
  const zero = f64x2.splat(0);
  // In a mixed crowd nothing predicts which groups are alike, and the general way costs less than a missed branch.
  const triesEasy = size(MOSTLY_ALIKE);
  let alikeGroups = 0;
  let slot = 0;
  do {
    const bits = getVector<i32>(flags, slot);
    const targets = getVector<i32>(target, slot);
    const fromX0 = getVector<f64>(x, slot);
    const fromX1 = getVector<f64>(x, slot + 2);
    const fromY0 = getVector<f64>(y, slot);
    const fromY1 = getVector<f64>(y, slot + 2);
    const quantaX = evenLanes(wrap(fromX0, scale), wrap(fromX1, scale));
    const quantaY = evenLanes(wrap(fromY0, scale), wrap(fromY1, scale));
    const cells = i32x4.add(i32x4.shr_s(quantaX, CELL_BITS), i32x4.mul(i32x4.shr_s(quantaY, CELL_BITS), stride));
    setVector<i32>(cellOf, slot, v128.or(v128.and(cells, lastCell), v128.not(hasBits(bits, LIVE))));

    const first = get<i32>(target, slot);
    const modes = v128.and(bits, i32x4.splat(LIVE | MODE_MASK));
    let headingX = zero, headingY = zero, gap = zero, travelled = zero, chases = zero;
    const unlike = v128.or(v128.xor(modes, i32x4.splat(LIVE | CHASE)), v128.xor(targets, i32x4.splat(max(first, 0))));
    const alike = <i32>!v128.any_true(unlike);
    alikeGroups += alike;
    let easy = (alike & triesEasy) != 0;
    if (easy) {
      // All four chase one target, as most of a horde does. Unless one will reach its very centre, nothing need be chosen.
      const goalX = v128.load64_splat(x + (first << 3));
      const goalY = v128.load64_splat(y + (first << 3));
      const dx0 = f64x2.sub(goalX, fromX0);
      const dx1 = f64x2.sub(goalX, fromX1);
      const dy0 = f64x2.sub(goalY, fromY0);
      const dy1 = f64x2.sub(goalY, fromY1);
      const distance0 = f64x2.sqrt(squared(dx0, dy0));
      const distance1 = f64x2.sqrt(squared(dx1, dy1));
      const travel0 = travelOf(slot, dt, f64x2.sub(distance0, getVector<f64>(stopAt, slot)));
      const travel1 = travelOf(slot + 2, dt, f64x2.sub(distance1, getVector<f64>(stopAt, slot + 2)));
      const alongX0 = f64x2.div(dx0, distance0);
      const alongX1 = f64x2.div(dx1, distance1);
      const alongY0 = f64x2.div(dy0, distance0);
      const alongY1 = f64x2.div(dy1, distance1);
      setVector<f64>(prevX, slot, f64x2.add(fromX0, f64x2.mul(alongX0, travel0)));
      setVector<f64>(prevX, slot + 2, f64x2.add(fromX1, f64x2.mul(alongX1, travel1)));
      setVector<f64>(prevY, slot, f64x2.add(fromY0, f64x2.mul(alongY0, travel0)));
      setVector<f64>(prevY, slot + 2, f64x2.add(fromY1, f64x2.mul(alongY1, travel1)));
      headingX = narrow(alongX0, alongX1);
      headingY = narrow(alongY0, alongY1);
      gap = narrow(distance0, distance1);
      travelled = narrow(travel0, travel1);
      chases = i32x4.splat(-1);
      easy = !v128.any_true(f32x4.ge(travelled, gap));
    }
    if (!easy) {
      const lone = i32x4.shr_s(targets, 31);
      chases = v128.andnot(i32x4.eq(modes, i32x4.splat(LIVE | CHASE)), lone);
      const drifts = i32x4.eq(modes, i32x4.splat(LIVE | DRIFT));
      const walks = i32x4.eq(modes, i32x4.splat(LIVE | WALK));
      // One with no target looks at the first slot instead, and ignores what it finds.
      const foes = v128.andnot(targets, lone);
      const foeX0 = getPair(x, i32x4.extract_lane(foes, 0), i32x4.extract_lane(foes, 1));
      const foeY0 = getPair(y, i32x4.extract_lane(foes, 0), i32x4.extract_lane(foes, 1));
      const foeX1 = getPair(x, i32x4.extract_lane(foes, 2), i32x4.extract_lane(foes, 3));
      const foeY1 = getPair(y, i32x4.extract_lane(foes, 2), i32x4.extract_lane(foes, 3));
      const awayX = narrow(f64x2.sub(foeX0, fromX0), f64x2.sub(foeX1, fromX1));
      const awayY = narrow(f64x2.sub(foeY0, fromY0), f64x2.sub(foeY1, fromY1));
      const away = f32x4.sqrt(f32x4.add(f32x4.mul(awayX, awayX), f32x4.mul(awayY, awayY)));
      const moves = v128.or(chases, walks);
      const early = moveTwo(slot, fromX0, fromY0, foeX0, foeY0, low(chases), low(moves), low(drifts), dt);
      const firstLengths = v128.load(lengths);
      const late = moveTwo(slot + 2, fromX1, fromY1, foeX1, foeY1, high(chases), high(moves), high(drifts), dt);
      headingX = v128.shuffle<f64>(early, late, 0, 2);
      headingY = v128.shuffle<f64>(early, late, 1, 3);
      travelled = v128.shuffle<f64>(firstLengths, v128.load(lengths), 1, 3);
      gap = v128.bitselect(v128.shuffle<f64>(firstLengths, v128.load(lengths), 0, 2), v128.bitselect(all(Infinity), away, lone), chases);
    }

    const radii = narrow(getVector<f64>(radius, slot), getVector<f64>(radius, slot + 2));
    const margin = f32x4.add(travelled, f32x4.mul(radii, all(LONGEST_PUSH)));
    const near = f32x4.le(gap, f32x4.add(f32x4.mul(getVector<f32>(watch, slot), all(1.001)), margin));
    const far = v128.and(f32x4.gt(f32x4.add(gap, margin), leash), hasBits(bits, LEASHED));
    set<u8>(shortlist, slot >> 2, <u8>i32x4.bitmask(v128.or(near, far)));

    let masses = getVector<i32>(mass, slot);
    const front = f32x4.mul(radii, all(FRONT_RADII));
    const atFront = v128.and(chases, f32x4.lt(gap, front));
    if (v128.any_true(atFront)) {
      const varied = f32x4.convert_i32x4_s(i32x4.mul(getVector<i32>(row, slot), i32x4.splat(SCATTER_X)));
      const boost = f32x4.add(all(FRONT_BOOST), f32x4.mul(varied, all(FRONT_VARIATION)));
      const added = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sub(all(1), f32x4.div(gap, front)), boost));
      masses = i32x4.add(masses, v128.and(added, atFront));
    }
    const bytes = v128.or(v128.and(toByte(headingX), i32x4.splat(0xff)), i32x4.shl(toByte(headingY), 8));
    const words = v128.shuffle<i16>(v128.and(bytes, f32x4.gt(travelled, zero)), masses, 0, 9, 2, 11, 4, 13, 6, 15);
    const solid = f32x4.pmin(f32x4.pmax(f32x4.sub(f32x4.mul(radii, sizeScale), all(1)), all(1)), all(WIDEST));
    const extents = v128.bitselect(all(GHOST_RADIUS), solid, hasBits(bits, GHOST));
    const places = v128.shuffle<i32>(quantaX, quantaY, 0, 4, 1, 5);
    const laterPlaces = v128.shuffle<i32>(quantaX, quantaY, 2, 6, 3, 7);
    const rest = v128.shuffle<i32>(extents, words, 0, 4, 1, 5);
    const laterRest = v128.shuffle<i32>(extents, words, 2, 6, 3, 7);
    const at = shapes + (slot << 4);
    v128.store(at, v128.shuffle<f64>(places, rest, 0, 2));
    v128.store(at, v128.shuffle<f64>(places, rest, 1, 3), 16);
    v128.store(at, v128.shuffle<f64>(laterPlaces, laterRest, 0, 2), 32);
    v128.store(at, v128.shuffle<f64>(laterPlaces, laterRest, 1, 3), 48);
  } while ((slot += 4) < slots);
  set<i32>(sizes, MOSTLY_ALIKE, <i32>(5 * alikeGroups > slots));
}

/**
 * Moves two slots in any modes, and returns their headings along x and then y, in 32 bits. It leaves in `lengths` how
 * far their goals were, and then how far they went. `moves` are those that chase or walk.
 */
@inline
function moveTwo(slot: i32, fromX: v128, fromY: v128, foeX: v128, foeY: v128, chases: v128, moves: v128, drifts: v128, dt: v128): v128 {
  const goalX = v128.bitselect(foeX, getVector<f64>(aimX, slot), chases);
  const goalY = v128.bitselect(foeY, getVector<f64>(aimY, slot), chases);
  const dx = f64x2.sub(goalX, v128.andnot(fromX, drifts));
  const dy = f64x2.sub(goalY, v128.andnot(fromY, drifts));
  const distance = f64x2.sqrt(squared(dx, dy));
  const stride = travelOf(slot, dt, f64x2.sub(distance, v128.and(getVector<f64>(stopAt, slot), chases)));
  const travel = v128.or(v128.and(stride, moves), v128.and(f64x2.mul(distance, dt), drifts));
  const divisor = f64x2.pmax(distance, f64x2.splat(SHORTEST));
  const alongX = f64x2.div(dx, divisor);
  const alongY = f64x2.div(dy, divisor);
  let toX = f64x2.add(fromX, v128.bitselect(f64x2.mul(dx, dt), f64x2.mul(alongX, travel), drifts));
  let toY = f64x2.add(fromY, v128.bitselect(f64x2.mul(dy, dt), f64x2.mul(alongY, travel), drifts));
  const reaches = v128.and(f64x2.ge(stride, divisor), moves);
  if (v128.any_true(reaches)) {
    toX = v128.bitselect(goalX, toX, reaches);
    toY = v128.bitselect(goalY, toY, reaches);
  }
  setVector<f64>(prevX, slot, toX);
  setVector<f64>(prevY, slot, toY);
  v128.store(lengths, narrow(distance, travel));
  return narrow(alongX, alongY);
}

/** A full stride, or less if there is less `room`. */
@inline
function travelOf(slot: i32, dt: v128, room: v128): v128 {
  return f64x2.pmax(f64x2.pmin(f64x2.mul(getVector<f64>(speed, slot), dt), room), f64x2.splat(0));
}

/** Leaves the nearest whole number to the product, wrapped, in the low half of each lane. */
@inline
function wrap(value: v128, scale: v128): v128 {
  return f64x2.add(f64x2.mul(value, scale), f64x2.splat(ROUNDER));
}

/** Leaves a part of a heading in the low byte of each lane. */
@inline
function toByte(part: v128): v128 {
  return f32x4.add(f32x4.mul(part, all(HEADING)), all(ROUNDER_32));
}
