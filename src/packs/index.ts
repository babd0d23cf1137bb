// One export for each of packs/*.yaml, written by scripts/build-packs.mjs.
export * from './all.generated.js';
