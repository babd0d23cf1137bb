// `followPlanes` of `../../mesh/fences.ts`, which is easier to read there. It is a module of its own, so that a game
// with no mesh does not ship it. Its arguments, but for `count`, are addresses in the crowd's memory.
import { FLIES, GHOST, LIVE, PHASES } from '../flags';
import { FENCE, FENCE_PLANE, FENCE_SIDES } from '../tuning';

@inline
function isBeyond(fence: usize, side: i32, x: v128, y: v128): v128 {
  const at = fence + (side << 3);
  const out = f64x2.add(f64x2.mul(v128.load(at), x), f64x2.mul(v128.load(at, 8 * FENCE_SIDES), y));
  return f64x2.gt(out, v128.load(at, 16 * FENCE_SIDES));
}

export function followPlanes(fences: usize, x: usize, y: usize, z: usize, flags: usize, polygon: usize, rest: usize, count: i32): i32 {
  let listed = 0;
  for (let slot = 0; slot < count; slot++) {
    const fence = fences + (load<i32>(polygon + (slot << 2)) + 1) * (8 * FENCE);
    const atX = v128.load64_splat(x + (slot << 3));
    const atY = v128.load64_splat(y + (slot << 3));
    const beyond = v128.or(v128.or(isBeyond(fence, 0, atX, atY), isBeyond(fence, 2, atX, atY)), isBeyond(fence, 4, atX, atY));
    const outside = i64x2.bitmask(beyond) | ((load<i32>(flags + (slot << 2)) & (LIVE | GHOST | FLIES | PHASES)) ^ LIVE);
    const plane = fence + 8 * FENCE_PLANE;
    const height = load<f64>(plane) * f64x2.extract_lane(atX, 0) + load<f64>(plane, 8) * f64x2.extract_lane(atY, 0) + load<f64>(plane, 16);
    // Nothing predicts which bodies are outside, so both outcomes are written with no branch.
    store<i64>(z + (slot << 3), select(load<i64>(z + (slot << 3)), reinterpret<i64>(height), outside));
    store<i32>(rest + (listed << 2), slot);
    listed += <i32>(outside != 0);
  }
  return listed;
}
