/** A compiled pack. Most of it follows from the declarations in `fields/`; what is written here, the compiler works out. */

import type { CustomEffect, Effect } from './effects.js';
import type { Affix, EnemyType } from './enemy-type.js';
import type { Compiled } from './field-types.js';
import type { GRID, ITEM, PACK, PLAYER } from './fields/pack.js';
import type { SPAWN } from './fields/spawn.js';
import type { SCHEDULED_WAVE, WAVE_PHASE, WAVES } from './fields/waves.js';
import type { OVERFLOWS } from './settings.js';
import type { Skill } from './skills.js';
import type { StatusType } from './statuses.js';
import type { Range, Scaling } from './values.js';

/** Who makes room for a batch in a full pool. The protected never do. */
export type Overflow = (typeof OVERFLOWS)[number];
/** How a scheduled wave arrives: all round a player, abreast, or in one knot. */
export type Formation = Compiled<typeof SCHEDULED_WAVE.fields.formation>;

/** Something that enemies drop. The rules read only its id. */
export interface Item extends Compiled<typeof ITEM> {
  readonly id: string;
  readonly name: string;
}

/** Where `count` residents live and respawn, with its defaults filled in. */
export interface SpawnPoint extends Omit<Compiled<typeof SPAWN>, 'count'> {
  /** If the pack gave a range, this is its highest, and `minCount` its lowest. */
  readonly count: number;
  readonly minCount?: number;
}

/** A stretch of the wave clock, from `at`, that spawns picks each `every` and keeps at least `minimum` alive. */
export interface WavePhase extends Compiled<typeof WAVE_PHASE> {
  readonly name: string;
}

/** Enemies that arrive at `at` on the wave clock, and then each `every`. They wait for room in the pool. */
export interface ScheduledWave extends Compiled<typeof SCHEDULED_WAVE> {}

/** A pack's waves. They arrive on `ring`, round a living player. */
export interface Waves extends Omit<Compiled<typeof WAVES>, 'repeat'> {
  readonly ring: Range;
  /** In rising order of `at`. */
  readonly phases: readonly WavePhase[];
  /** When the phases reach `end` they go back to `start`, and `scaling` applies once more. `start` < `end`. */
  readonly repeat?: { readonly start: number; readonly end: number; readonly scaling: Scaling };
}

/** The walls: squares `cell` wide, from the corner (x, y). Ground outside the grid is free. */
export interface Grid extends Compiled<typeof GRID> {}

/** What `addPlayer` takes for the stats that it is not given. */
export interface PlayerDefaults extends Omit<Compiled<typeof PLAYER>, 'aspd'> {}

/** A side. Only foes can hurt each other. */
export interface Faction {
  readonly id: string;
  /** Those that it names, and those that name it. */
  readonly foes: readonly string[];
}

/** The ids of a pack's enemy types, as in `World<TypeIdOf<typeof pack>>`. */
export type TypeIdOf<Pack extends PackTables> = Pack['types'][number]['id'];

type SourceOnly = '$schema' | 'format' | 'include' | 'enemyDefaults' | 'enemies';

/** A validated pack as the simulation reads it. Times are seconds and shares run from 0 to 1. */
export interface PackTables<TypeId extends string = string>
  extends Omit<
    Compiled<typeof PACK>,
    SourceOnly | 'waves' | 'spawns' | 'statuses' | 'skills' | 'affixes' | 'factions'
  > {
  readonly player: PlayerDefaults;
  readonly types: readonly EnemyType<TypeId>[];
  /** By id, with no prototype. Has an entry for every item that anything drops. */
  readonly items: Readonly<Record<string, Item>>;
  /** The pack's `skills` in their order, and then all else that any type does, with the short forms expanded. */
  readonly skills: readonly Skill[];
  /** How many of `skills` are the pack's own, which anybody can use by id. */
  readonly sharedSkills: number;
  /** By id, with no prototype. `slow`, `stun` and `burn` are always there. */
  readonly statuses: Readonly<Record<string, StatusType>>;
  /** The bits of `columns.affixes` go by this order. */
  readonly affixes: readonly Affix[];
  /** `enemies`, `players`, and then the pack's own. A `faction` column is an index into these. */
  readonly factions: readonly Faction[];
  readonly effects: readonly CustomEffect[];
  readonly spawns: readonly SpawnPoint[];
  readonly waves?: Waves;
  /** Validates one more entry of `spawns`, written as in a pack. Throws if it is bad. */
  readSpawn(source: unknown): SpawnPoint;
  /** Validates effects, written as in a pack. Throws if they are bad. */
  readEffects(source: unknown): readonly Effect[];
  /** @internal The `TerrainFactory` of its grid or its mesh. Only a pack that has one links that code in. */
  readonly terrain?: unknown;
  /** @internal The source without its defaults, by which a snapshot knows its pack. */
  stated(): unknown;
}
