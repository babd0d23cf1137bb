/**
 * A pack as its author writes it. `Ref` is what may name an enemy type, and `Text` what may stand for a duration
 * (`'500ms'`) or a share (`'70%'`): `never` once they are converted to seconds and fractions.
 */
import type { AbilityName } from '../sim/pack/abilities.js';
import type { AbilityFields, CompiledUnits, ValuesOf } from '../sim/pack/ability-fields.js';
import type { Aggro, LeashPolicy } from '../sim/pack/enemy-type.js';
import type { Id, SpawnSource } from '../sim/pack/spawn-source.js';
import type { Formation, Overflow, PackTables } from '../sim/pack/tables.js';
import type { Bounds, Data } from '../sim/pack/values.js';
import type { BuiltInBehavior } from './behaviors.js';

export type { SpawnSource };

/** One value, or a uniform random choice from `[lowest, highest]`. */
type Spread<Value = number> = Value | readonly [Value, Value];
type Factors<Text> = { readonly [Stat in 'hp' | 'damage' | 'speed' | 'xp']?: number | Text };

interface TimingSource<Text> {
  /** The cooldown. Without it, the ability fires only when a reaction, a behaviour or a blink uses it. */
  readonly every?: number | Text;
  /** How near the target must be. */
  readonly range?: number;
  /** The wind-up between announcing the aim point and firing there. */
  readonly telegraph?: number | Text;
}

/** The units that may be written in more ways than the rules read them. */
type SourceUnits<Ref, Text> = Omit<CompiledUnits, 'period' | 'counts' | 'type'> & {
  period: number | Text;
  counts: Spread;
  type: Ref;
};

type AbilitiesSource<Ref, Text> = {
  readonly [Name in keyof AbilityFields]?: TimingSource<Text> &
    Partial<ValuesOf<AbilityFields[Name], SourceUnits<Ref, Text>>>;
};

interface ReactionSource<Text> {
  readonly when?: {
    readonly hpBelow?: number | Text;
    readonly allyHpBelow?: number | Text;
    readonly attackersAtLeast?: number;
    readonly targetBeyond?: number;
    readonly after?: number | Text;
  };
  readonly do: {
    readonly flee?: number | Text;
    readonly heal?: number | Text;
    readonly healAlly?: number | Text;
    readonly callHelp?: number;
    readonly use?: AbilityName;
    readonly enrage?: Pick<Factors<Text>, 'speed' | 'damage'>;
    readonly signal?: Id<Text>;
  };
  readonly chance?: number | Text;
  /** Without it, the row is rolled once a fight. */
  readonly every?: number | Text;
}

interface DropSource<Text> {
  readonly item: Id<Text>;
  readonly chance: number | Text;
  readonly quantity?: Spread;
}

/** An enemy type. It needs only `hp`, which may come from `enemyDefaults`. */
export interface EnemySource<Ref = string | number, Text = string> extends AbilitiesSource<Ref, Text> {
  readonly name?: string;
  readonly level?: number;
  /** What a wave phase's `tiers` draws from. `ELITE` is protected. */
  readonly tier?: Id<Text>;
  /** A built-in movement, or the name of a custom behaviour. */
  readonly behavior?: BuiltInBehavior | (string & Record<never, never>);
  readonly hp?: number;
  readonly speed?: number;
  readonly radius?: number;
  /** In a crowd, the lighter of two bodies gives way more. The default follows from `radius` and rank. */
  readonly mass?: number;
  /** Dealt by a swing for `melee`, and on contact otherwise. */
  readonly damage?: number;
  readonly defense?: number;
  readonly xp?: number;
  readonly knockbackResist?: number | Text;
  readonly statusImmune?: boolean;
  /** Never evicted from a full pool. */
  readonly protected?: boolean;
  readonly leash?: LeashPolicy;
  /** How often waves pick it. The default, 0, is never. */
  readonly weight?: number;
  readonly maxAlive?: number;
  readonly spawnRing?: Spread;
  readonly group?: { readonly size: Spread; readonly spacing?: number };
  readonly lifetime?: Spread<number | Text>;
  /** A sweeper's direction, in radians. */
  readonly heading?: number;
  readonly keepDistance?: Spread;
  readonly aggro?: Aggro;
  readonly aggroRange?: number;
  readonly assistRange?: number;
  readonly attackRange?: number;
  readonly attackInterval?: number | Text;
  /** In place of `attackInterval`, which becomes (200 − aspd) × 50 ms. */
  readonly aspd?: number;
  readonly windup?: number | Text;
  readonly chaseRange?: number;
  readonly leashGrace?: number | Text;
  readonly heals?: boolean;
  readonly wanderSpeed?: number;
  readonly respawn?: number | Text;
  /** Each starts when HP falls to the share `below`, and overrides fields of the one before. */
  readonly phases?: readonly (AbilitiesSource<Ref, Text> & {
    readonly below: number | Text;
    readonly speed?: number;
  })[];
  readonly onDeath?: Pick<AbilitiesSource<Ref, Text>, 'summon' | 'shockwave' | 'shot'>;
  readonly reactions?: readonly ReactionSource<Text>[];
  readonly drops?: readonly (DropSource<Text> | { readonly oneOf: readonly DropSource<Text>[] })[];
  /** Your own fields, handed back untouched. */
  readonly data?: Readonly<Record<string, unknown>>;
}

