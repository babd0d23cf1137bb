// The crowd's passes in WebAssembly SIMD. Each has a twin of the same name in `../twin/`, which is the easier read.
// Hot loops are `do … while`, the only kind from which V8 hoists constants. So they run once even with no slots, over
// the tombstones that follow the last.
export { fillGrid } from './grid';
export { indexSlots } from './index-slots';
export { report } from './report';
export { separateLarge } from './large-bodies';
export { rearrange } from './rearrange';
export { separate } from './separate';
export { settle } from './settle';
export { steer } from './steer';
