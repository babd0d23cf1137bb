import { SLOTS } from '../tuning';
import { get, set, size } from './access';
import {
  aimX,
  aimY,
  flags,
  gridSlot,
  lastX,
  lastY,
  mass,
  prevX,
  prevY,
  radius,
  row,
  shapes as spare,
  speed,
  stopAt,
  target,
  watch,
  x,
  y,
} from './memory';

/** Gives each of the first `count` slots the contents of the slot that `gridSlot` names for it. */
export function rearrange(count: i32): void {
  gather<u64>(x, count);
  gather<u64>(y, count);
  gather<u64>(prevX, count);
  gather<u64>(prevY, count);
  gather<u64>(aimX, count);
  gather<u64>(aimY, count);
  gather<u64>(speed, count);
  gather<u64>(stopAt, count);
  gather<u32>(radius, count);
  gather<u32>(mass, count);
  gather<u32>(lastX, count);
  gather<u32>(lastY, count);
  gather<u32>(watch, count);
  gather<u32>(target, count);
  gather<u32>(flags, count);
  gather<u32>(row, count);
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
