// The crowd's passes in WebAssembly SIMD. Each is also in `../js/`, under the same name, and is easier to read there.
// Hot loops are `do … while`, the only kind from which V8 hoists constants. So they run once even with no slots, over
// the tombstones that follow the last.
export { fillGrid } from './grid';
export { separateLarge } from './large-bodies';
export { rearrange } from './rearrange';
export { separate } from './separate';
export { settle } from './settle';
export { steer } from './steer';
