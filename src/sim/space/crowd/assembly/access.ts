// Reading and writing the arrays. A "couple" is two neighbouring slots, one in each 64-bit lane of a vector.
import { orders, players, sizes } from './memory';

@inline
export function get<T>(array: usize, index: i32): T {
  return load<T>(array + ((<usize>index) << alignof<T>()));
}

@inline
export function set<T>(array: usize, index: i32, value: T): void {
  store<T>(array + ((<usize>index) << alignof<T>()), value);
}

/** The vector that starts at an element of an array of T. */
@inline
export function getVector<T>(array: usize, index: i32): v128 {
  return v128.load(array + ((<usize>index) << alignof<T>()));
}

@inline
export function setVector<T>(array: usize, index: i32, value: v128): void {
  v128.store(array + ((<usize>index) << alignof<T>()), value);
}

/** A couple from a column of f32, as f64. */
@inline
export function getFloatCouple(array: usize, slot: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(array + ((<usize>slot) << 2)));
}

/** A couple from a column of i32, as i64. */
@inline
export function getWholeCouple(array: usize, slot: i32): v128 {
  return v128.load32x2_s(array + ((<usize>slot) << 2));
}

/** A mask of the lanes whose flags, under `mask`, are `value`. */
@inline
export function flagsAre(bits: v128, mask: i32, value: i32): v128 {
  return i64x2.eq(v128.and(bits, i64x2.splat(mask)), i64x2.splat(value));
}

@inline
export function size(index: i32): i32 {
  return get<i32>(sizes, index);
}

/** One of the move's orders, in both lanes. */
@inline
export function order(index: i32): v128 {
  return f64x2.splat(get<f64>(orders, index));
}

/** The x and y of a player, or of the first if there is no such player. */
@inline
export function placeOf(player: i32, playerCount: i32): v128 {
  return get<v128>(players, select<i32>(player, 0, <u32>player < <u32>playerCount));
}

/** A mask of the lanes that name a player. */
@inline
export function isPlayer(targets: v128, playerCount: i32): v128 {
  return i32x4.lt_u(v128.shuffle<i32>(targets, targets, 0, 0, 1, 1), i32x4.splat(playerCount));
}

@inline
export function firstLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

@inline
export function secondLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** Lanes 0 and 2 of four, from each vector in turn. Two rounds of these and `oddLanes` transpose four vectors. */
@inline
export function evenLanes(a: v128, b: v128): v128 {
  return v128.shuffle<i32>(a, b, 0, 2, 4, 6);
}

@inline
export function oddLanes(a: v128, b: v128): v128 {
  return v128.shuffle<i32>(a, b, 1, 3, 5, 7);
}

@inline
export function squared(dx: v128, dy: v128): v128 {
  return f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
}

@inline
export function clamp(value: v128, low: v128, high: v128): v128 {
  return f64x2.pmin(f64x2.pmax(value, low), high);
}
