import { GHOST, LEASHED, LIVE, MODE_MASK, NEAREST, TOUCHES, WALK } from '../slots';
import {
  ARRIVED,
  FAR,
  IN_RANGE,
  LEASH_SQUARED,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  PLAYER_RADIUS,
  PLAYERS,
  SLOTS,
  TOUCH_MARGIN,
  TOUCHING,
} from '../tuning';
import {
  firstLanes,
  flagsAre,
  get,
  getFloatCouple,
  getVector,
  getWholeCouple,
  isPlayer,
  order,
  placeOf,
  secondLanes,
  set,
  size,
  squared,
} from './access';
import { aimX, aimY, flags, prevX, prevY, radius, row, sizes, stopAt, sums, target, watch, x, y } from './memory';

/** Lists the rows that the rules must look at after a move. */
export function report(): void {
  const slots = size(SLOTS);
  const playerCount = size(PLAYERS);
  const leashSquared = order(LEASH_SQUARED);
  const leashHolds = f64x2.lt(leashSquared, f64x2.splat(Infinity));
  const playerRadius = order(PLAYER_RADIUS);
  const farRows = sums;
  const touchingRows = sums + 4 * slots;
  const arrivedRows = sums + 8 * slots;
  const inRangeRows = sums + 12 * slots;
  let far = 0;
  let touching = 0;
  let arrived = 0;
  let inRange = 0;
  let slot = 0;
  do {
    const bits = getWholeCouple(flags, slot);
    const atX = getVector<f64>(x, slot);
    const atY = getVector<f64>(y, slot);
    const fromX = getVector<f64>(prevX, slot);
    const fromY = getVector<f64>(prevY, slot);
    const hunts = isPlayer(getVector<i32>(target, slot), playerCount);
    const first = placeOf(get<i32>(target, slot), playerCount);
    const second = placeOf(get<i32>(target, slot + 1), playerCount);
    const playerX = firstLanes(first, second);
    const playerY = secondLanes(first, second);

    const gap = squared(f64x2.sub(playerX, atX), f64x2.sub(playerY, atY));
    const beyond = f64x2.gt(gap, leashSquared);
    const isFar = v128.and(v128.bitselect(beyond, leashHolds, hunts), flagsAre(bits, LIVE | LEASHED, LIVE | LEASHED));
    far = append(farRows, far, slot, isFar);

    const range = getFloatCouple(watch, slot);
    inRange = append(inRangeRows, inRange, slot, v128.and(f64x2.lt(gap, f64x2.mul(range, range)), v128.and(hunts, flagsAre(bits, LIVE, LIVE))));

    const moved = f64x2.add(f64x2.abs(f64x2.sub(atX, fromX)), f64x2.abs(f64x2.sub(atY, fromY)));
    const radii = f64x2.add(getFloatCouple(radius, slot), playerRadius);
    const reach = f64x2.mul(f64x2.add(radii, moved), f64x2.splat(TOUCH_MARGIN));
    const within = f64x2.le(squared(f64x2.sub(playerX, fromX), f64x2.sub(playerY, fromY)), f64x2.mul(reach, reach));
    const mayTouch = v128.or(v128.and(within, hunts), flagsAre(bits, NEAREST, 0));
    touching = append(touchingRows, touching, slot, v128.and(mayTouch, flagsAre(bits, LIVE | TOUCHES, LIVE | TOUCHES)));

    const walks = flagsAre(bits, LIVE | MODE_MASK, LIVE | WALK);
    const ghosts = flagsAre(bits, LIVE | GHOST, LIVE | GHOST);
    if (v128.any_true(v128.or(walks, ghosts))) {
      const ends = v128.or(v128.and(walks, isAtGoal(slot, atX, atY)), v128.and(ghosts, isOutside(atX, atY)));
      arrived = append(arrivedRows, arrived, slot, ends);
    }
  } while ((slot += 2) < slots);
  set<i32>(sizes, FAR, far);
  set<i32>(sizes, TOUCHING, touching);
  set<i32>(sizes, ARRIVED, arrived);
  set<i32>(sizes, IN_RANGE, inRange);
}

@inline
function isAtGoal(slot: i32, atX: v128, atY: v128): v128 {
  const dx = f64x2.sub(getVector<f64>(aimX, slot), atX);
  const dy = f64x2.sub(getVector<f64>(aimY, slot), atY);
  return f64x2.le(f64x2.sqrt(squared(dx, dy)), getVector<f64>(stopAt, slot));
}

@inline
function isOutside(atX: v128, atY: v128): v128 {
  const beside = v128.or(f64x2.lt(atX, order(MIN_X)), f64x2.gt(atX, order(MAX_X)));
  return v128.or(beside, v128.or(f64x2.lt(atY, order(MIN_Y)), f64x2.gt(atY, order(MAX_Y))));
}

/** Adds to a list the rows of a couple's chosen lanes, and returns its new length. */
@inline
function append(list: usize, length: i32, slot: i32, chosen: v128): i32 {
  const lanes = i64x2.bitmask(chosen);
  if (lanes) {
    if (lanes & 1) set<i32>(list, length++, get<i32>(row, slot));
    if (lanes & 2) set<i32>(list, length++, get<i32>(row, slot + 1));
  }
  return length;
}
