// Numbers that both kernels read. AssemblyScript compiles this file too, so it holds plain constants only.

/** Separation measures places in whole quanta, 2^10 to a cell, in 32 bits that wrap. */
export const CELL_BITS = 10;
/** Adding this to a double leaves the nearest whole number in its low 32 bits. */
export const ROUNDER = 6755399441055744.0;
/** Each pair's push is cut to a whole number of these parts of a quantum, so sums are exact in any order. */
export const PARTS = 32;
/** The grid's radius for a large body: nothing can overlap it, which leaves its pairs to `separateLarge`. */
export const LARGE = -1048576;
/** The most bodies tried in one run of three cells. It bounds the cost of a stack. */
export const RUN_LIMIT = 24;
/** A body's tally gains 1 for each body that it overlaps, and this much more for each on its very spot. */
export const STACKED = 1024;
/** The tally of a body that overlaps only itself. */
export const ALONE = STACKED + 1;

/** The share of an overlap that one tick undoes. */
export const STIFFNESS = 0.5;
/** A body stops walking once its overlap with those ahead adds up to its radius over this. */
export const BRAKING = 6.0;
/** The longest stride of a body that presses on another, in radii. */
export const PRESSING_STRIDE = 0.25;
/** The longest push in a tick along each axis, in radii. */
export const PUSH_LIMIT = 1.0;
/** A blocked body turns this share of the push on it to one side, so that nothing stays dead ahead. */
export const SIDESTEP = 0.25;
/** Widens the contact test by more than rounding a radius to 32 bits can take away. */
export const TOUCH_MARGIN = 1.000001;

// Places in `orders`, the doubles that describe a move.
export const DT = 0;
/** The share of a tick that this move lasts, at most 1. */
export const TICK_SHARE = 1;
export const LEASH_SQUARED = 2;
export const PLAYER_RADIUS = 3;
/** Quanta to a unit of the world. */
export const SCALE = 4;
export const MIN_X = 5;
export const MIN_Y = 6;
export const MAX_X = 7;
export const MAX_Y = 8;
export const ORDER_COUNT = 9;

// Places in `sizes`, its whole numbers. The passes write those from `BODIES` on.
export const SLOTS = 0;
export const PLAYERS = 1;
/** The grid's cells, a power of two. Cell (column, row) is number `column + row × STRIDE`, wrapped. */
export const CELLS = 2;
export const STRIDE = 3;
/** The slots in the grid: the living that are not ghosts. */
export const BODIES = 4;
export const LARGE_BODIES = 5;
export const FAR = 6;
export const TOUCHING = 7;
export const ARRIVED = 8;
export const SIZE_COUNT = 9;
