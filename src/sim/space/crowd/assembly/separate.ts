import { FLIES, PHASES } from '../flags';
import { BODY_HEIGHT, FLIERS, LAYERS, STOREYS } from '../tuning';
import { BODIES, CELL_BITS, CELL_SQUARED, CELLS, HEADING, PAIR_BATCH, RUN_LIMIT, SLOTS, STACKED, STRIDE } from '../tuning';
import { evenLanes, get, getPair, getVector, oddLanes, order, set, setVector, size } from './access';
import { cellAt, shapeRadius, shapeX, shapeY } from './grid';
import { cellStart, firsts, flags, gridPlace, gridSize, gridSlot, orders, packings, seconds, sums, z } from './memory';

// Runs once, as an instance starts.
for (let lanes = 0; lanes < 16; lanes++) {
  for (let lane = 0, packed = 0; lane < 4; lane++) {
    if (lanes & (1 << lane)) set<i32>(packings, 4 * lanes + packed++, 0x03020100 + 0x04040404 * lane);
  }
}

/** Finds the pairs of bodies less than a cell apart, and pushes them, a batch at a time. */
export function separate(): void {
  memory.fill(sums, 0, size(SLOTS) << 4);
  const bodies = size(BODIES);
  const lastCell = size(CELLS) - 1;
  const stride = size(STRIDE);
  const limit = size(RUN_LIMIT);
  const nearness = i32x4.splat(CELL_SQUARED);
  let entry = 0;
  let blindFrom = 4;
  while (entry < bodies) {
    let pairs = 0;
    const firstEntry = entry;
    do {
      const slot = get<i32>(gridSlot, entry);
      const cell = cellAt(shapeX(slot), shapeY(slot), stride) & lastCell;
      const beyond = (cell + stride - 1) & lastCell;
      const place = i32x4.splat(get<i32>(gridPlace, entry));
      const slots = i32x4.splat(slot << 4);
      let beside = get<i32>(cellStart, cell + 2) - entry - 1;
      let start = get<i32>(cellStart, beyond);
      let length = get<i32>(cellStart, beyond + 3) - start;
      // Runs seldom hold more than a vector or two, and trying those blindly is cheaper than a missed branch.
      if (<u32>(beside | (length >> 1)) < 4) {
        pairs = listNear(place, slots, nearness, entry + 1, (1 << beside) - 1, pairs);
        const lanes = (1 << length) - 1;
        pairs = listNear(place, slots, nearness, start, lanes, pairs);
        if (length > blindFrom) pairs = listNear(place, slots, nearness, start + 4, lanes >> 4, pairs);
      } else {
        if (length > limit) start += entry % (length - limit + 1);
        const own = f32x4.splat(shapeRadius(slot) + 1);
        pairs = listRun(place, own, slots, entry + 1, min(beside, limit), pairs);
        pairs = listRun(place, own, slots, start, min(length, limit), pairs);
      }
    } while (++entry < bodies && pairs < PAIR_BATCH);
    // Where the crowd is dense, runs of over four are too common to be predicted, so every run is taken for one.
    blindFrom = pairs > 2 * (entry - firstEntry) ? -1 : 4;
    pushPairs(pairs);
  }
}

/** Long runs come of bodies that are small for their cells, so here the radii rule out the pairs that cannot touch. */
@inline
function listRun(place: v128, own: v128, slots: v128, start: i32, length: i32, pairs: i32): i32 {
  do {
    const reach = f32x4.pmin(f32x4.add(own, getVector<f32>(gridSize, start)), f32x4.splat(<f32>(1 << CELL_BITS)));
    const offsets = i16x8.sub(place, getVector<i32>(gridPlace, start));
    const near = f32x4.lt(f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(offsets, offsets)), f32x4.mul(reach, reach));
    const inRun = i32x4.gt_s(i32x4.splat(length), i32x4(0, 1, 2, 3));
    pairs = list(slots, start, i32x4.bitmask(v128.and(near, inRun)), pairs);
    start += 4;
  } while ((length -= 4) > 0);
  return pairs;
}

