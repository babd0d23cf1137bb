// The crowd's passes in WebAssembly SIMD. Each has a twin of the same name in `../twin/`, which is the easier read.
export { fillGrid } from './grid';
export { report } from './report';
export { rearrange } from './rearrange';
export { pushPairs, separate } from './separate';
export { settle } from './settle';
export { steer } from './steer';
