import { type CrowdMemory, type Layout, viewMemory } from './memory.js';
import { fillGrid } from './twin/grid.js';
import { report } from './twin/report.js';
import { separate } from './twin/separate.js';
import { settle } from './twin/settle.js';
import { steer } from './twin/steer.js';

export type KernelChoice = 'auto' | 'wasm' | 'js';

/** The passes that exist twice, in `assembly/` and in `twin/`, with the same results to the bit. */
export interface Passes {
  steer(memory: CrowdMemory): void;
  fillGrid(memory: CrowdMemory): void;
  separate(memory: CrowdMemory): void;
  settle(memory: CrowdMemory): void;
  report(memory: CrowdMemory): void;
}

/** A block of memory and the passes that work on it. */
export interface Kernel {
  readonly name: 'wasm' | 'js';
  readonly memory: CrowdMemory;
  readonly passes: Passes;
}

const TWIN: Passes = { steer, fillGrid, separate, settle, report };

export function createKernel(_choice: KernelChoice, layout: Layout): Kernel {
  return { name: 'js', memory: viewMemory(new ArrayBuffer(layout.bytes), layout), passes: TWIN };
}