/** Lists those of four entries that are near, among the `lanes` given as bits. Returns the new number of pairs. */
@inline
function listNear(place: v128, slots: v128, nearness: v128, start: i32, lanes: i32, pairs: i32): i32 {
  const offsets = i16x8.sub(place, getVector<i32>(gridPlace, start));
  return list(slots, start, i32x4.bitmask(i32x4.sub(i32x4.dot_i16x8_s(offsets, offsets), nearness)) & lanes, pairs);
}

@inline
function list(slots: v128, start: i32, near: i32, pairs: i32): i32 {
  setVector<i32>(firsts, pairs, slots);
  setVector<i32>(seconds, pairs, i8x16.swizzle(i32x4.shl(getVector<i32>(gridSlot, start), 4), get<v128>(packings, near)));
  return pairs + popcnt(near);
}

/** Makes up the last four pairs with the slot past the end, which nothing reads. */
@inline
function padPairs(pairs: i32): void {
  setVector<i32>(firsts, pairs, i32x4.splat(size(SLOTS) << 4));
  setVector<i32>(seconds, pairs, i32x4.splat(size(SLOTS) << 4));
}

/** A bit for each of two listed pairs whose bodies are less than `height` apart in height. */
@inline
function areLevel(pair: i32, height: v128): i32 {
  const a = getPair(z, get<i32>(firsts, pair) >> 4, get<i32>(firsts, pair + 1) >> 4);
  const b = getPair(z, get<i32>(seconds, pair) >> 4, get<i32>(seconds, pair + 1) >> 4);
  return i64x2.bitmask(f64x2.lt(f64x2.abs(f64x2.sub(a, b)), height));
}

/** Keeps the listed pairs whose bodies are on one layer, four at a time, and returns how many those are. */
function keepLevelPairs(pairs: i32): i32 {
  const layers = size(LAYERS);
  const height = order(BODY_HEIGHT);
  let kept = 0;
  padPairs(pairs);
  for (let pair = 0; pair < pairs; pair += 4) {
    let meet = layers & STOREYS ? areLevel(pair, height) | (areLevel(pair + 2, height) << 2) : 15;
    for (let lane = 0; layers & FLIERS && lane < 4; lane++) {
      const a = get<i32>(flags, get<i32>(firsts, pair + lane) >> 4);
      const b = get<i32>(flags, get<i32>(seconds, pair + lane) >> 4);
      meet &= ~(<i32>((((a ^ b) & FLIES) | ((a | b) & PHASES)) != 0) << lane);
    }
    const packing = get<v128>(packings, meet);
    setVector<i32>(firsts, kept, i8x16.swizzle(getVector<i32>(firsts, pair), packing));
    setVector<i32>(seconds, kept, i8x16.swizzle(getVector<i32>(seconds, pair), packing));
    kept += popcnt(meet);
  }
  return kept;
}

/**
 * Adds what each listed pair does to both its bodies, four pairs at a time. The lists hold slots times 16, which is
 * the address of a shape, since `shapes` starts at 0.
 */
