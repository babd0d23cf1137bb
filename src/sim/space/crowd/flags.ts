// The bits of a slot's `flags`. AssemblyScript compiles this file too, so it holds plain constants only.
// A slot with no bits set is a tombstone: it takes no part in anything, and goes at the next sort.

/** The low bits say how a body wants to move. */
export const MODE_MASK = 3;
export const STAND = 0;
/** Straight at its `target`, never nearer than `stopAt`. It stands if there is none. */
export const CHASE = 1;
/** Straight to the point `aim`, never past it. */
export const WALK = 2;
/** At the velocity `aim`. */
export const DRIFT = 3;

/** It is a member of the crowd: the kernel moves it, and queries find it. */
export const LIVE = 1 << 2;
/** It pushes others, but the crowd neither pushes nor brakes it: turrets, dashes, the run home. */
export const UNYIELDING = 1 << 3;
/** It passes through crowds, bounds and walls. */
export const GHOST = 1 << 4;
/** Report it when it is beyond the leash from its target. */
export const LEASHED = 1 << 5;
/** It is no member of the crowd, but can be a target. The game moves it. */
export const PLAYER = 1 << 10;

/** It crowds only with others that fly. */
export const FLIES = 1 << 15;
/** It crowds with nobody, and only the bounds hold it. */
export const PHASES = 1 << 16;

// The kernel carries the remaining bits without reading them.

/** It hurts whoever it touches. */
export const TOUCHES = 1 << 6;
/** Its target is always the nearest foe. */
export const NEAREST = 1 << 7;
/** It is after its target, so its course is worked out again before each move. */
export const PURSUING = 1 << 8;
/** While pursuing, it circles at a distance. */
export const ORBITS = 1 << 9;
/** A custom behaviour steers it in this step, and statuses have changed its pace. */
export const STEERED = 1 << 13;
export const PACED = 1 << 14;
/** It faces the way that it moves, or its stored heading, where others face their targets. */
export const FACES_MOTION = 1 << 11;
export const FACES_HEADING = 1 << 12;
/** On a navigation mesh: it has gone past the corner that it aims at, and should look for the next. */
export const PAST_CORNER = 1 << 17;
