// How each column that a game can read is made from the slots, or from the table of missiles.
import { EnemyFlag } from '../api/views.js';
import { FACES_HEADING, FACES_MOTION } from '../space/crowd/flags.js';
import { TIME_EPSILON } from '../state/clock.js';
import type { Missiles } from '../state/missiles.js';
import { type Recipe, SheetKind } from '../state/sheet.js';
import type { Slots } from '../state/slots.js';

const COPY = { kind: Float64Array };
/** A column that has memory only on a navigation mesh. */
function height(name: 'z' | 'prevZ'): Recipe<Pick<Slots, 'z' | 'prevZ'>> {
  return {
    kind: Float64Array,
    fill(source, into, from, to, shift) {
      if (source[name].length === 0) into.fill(0, from + shift, to + shift);
      else into.set(source[name].subarray(from, to), from + shift);
    },
  };
}

const SHARED = {
  id: COPY,
  faction: { kind: Uint16Array },
  type: { kind: Uint16Array },
  x: COPY,
  y: COPY,
  prevX: COPY,
  prevY: COPY,
  z: height('z'),
  prevZ: height('prevZ'),
  radius: COPY,
};

/** The time at which the columns that are being filled were asked for. */
export const readAt = new Float64Array(1);

/** A body faces its target or, without one, the way that it last stepped. Failing both, it has its stored heading. */
function facing(alongX: boolean): Recipe<Slots> {
  return {
    kind: Float32Array,
    fill({ x, y, prevX, prevY, target, flags, headingX, headingY }, into, from, to, shift) {
      const heading = alongX ? headingX : headingY;
      const byMotion = FACES_MOTION;
      const byEither = FACES_MOTION | FACES_HEADING;
      for (let slot = from; slot < to; slot++) {
        const foe = flags[slot] & byMotion ? -1 : target[slot];
        const focusX = foe < 0 ? x[slot] + (x[slot] - prevX[slot]) : x[foe];
        const focusY = foe < 0 ? y[slot] + (y[slot] - prevY[slot]) : y[foe];
        const still = (flags[slot] & byEither & ~byMotion) !== 0;
        // The inner loop takes all the slots that follow with the same target, and need not choose again.
        for (;;) {
          const dx = focusX - x[slot];
          const dy = focusY - y[slot];
          const squared = dx * dx + dy * dy;
          into[slot + shift] = squared > 0 && !still ? (alongX ? dx : dy) / Math.sqrt(squared) : heading[slot];
          if (foe < 0 || still || slot + 1 === to || target[slot + 1] !== foe || flags[slot + 1] & byEither) break;
          slot++;
        }
      }
    },
  };
}

export const ENEMY_SHEET = new SheetKind<Slots>({
  ...SHARED,
  faceX: facing(true),
  faceY: facing(false),
  hp: COPY,
  maxHp: COPY,
  flash: {
    kind: Float64Array,
    fill({ flashUntil }, into, from, to, shift) {
      const over = readAt[0] + TIME_EPSILON;
      for (let slot = from; slot < to; slot++)
        into[slot + shift] = flashUntil[slot] > over ? flashUntil[slot] - readAt[0] : 0;
    },
  },
  windup: { kind: Float32Array },
  affixes: { kind: Uint32Array },
  statuses: { kind: Uint32Array },
  flags: {
    kind: Uint32Array,
    fill({ shown, x, y, prevX, prevY }, into, from, to, shift) {
      const { moving } = EnemyFlag;
      for (let slot = from; slot < to; slot++) {
        into[slot + shift] = shown[slot] | (x[slot] !== prevX[slot] || y[slot] !== prevY[slot] ? moving : 0);
      }
    },
  },
  age: {
    kind: Float64Array,
    fill({ bornAt }, into, from, to, shift) {
      const now = readAt[0];
      for (let slot = from; slot < to; slot++) into[slot + shift] = now - bornAt[slot];
    },
  },
});

/** The slot columns that those recipes read, and that a command can change. */
export const CHANGEABLE =
  'x y z prevX prevY prevZ radius target flags type hp maxHp flashUntil shown windup headingX headingY faction statuses'.split(
    ' ',
  ) as (keyof Slots)[];

const MISSILE: Readonly<Record<string, Recipe<Missiles>>> = {
  ...SHARED,
  owner: COPY,
  skill: { kind: Int32Array },
  seconds: {
    kind: Float64Array,
    fill({ endsAt }, into, from, to, shift) {
      for (let at = from; at < to; at++) into[at + shift] = endsAt[at] - readAt[0];
    },
  },
};

export const MISSILE_SHEET = new SheetKind<Missiles>({ ...MISSILE, damage: COPY, velocityX: COPY, velocityY: COPY });

export const AREA_SHEET = new SheetKind<Missiles>({
  ...MISSILE,
  ...{ shape: { kind: Uint16Array }, innerRadius: COPY, angle: COPY, width: COPY, directionX: COPY, directionY: COPY },
});
