import type { KernelChoice } from '../../api/options.js';
import type { NumberArray } from '../../state/columns.js';
import { KERNEL_BINARY } from './binary.generated.js';
import { fillGrid } from './js/grid.js';
import { separateLarge } from './js/large-bodies.js';
import { rearrange } from './js/rearrange.js';
import { separate } from './js/separate.js';
import { settle } from './js/settle.js';
import { steer } from './js/steer.js';
import { type CrowdMemory, type Layout, viewMemory } from './memory.js';

/**
 * The passes that exist twice, in `assembly/` and in `js/`, with the same results to the bit.
 * An instance of WebAssembly is bound to its memory, and ignores that argument.
 */
export interface Passes {
  steer(memory: CrowdMemory): void;
  fillGrid(memory: CrowdMemory): void;
  separate(memory: CrowdMemory): void;
  separateLarge(memory: CrowdMemory): void;
  settle(memory: CrowdMemory): void;
  /** Gives each of the first `count` slots of a column what it held for the slot that `gridSlot` names. */
  rearrange(address: number, width: number, count: number, column: NumberArray, memory: CrowdMemory): void;
}

/** A block of memory and the passes that work on it. */
export interface Kernel {
  readonly name: 'wasm' | 'js';
  readonly memory: CrowdMemory;
  readonly passes: Passes;
}

const JS_PASSES: Passes = { steer, fillGrid, separate, separateLarge, settle, rearrange };

/**
 * Each instance of WebAssembly reserves some 10 GiB of address space, however little it uses. So once a program holds
 * this many, `auto` starts new crowds in JavaScript, and moves only those that grow large.
 */
const INSTANCE_ALLOWANCE = 64;
/** About a thousand slots. */
const LARGE_CROWD_BYTES = 220_000;
const PAGE_BYTES = 65536;

/** Compiled at the first need. A refusal is kept too, since each attempt may be reported as a policy violation. */
let compiled: { module: WebAssembly.Module } | { refusal: unknown } | undefined;

let instances = 0;
let collector: FinalizationRegistry<undefined> | undefined;

export function compileHex(hex: string): WebAssembly.Module {
  return new WebAssembly.Module(Uint8Array.from(hex.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16)));
}

function compiledModule(): WebAssembly.Module {
  try {
    compiled ??= { module: compileHex(KERNEL_BINARY) };
  } catch (refusal) {
    compiled = { refusal };
  }
  if ('refusal' in compiled) throw compiled.refusal;
  return compiled.module;
}

function createWasmKernel(layout: Layout): Kernel {
  const module = compiledModule();
  const pages = Math.ceil(layout.bytes / PAGE_BYTES);
  // It never grows: that would empty the views on it, and slow every typed array in the program.
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(module, { env: { memory }, memory: layout.addresses });
  collector ??= new FinalizationRegistry(() => instances--);
  collector.register(memory, undefined);
  instances++;
  return { name: 'wasm', memory: viewMemory(memory.buffer, layout, memory), passes: exports as unknown as Passes };
}

/** Makes a kernel with empty memory, perhaps to take over from a `previous` one that was outgrown. */
export function createKernel(choice: KernelChoice, layout: Layout, previous?: Kernel): Kernel {
  const affordable = instances < INSTANCE_ALLOWANCE || layout.bytes >= LARGE_CROWD_BYTES || previous?.name === 'wasm';
  if (choice === 'wasm' || (choice === 'auto' && affordable)) {
    try {
      return createWasmKernel(layout);
    } catch (cause) {
      if (choice === 'wasm') {
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new Error(
          `kernel 'wasm' needs WebAssembly with SIMD, which cannot run here (${reason}). Use kernel 'auto' or 'js': the results are the same.`,
          { cause },
        );
      }
    }
  }
  return { name: 'js', memory: viewMemory(new ArrayBuffer(layout.bytes), layout), passes: JS_PASSES };
}
