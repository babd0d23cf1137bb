// Numbers that both kernels read. AssemblyScript compiles this file too, so it holds plain constants only.

/** Separation measures places in whole quanta, 2^10 to a cell, in 32 bits that wrap. */
export const CELL_BITS = 10;
/** Adding this to a double leaves the nearest whole number in its low 32 bits. */
export const ROUNDER = 6755399441055744.0;
/** The same for an f32 and its low 22 bits. */
export const ROUNDER_32 = 12582912.0;
/** A way is divided by at least this to give its direction, so that one of no length gives none. */
export const SHORTEST = 1.0e-300;
/** Bodies nearer than the width of a cell are a pair, whatever their radii. */
export const CELL_SQUARED = 1 << (2 * CELL_BITS);
/** Radii are held to this many quanta, which is as far as wrapped places can tell. */
export const WIDEST = 1 << 29;
/** A ghost's radius in the grid. No sum of radii with it is above 0, so it touches nobody. */
export const GHOST_RADIUS = -2147483648.0;
/** The length of a heading, whose two parts are whole numbers of 8 bits. */
export const HEADING = 127;
/**
 * A chaser within this many of its radii of its target grows heavier as it closes in. Equal bodies would otherwise
 * lock into a ring round the target, each holding its neighbours out of reach.
 */
export const FRONT_RADII = 4.0;
/** How many times its mass doubles on the way in, as a number to add to the bits of an f32: 2^23 is one doubling. */
export const FRONT_BOOST = 67108864.0;
/** Each body's boost differs by up to this much either way, so that a ring with no nearest member still breaks. */
export const FRONT_VARIATION = 0.00390625;
/** The least and the most that `RUN_LIMIT` may be. The more the radii differ, the more small bodies fit in a cell. */
export const SHORTEST_RUN = 24;
export const LONGEST_RUN = 64;
/** Pairs are listed and pushed this many at a time, so that the list stays in the cache. */
export const PAIR_BATCH = 256;
/** A body's tally gains 1 for each body that it overlaps, or this much for one on its very spot. */
export const STACKED = 1 << 20;
/** A stacked body's way out is its row plus `TURN`, times these, wrapped to 32 bits: neighbouring rows go far apart. */
export const SCATTER_X = -1052792407;
export const SCATTER_Y = -1847521883;

/** The share of an overlap that one tick undoes. */
export const STIFFNESS = 0.5;
/** A body stops walking once its overlap with those ahead adds up to its radius over this. */
export const BRAKING = 7.0;
/** The longest stride of a body that presses on another, in radii. One touched only from behind speeds up from this. */
export const PRESSING_STRIDE = 0.125;
/** The most of its last displacement that a body takes into one that it presses on, along each axis, in radii. */
export const PRESSING_MOMENTUM = 0.25;
/** Longer strides count as this in `settle`, so that their squares fit in 32 bits. */
export const LONGEST_STRIDE = 1.0e18;
/** A blocked body turns this share of the push on it to one side, so that nothing stays dead ahead. */
export const SIDESTEP = 0.25;
/** The crowd never shifts a body by more than this many of its radii, beyond its own stride. */
export const LONGEST_PUSH = 2.0;

/**
 * A fence is a polygon of a navigation mesh, in `FENCE` doubles: the x of each of six sides' outward normals, their y,
 * how far out each side lies, its plane, and a bit for each side that is all wall.
 */
export const FENCE_SIDES = 6;
export const FENCE_PLANE = 18;
export const FENCE_WALLS = 21;
export const FENCE = 22;

// Places in `orders`, the doubles that describe a move.
export const DT = 0;
/** The share of a tick that this move lasts, at most 1. */
export const TICK_SHARE = 1;
export const LEASH = 2;
/** Bodies that end the move reaching farther than this from where they began are reported. */
export const PADDING = 3;
/** Quanta to a unit of the world. */
export const SCALE = 4;
export const MIN_X = 5;
export const MIN_Y = 6;
export const MAX_X = 7;
export const MAX_Y = 8;
/** Bodies whose heights differ by this much do not touch. It is read only with `STOREYS`. */
export const BODY_HEIGHT = 9;
export const ORDER_COUNT = 10;

// Places in `sizes`, its whole numbers. The passes write those from `BODIES` on.
export const SLOTS = 0;
/** 1 to report the bodies with no target that were in contact. */
export const LISTS_JOSTLED = 1;
/** The grid's cells, a power of two. Cell (column, row) is number `column + row × STRIDE`, wrapped. */
export const CELLS = 2;
export const STRIDE = 3;
/** Differs from move to move, so that a stacked body whose way out is barred tries another. */
export const TURN = 4;
/** The slots in the grid: those that are `LIVE`. */
export const BODIES = 5;
/** Those of them that are wider than a cell. */
export const LARGE_BODIES = 6;
/** How many slots `settle` has listed. */
export const SHORTLISTED = 7;
/** The most bodies tried in one run of cells. It bounds the cost of a stack, and is given, not written. */
export const RUN_LIMIT = 8;
/** In WebAssembly: 1 if most of the crowd chased one target in the last move. It changes no result. */
export const MOSTLY_ALIKE = 9;
/** These bits say what may keep a pair apart though it overlaps on the map. With none, no pair is looked at for it. */
export const LAYERS = 10;
export const FLIERS = 1;
export const STOREYS = 2;
export const SIZE_COUNT = 11;
