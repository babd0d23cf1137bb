import type { Range } from './values.js';

/**
 * The schema of the abilities. Their types, their validation, their defaults and the editors' schema all follow from
 * it. A field with no `default` is required, unless it is `optional`.
 */
export const ABILITY_FIELDS = {
  /** A sudden jump. Needs `distance`. */
  blink: { distance: { unit: 'length' } },
  /** A fan of projectiles. Needs `speed` and `damage`. */
  shot: {
    count: { unit: 'volley', default: 1 },
    /** Radians between neighbouring shots. */
    spread: { unit: 'amount', default: 0 },
    speed: { unit: 'length' },
    damage: { unit: 'amount' },
    radius: { unit: 'size', default: 0.5 },
    lifetime: { unit: 'period', default: 5 },
  },
  /** A growing disc. Needs `radius` and `damage`. */
  shockwave: { radius: { unit: 'size' }, damage: { unit: 'amount' }, duration: { unit: 'period', default: 0.5 } },
  /** A dash. Needs `speed` and `distance`. */
  charge: { speed: { unit: 'size' }, distance: { unit: 'length' } },
  /** Calls up other enemies. Needs `enemy`. */
  summon: {
    enemy: { unit: 'type' },
    count: { unit: 'counts', default: 1 },
    /** The most adds that one summoner keeps alive. */
    max: { unit: 'count', optional: true },
    rewards: { unit: 'flag', default: false },
  },
} as const satisfies Record<string, Record<string, AbilityField>>;

export type AbilityFields = typeof ABILITY_FIELDS;

export interface AbilityField {
  readonly unit: keyof CompiledUnits;
  readonly default?: number | boolean;
  readonly optional?: true;
}

/** What the rules read for a field of each unit. */
export interface CompiledUnits {
  /** A distance or a speed, 0 or more. */
  length: number;
  /** The same, above 0. */
  size: number;
  amount: number;
  /** Seconds, above 0. */
  period: number;
  count: number;
  volley: number;
  counts: Range;
  flag: boolean;
  /** The id of an enemy type. */
  type: string;
}

/** The value of each field, given a table of the units. */
export type ValuesOf<Fields, Units> = {
  readonly [Name in keyof Fields]: Fields[Name] extends { unit: infer Unit extends keyof Units } ? Units[Unit] : never;
};

export type OptionalIn<Fields> = {
  [Name in keyof Fields]: Fields[Name] extends { optional: true } ? Name : never;
}[keyof Fields];