export function pushPairs(pairs: i32): void {
  if (size(LAYERS)) pairs = keepLevelPairs(pairs);
  padPairs(pairs);
  const zero = f32x4.splat(0);
  let pair = 0;
  do {
    const a = firsts + (pair << 2);
    const b = seconds + (pair << 2);
    const a0 = load<i32>(a, 0), a1 = load<i32>(a, 4), a2 = load<i32>(a, 8), a3 = load<i32>(a, 12);
    const b0 = load<i32>(b, 0), b1 = load<i32>(b, 4), b2 = load<i32>(b, 8), b3 = load<i32>(b, 12);
    // Lanes of x and radius, or of y and heading, for two bodies each.
    const aEven = evenLanes(v128.load(a0), v128.load(a1));
    const aOdd = oddLanes(v128.load(a0), v128.load(a1));
    const aLaterEven = evenLanes(v128.load(a2), v128.load(a3));
    const aLaterOdd = oddLanes(v128.load(a2), v128.load(a3));
    const bEven = evenLanes(v128.load(b0), v128.load(b1));
    const bOdd = oddLanes(v128.load(b0), v128.load(b1));
    const bLaterEven = evenLanes(v128.load(b2), v128.load(b3));
    const bLaterOdd = oddLanes(v128.load(b2), v128.load(b3));

    const dx = f32x4.convert_i32x4_s(i32x4.sub(evenLanes(aEven, aLaterEven), evenLanes(bEven, bLaterEven)));
    const dy = f32x4.convert_i32x4_s(i32x4.sub(evenLanes(aOdd, aLaterOdd), evenLanes(bOdd, bLaterOdd)));
    const distance = f32x4.sqrt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)));
    const reach = f32x4.add(oddLanes(aEven, aLaterEven), oddLanes(bEven, bLaterEven));
    const overlaps = f32x4.lt(distance, reach);
    const apart = f32x4.ne(distance, zero);
    const tally = v128.and(overlaps, v128.bitselect(f32x4.splat(1), f32x4.splat(<f32>STACKED), apart));

    const depth = v128.and(f32x4.div(f32x4.sub(reach, distance), distance), v128.and(overlaps, apart));
    let overlapX = f32x4.mul(dx, depth);
    let overlapY = f32x4.mul(dy, depth);
    const aWord = oddLanes(aOdd, aLaterOdd);
    const bWord = oddLanes(bOdd, bLaterOdd);
    let aAhead = f32x4.pmax(f32x4.sub(zero, along(aWord, overlapX, overlapY)), zero);
    let bAhead = f32x4.pmax(along(bWord, overlapX, overlapY), zero);
    if (i32x4.bitmask(v128.or(aWord, bWord))) {
      const undo = f32x4.splat(<f32>(1.0 / <f64>(HEADING * HEADING)));
      const aPasses = v128.and(f32x4.mul(aAhead, undo), i32x4.shr_s(bWord, 31));
      const bPasses = v128.and(f32x4.mul(bAhead, undo), i32x4.shr_s(aWord, 31));
      overlapX = f32x4.add(overlapX, f32x4.sub(f32x4.mul(headingX(aWord), aPasses), f32x4.mul(headingX(bWord), bPasses)));
      overlapY = f32x4.add(overlapY, f32x4.sub(f32x4.mul(headingY(aWord), aPasses), f32x4.mul(headingY(bWord), bPasses)));
      const passing = i32x4.shr_s(v128.or(aWord, bWord), 31);
      aAhead = v128.andnot(aAhead, passing);
      bAhead = v128.andnot(bAhead, passing);
    }
    const bMass = massOf(bWord);
    const yields = f32x4.div(bMass, f32x4.add(massOf(aWord), bMass));
    const pushX = f32x4.mul(overlapX, yields);
    const pushY = f32x4.mul(overlapY, yields);
    const twice = f32x4.add(yields, yields);
    aAhead = f32x4.mul(aAhead, f32x4.pmin(f32x4.splat(1), twice));
    bAhead = f32x4.mul(bAhead, f32x4.pmin(f32x4.splat(1), f32x4.sub(f32x4.splat(2), twice)));

    // Sums of f32 depend on their order, so they are added in the order of the JavaScript kernel: pair by pair.
    const backX = f32x4.sub(pushX, overlapX);
    const backY = f32x4.sub(pushY, overlapY);
    addToSum(a0, evenLanes(evenLanes(pushX, pushY), evenLanes(aAhead, tally)));
    addToSum(b0, evenLanes(evenLanes(backX, backY), evenLanes(bAhead, tally)));
    addToSum(a1, evenLanes(oddLanes(pushX, pushY), oddLanes(aAhead, tally)));
    addToSum(b1, evenLanes(oddLanes(backX, backY), oddLanes(bAhead, tally)));
    addToSum(a2, oddLanes(evenLanes(pushX, pushY), evenLanes(aAhead, tally)));
    addToSum(b2, oddLanes(evenLanes(backX, backY), evenLanes(bAhead, tally)));
    addToSum(a3, oddLanes(oddLanes(pushX, pushY), oddLanes(aAhead, tally)));
    addToSum(b3, oddLanes(oddLanes(backX, backY), oddLanes(bAhead, tally)));
  } while ((pair += 4) < pairs);
}

@inline
function headingX(words: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(words, 24), 24));
}

@inline
function headingY(words: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(words, 16), 24));
}

@inline
function massOf(words: v128): v128 {
  return v128.and(words, i32x4.splat(0x7fff0000));
}

@inline
function along(words: v128, x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(headingX(words), x), f32x4.mul(headingY(words), y));
}

@inline
function addToSum(offset: i32, value: v128): void {
  v128.store(sums + offset, f32x4.add(v128.load(sums + offset), value));
}
