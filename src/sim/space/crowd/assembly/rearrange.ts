import { get, set } from './access';
import {
  aimX,
  aimY,
  flags,
  gridSlot,
  lastX,
  lastY,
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
  gather<u64>(x, y, count);
  gather<u64>(prevX, prevY, count);
  gather<u64>(aimX, aimY, count);
  gather<u64>(speed, stopAt, count);
  gather<u32>(lastX, lastY, count);
  gather<u32>(radius, target, count);
  gather<u32>(flags, row, count);
  gather<u32>(watch, watch, count);
}

/** Two columns at a time, since `spare` has room for that. */
function gather<T>(first: usize, second: usize, count: i32): void {
  const bytes = (<usize>count) << alignof<T>();
  for (let slot = 0; slot < count; slot++) {
    const source = get<i32>(gridSlot, slot);
    set<T>(spare, slot, get<T>(first, source));
    set<T>(spare + bytes, slot, get<T>(second, source));
  }
  memory.copy(first, spare, bytes);
  memory.copy(second, spare + bytes, bytes);
}
