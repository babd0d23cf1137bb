// Reading and writing the arrays. A "couple" is two neighbouring slots, one in each 64-bit lane of a vector.
import { orders, sizes } from './memory';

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

@inline
export function all(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

/** Two couples of f64, as four f32. */
@inline
export function narrow(first: v128, second: v128): v128 {
  return firstLanes(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second));
}

/** A mask of the four lanes that have this one bit. */
@inline
export function hasBits(bits: v128, bit: i32): v128 {
  return i32x4.shr_s(i32x4.shl(bits, clz(bit)), 31);
}

/** The first two lanes of a mask of four, and the last two, as masks for a couple. */
@inline
export function low(mask: v128): v128 {
  return v128.shuffle<i32>(mask, mask, 0, 0, 1, 1);
}

@inline
export function high(mask: v128): v128 {
  return v128.shuffle<i32>(mask, mask, 2, 2, 3, 3);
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

/** Two slots of a column of f64, from anywhere in it. */
@inline
export function getPair(array: usize, first: i32, second: i32): v128 {
  return v128.load64_lane(array + (second << 3), v128.load64_zero(array + (first << 3)), 1);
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
