import { expected, type Report } from '../content/problems.js';
import type { Field } from '../sim/pack/field.js';
import { AGENT } from '../sim/pack/fields/level.js';
import { LIMITS } from '../sim/pack/limits.js';

/** How to read a level, and for whom to build its mesh. */
export interface LevelOptions {
  /** In the pack's units, after `scale`. */
  readonly agent?: {
    readonly radius?: number;
    readonly height?: number;
    readonly climb?: number;
    readonly slope?: number;
  };
  /** The axis that points up in the file. Default `y`. */
  readonly up?: 'y' | 'z';
  /** A factor on all the file's axes, or on each of its own x, y and z. A negative one mirrors. */
  readonly scale?: number | readonly [number, number, number];
  /** True if the triangles are a navigation mesh already. */
  readonly baked?: boolean;
  /** The side of the squares in which the level is sampled. Default: half the agent's radius, or less on low steps. */
  readonly cell?: number;
}

export const tooManyTriangles = (count: number): string =>
  `has at least ${count} triangles; the limit is ${LIMITS.levelTriangles}. Export the level's collision shapes alone`;

const FACTOR = { type: 'number', not: { const: 0 } };

function readScale(value: unknown, report: Report): unknown {
  const factors = Array.isArray(value) ? value : [value, value, value];
  const valid = factors.length === 3 && factors.every((factor) => Number.isFinite(factor) && factor !== 0);
  return valid ? value : report(expected('a number or three numbers, none of them 0', value));
}

export const levelOptionFields = {
  /** Levels: the body to build the navigation mesh for, in the pack's units. */
  agent: { type: 'block', partial: true, fields: AGENT.fields as typeof AGENT.fields },
  /** Levels: the axis that points up in the file. Without it, y. */
  up: { type: 'choice', of: ['y', 'z'] },
  /** Levels: a factor on all the file's axes, or on each of its own x, y and z. A negative one mirrors. */
  scale: {
    type: 'custom',
    schema: { anyOf: [FACTOR, { type: 'array', items: FACTOR, minItems: 3, maxItems: 3 }] },
    read: readScale,
  },
  /** Levels: take the file as a navigation mesh that an engine has exported. */
  baked: { type: 'flag' },
} as const satisfies Record<Exclude<keyof LevelOptions, 'cell'>, Field>;
