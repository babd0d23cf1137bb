// The address of each array, imported by name. `state/slots.ts` and `../memory.ts` say what they hold.

export declare const x: usize;
export declare const y: usize;
export declare const prevX: usize;
export declare const prevY: usize;
export declare const aimX: usize;
export declare const aimY: usize;
export declare const speed: usize;
export declare const stopAt: usize;
export declare const radius: usize;
export declare const mass: usize;
export declare const lastX: usize;
export declare const lastY: usize;
export declare const watch: usize;
export declare const target: usize;
export declare const flags: usize;
export declare const row: usize;
export declare const z: usize;

export declare const orders: usize;
export declare const sizes: usize;
export declare const shortlist: usize;
export const shapes: usize = 0;
export declare const sums: usize;
export declare const cellStart: usize;
export declare const gridPlace: usize;
export declare const gridSlot: usize;
export declare const largeMarks: usize;
export declare const firsts: usize;
export declare const seconds: usize;
export declare const packings: usize;
export declare const gridSize: usize;
