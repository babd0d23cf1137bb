import { SLOTS } from '../tuning';
import { get, set, size } from './access';
import { gridSlot, shapes as spare } from './memory';

/** Gives each of the first `count` slots of a column, of `width` bytes each, the value of the slot in `gridSlot`. */
export function rearrange(column: usize, width: i32, count: i32): void {
  if (width == 8) gather<u64>(column, count);
  else if (width == 4) gather<u32>(column, count);
  else gather<u16>(column, count);
}

function gather<T>(column: usize, count: i32): void {
  if (count == 0 || isUniform<T>(column)) return;
  let slot = 0;
  do set<T>(spare, slot, get<T>(column, get<i32>(gridSlot, slot)));
  while (++slot < count);
  memory.copy(column, spare, (<usize>count) << alignof<T>());
}

/** True if all slots hold the same, as they do in a column that the pack has no use for. Any other ends this at once. */
@inline
function isUniform<T>(column: usize): bool {
  const first = get<T>(column, 0);
  for (let slot = size(SLOTS) - 1; slot > 0; slot--) if (get<T>(column, slot) != first) return false;
  return true;
}
