import { BODIES, CELL_BITS, CELL_SQUARED, CELLS, LARGE_BODIES, PAIR_BATCH, RUN_LIMIT, STRIDE } from '../tuning';
import { get, set, size } from './access';
import { cellAt, shapeRadius, shapeX, shapeY } from './grid';
import { cellStart, firsts, gridSlot, largeMarks, seconds } from './memory';
import { pushPairs } from './separate';

const IN_CELL = (1 << CELL_BITS) - 1;

/** Pushes the pairs that `separate` misses: those that overlap though their centres are a cell or more apart. */
export function separateLarge(): void {
  let pairs = 0;
  for (let word = 0, left = size(LARGE_BODIES); left > 0; word++) {
    for (let marks = get<i32>(largeMarks, word); marks; marks &= marks - 1, left--) {
      pairs = searchAround(get<i32>(gridSlot, (word << 5) + ctz(marks)), pairs);
    }
    set<i32>(largeMarks, word, 0);
  }
  pushPairs(pairs);
}

function searchAround(slot: i32, pairs: i32): i32 {
  const cells = size(CELLS);
  const stride = size(STRIDE);
  const reach = 2 * <i32>ceil(shapeRadius(slot));
  const span = (reach >> (CELL_BITS - 1)) + 2;
  if (span >= stride || span * stride >= cells) {
    return searchRun(slot, 0, size(BODIES), <i32>min(<i64>span * span * size(RUN_LIMIT), <i64>size(BODIES)), pairs);
  }
  const left = shapeX(slot) - reach;
  const top = shapeY(slot) - reach;
  const columns = (((left & IN_CELL) + 2 * reach) >> CELL_BITS) + 1;
  const rows = (((top & IN_CELL) + 2 * reach) >> CELL_BITS) + 1;
  const corner = cellAt(left, top, stride);
  const limit = (size(RUN_LIMIT) / 3) * columns;
  for (let row = 0; row < rows; row++) {
    const first = (corner + row * stride) & (cells - 1);
    const end = first + columns;
    pairs = searchRun(slot, get<i32>(cellStart, first), get<i32>(cellStart, min(end, cells)), limit, pairs);
    if (end > cells) pairs = searchRun(slot, 0, get<i32>(cellStart, end - cells), limit, pairs);
  }
  return pairs;
}

@inline
function searchRun(slot: i32, start: i32, end: i32, limit: i32, pairs: i32): i32 {
  const x = shapeX(slot);
  const y = shapeY(slot);
  const own = <f64>shapeRadius(slot);
  const first = end - start > limit ? start + (slot % (end - start - limit + 1)) : start;
  const last = min(end, first + limit);
  for (let entry = first; entry < last; entry++) {
    const other = get<i32>(gridSlot, entry);
    const dx = <f64>(x - shapeX(other));
    const dy = <f64>(y - shapeY(other));
    const squared = dx * dx + dy * dy;
    const radius = <f64>shapeRadius(other);
    // Whole numbers in place of `&&` and `||`, since no branch here could be predicted.
    const missed = <i32>(squared < (own + radius) * (own + radius)) & <i32>(squared >= <f64>CELL_SQUARED);
    const smaller = <i32>(radius < own) | (<i32>(radius == own) & <i32>(other < slot));
    set<i32>(firsts, pairs, slot << 4);
    set<i32>(seconds, pairs, other << 4);
    pairs += missed & smaller;
    if (pairs == PAIR_BATCH) {
      pushPairs(pairs);
      pairs = 0;
    }
  }
  return pairs;
}
