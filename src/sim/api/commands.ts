import type { EffectsSource } from '../pack/effects.js';
import type { Order } from '../pack/enemy-view.js';
import type { Overflow, PackTables } from '../pack/tables.js';
import type { PlayerId, Range, Scaling } from '../pack/values.js';
import type {
  CastTarget,
  DamageOptions,
  EnemyStats,
  NewPlayer,
  PerformOptions,
  PlayerStats,
  SpawnRequest,
  StatusEffect,
} from './options.js';
import type { SnapshotBytes } from './saves.js';

/** Every change from outside, with its arguments. A setter goes by the name of its property. */
export interface CommandArguments {
  step: [dt: number];
  skip: [seconds: number];
  restore: [bytes: SnapshotBytes, options?: { pack?: PackTables }];
  setBlocked: [column: number, row: number, blocked: boolean] | [region: string, blocked: boolean];

  addPlayer: [request: NewPlayer];
  movePlayer: [id: PlayerId, x: number, y: number, z?: number];
  updatePlayer: [id: PlayerId, stats: PlayerStats];
  damagePlayer: [id: PlayerId, amount: number];
  healPlayer: [id: PlayerId, amount: number];
  revivePlayer: [id: PlayerId];
  removePlayer: [id: PlayerId];
  startAttack: [player: PlayerId, id: number];
  stopAttack: [player: PlayerId];

  spawn: [requests: readonly SpawnRequest[]];
  despawn: [id: number];
  addSpawn: [source: unknown];
  removeSpawn: [id: number];
  setRespawn: [id: number, seconds: number];

  damage: [id: number, amount: number, options?: DamageOptions];
  heal: [id: number, amount: number];
  push: [id: number, dx: number, dy: number];
  teleport: [id: number, x: number, y: number, z?: number];
  updateEnemy: [id: number, stats: EnemyStats];
  applyStatus: [id: number, effect: StatusEffect];
  clearStatus: [id: number, kind?: StatusEffect['kind']];
  addThreat: [id: number, player: PlayerId, amount: number];
  taunt: [id: number, player: PlayerId, seconds: number];
  removeShot: [id: number];
  removeShockwave: [id: number];
  removeArea: [id: number];
  applyPlayerStatus: [player: PlayerId, effect: StatusEffect];
  clearPlayerStatus: [player: PlayerId, kind?: StatusEffect['kind']];
  cast: [player: PlayerId, skill: string, at?: CastTarget];
  perform: [effects: EffectsSource, options: PerformOptions];
  signal: [name: string, data?: unknown];
  order: [id: number, order: Order | null];

  overflow: [value: Overflow];
  leashEnabled: [value: boolean];
  leashDistance: [value: number];
  leashRing: [value: Range];
  nextId: [value: number];
  'waves.enabled': [value: boolean];
  'waves.time': [value: number];
  'waves.rate': [value: number];
  'waves.scaling': [value: Partial<Scaling> | number];
  'waves.ring': [value: Range];
}

export type CommandName = keyof CommandArguments;

/** A call or an assignment on a world, as plain data. */
export type Command = { [Name in CommandName]: { call: Name; args: CommandArguments[Name] } }[CommandName];