interface WaveSource<Text> {
  readonly at?: number | Text;
  readonly every?: number | Text;
  readonly count?: Spread;
  readonly scaling?: Factors<Text>;
}

interface WavesSource<Ref, Text> {
  readonly ring?: Spread;
  readonly phases?: readonly (WaveSource<Text> & {
    readonly name?: string;
    readonly tiers?: Readonly<Record<string, number | Text>>;
    readonly minimum?: number;
  })[];
  readonly scheduled?: readonly (WaveSource<Text> & { readonly enemy: Ref; readonly formation?: Formation })[];
  /** At `until`, the phases go back to `from`, with `scaling` applied once more. */
  readonly repeat?: { readonly from?: number | Text; readonly until?: number | Text; readonly scaling?: Factors<Text> };
}

interface Sections<Ref, Text> {
  readonly $schema?: string;
  readonly format: 1;
  readonly name: string;
  /** Steps a second. */
  readonly tickRate?: number;
  readonly firstId?: number;
  readonly bounds?: Partial<Bounds>;
  readonly pool?: { readonly capacity?: number; readonly overflow?: Overflow };
  readonly leash?: { readonly distance?: number; readonly ring?: Spread; readonly pauseForBoss?: boolean };
  readonly wander?: {
    readonly speed?: number;
    readonly pause?: Spread<number | Text>;
    readonly offset?: Spread;
    readonly arrive?: number;
  };
  readonly combat?: Partial<Pick<PackTables['combat'], 'lootOwner' | 'xpShare'>> & {
    readonly spread?: number | Text;
    readonly critChance?: number | Text;
    readonly critMultiplier?: number | Text;
  };
  /** Defaults for `addPlayer`. */
  readonly player?: {
    readonly hp?: number | 'Infinity';
    readonly radius?: number;
    readonly speed?: number;
    readonly damage?: number;
    readonly defense?: number;
    readonly attackRange?: number;
    readonly attackInterval?: number | Text;
    readonly aspd?: number;
    readonly immunity?: number | Text;
    readonly regen?: number;
    readonly start?: { readonly x?: number; readonly y?: number; readonly z?: number };
  };
  readonly items?: Readonly<Record<string, { readonly name?: string; readonly type?: string; readonly icon?: string }>>;
  /** Fields that every enemy type starts from. */
  readonly enemyDefaults?: EnemySource<Ref, Text>;
  readonly spawns?: readonly SpawnSource<Ref, Text>[];
  readonly waves?: WavesSource<Ref, Text>;
  /** Square cells from the corner (x, y), one string a row, rising in y: `#` blocks and `.` is free. */
  readonly grid?: { readonly cell: number; readonly x?: number; readonly y?: number; readonly rows: readonly string[] };
  readonly viewDistance?: number;
}

/** A type id read from a `pack.source`. It may be spread into a pack with other types, and is checked when that runs. */
export type CheckedId = string & { readonly checked: true };

type Reference<TypeId> = NoInfer<TypeId> | number | CheckedId;

/** What `definePack` takes. The keys of `enemies` are the type ids. */
export interface PackSource<TypeId extends string = string> extends Sections<Reference<TypeId>, string> {
  readonly enemies: { readonly [Id in TypeId]: EnemySource<Reference<TypeId>> };
}

type Filled<Source, Keys extends keyof Source> = Source & { readonly [Key in Keys]-?: NonNullable<Source[Key]> };

type FilledStat = 'name' | 'level' | 'behavior' | 'hp' | 'speed' | 'radius' | 'damage' | 'defense' | 'xp' | 'weight';

export type FilledEnemy = Filled<
  EnemySource<CheckedId, never>,
  FilledStat | 'respawn' | 'attackRange' | 'attackInterval' | 'drops'
>;

/** `pack.source`: seconds and shares as numbers, with `enemyDefaults` and constant defaults filled in. */
export type FilledSource<TypeId extends string = string, TypeData extends Data = Data> = Filled<
  Sections<CheckedId, never>,
  'tickRate' | 'firstId' | 'bounds' | 'pool' | 'wander' | 'combat' | 'player' | 'spawns'
> & { readonly enemies: { readonly [Id in TypeId]: Omit<FilledEnemy, 'data'> & { readonly data?: TypeData } } };
