import { viewEnemy } from './ai/enemy-view.js';
import { checkEnemyId, checkName } from './api/checks.js';
import type { Command } from './api/commands.js';
import type { WorldEvent } from './api/events.js';
import type { InstanceLayout, InstanceResult } from './api/instances.js';
import type {
  AttackResult,
  CastResult,
  CastTarget,
  DamageOptions,
  DamageResult,
  EnemyFilter,
  EnemyStats,
  LaneFilter,
  NearestOptions,
  NewPlayer,
  PerformOptions,
  PlaceFilter,
  PlayerStats,
  RouteOptions,
  SpawnRequest,
  SpawnResult,
  StatusEffect,
} from './api/options.js';
import type { RestoreResult, SnapshotBytes } from './api/saves.js';
import type { AnySystem, SystemOf } from './api/systems.js';
import type {
  AreaColumns,
  Enemy,
  EnemyColumns,
  Explanation,
  Player,
  PoolUsage,
  Resident,
  RouteCorner,
  ShockwaveColumns,
  ShotColumns,
} from './api/views.js';
import { livingRow } from './bodies/combatant.js';
import type { WorldState } from './bodies/world-state.js';
import { refuseInSystem } from './commands/dispatch.js';
import { Controller } from './controller.js';
import type { EffectsSource } from './pack/effects.js';
import type { Order } from './pack/enemy-view.js';
import type { SpawnSource } from './pack/spawn-source.js';
import type { Overflow, PackTables } from './pack/tables.js';
import type { Place, PlayerId, Range, Spot } from './pack/values.js';
import { explain } from './read/explain.js';
import { writeInstances } from './read/instances.js';
import * as queries from './read/queries.js';
import * as routes from './read/routes.js';
import { isInCombat, listResidents, viewPlayer } from './read/views.js';
import { hashState } from './save/hash.js';
import { takeSnapshot } from './save/snapshot.js';
import { MissileKind } from './state/missiles.js';
import { WaveControls } from './wave-controls.js';

/**
 * One simulation. Commands act at once, and one that throws has changed nothing; reading never changes what follows.
 * The id of an enemy that has died or left is safe to use, and does nothing. Times are seconds.
 */
export class World<TypeId extends string = string> {
  /** Switches and dials for the waves. */
  readonly waves: WaveControls;
  readonly #controller: Controller;

  /** @internal */
  constructor(state: WorldState) {
    this.#controller = new Controller(state, this);
    this.waves = new WaveControls(this.#controller);
  }

  /** @internal For `probe.ts`, which a game that does not record leaves out of its bundle. */
  static controllerOf(world: World): Controller {
    return world.#controller;
  }

  get #state(): WorldState {
    return this.#controller.state;
  }

  /** The pack that it runs now. */
  get pack(): PackTables<TypeId> {
    return this.#state.pack as PackTables<TypeId>;
  }

  /** The crowd kernel that runs now. */
  get kernel(): 'wasm' | 'js' {
    return this.#state.crowd.kernel;
  }

  // Time

  /** Runs one step. */
  step(dt: number = this.#state.tickSeconds[0]): void {
    this.#controller.run('step', dt);
  }

  /**
   * Runs the whole fixed steps that fit in a frame, of 0.25 s at most, keeps the remainder, and returns how many ran.
   * `onStep` runs before each; if it returns `false`, that step and the rest are dropped.
   */
  advance(seconds: number, onStep?: (dt: number) => unknown): number {
    return this.#controller.advance(seconds, onStep);
  }

  /**
   * Lets time pass with nobody moving, as for a zone that has been empty: respawns, cooldowns and statuses run out. It
   * counts as one step, in which no system runs.
   */
  skip(seconds: number): void {
    this.#controller.run('skip', seconds);
  }

  /** Steps so far. */
  get tick(): number {
    return this.#state.values.tick;
  }

  /** Seconds so far. */
  get time(): number {
    return this.#state.values.time;
  }

  /** How far `advance` has got into the next step, from 0 to 1: draw at `prev + (now - prev) * alpha`. */
  get alpha(): number {
    return Math.min(1, Math.max(0, this.#state.remainder * this.pack.tickRate));
  }

  // Players

  /** Stats that are left out come from the pack. `hp` alone sets `maxHp` too. */
  addPlayer(player: NewPlayer): void {
    this.#controller.run('addPlayer', player);
  }

  /** The game moves its players: neither bounds nor walls hold them. On a navigation mesh, `z` says which storey. */
  movePlayer(id: PlayerId, x: number, y: number, z?: number): void {
    this.#controller.run('movePlayer', id, x, y, z);
  }

  /** Changes the stats that are given. `hp: 0` kills, and more revives. */
  updatePlayer(id: PlayerId, stats: PlayerStats): void {
    this.#controller.run('updatePlayer', id, stats);
  }

  /** Damage of the game's own, such as lava. It ignores defense and immunity, and leaves no `playerHit`. */
  damagePlayer(id: PlayerId, amount: number): void {
    this.#controller.run('damagePlayer', id, amount);
  }

  /** Does nothing for the dead. */
  healPlayer(id: PlayerId, amount: number): void {
    this.#controller.run('healPlayer', id, amount);
  }

  /** Brings a dead player back where it lies, at full HP. */
  revivePlayer(id: PlayerId): void {
    this.#controller.run('revivePlayer', id);
  }

  /** Takes a player out of the world. One who has already left is no error. */
  removePlayer(id: PlayerId): void {
    this.#controller.run('removePlayer', id);
  }

  /** A copy, or `undefined` if there is no such player. */
  player(id: PlayerId): Player | undefined {
    const player = this.#state.playerById.get(id);
    return player && viewPlayer(this.#state, player);
  }

  /** Ids, ascending: numbers, then strings. */
  players(): PlayerId[] {
    return this.#state.players.map((player) => player.id);
  }

  /** True while an enemy targets the player, or holds its threat or its claim on the loot. It looks at every enemy. */
  inCombat(id: PlayerId): boolean {
    const player = this.#state.playerById.get(id);
    return player !== undefined && isInCombat(this.#state, player);
  }

  /** Has a player swing at an enemy whenever it can, until something stops it. */
  startAttack(player: PlayerId, id: number): AttackResult {
    return this.#controller.run('startAttack', player, id);
  }

  /** Ends a player's automatic swings. */
  stopAttack(player: PlayerId): void {
    this.#controller.run('stopAttack', player);
  }

  /** False if the player is dead, or has become immune by diminishing returns. */
  applyPlayerStatus(player: PlayerId, status: StatusEffect): boolean {
    return this.#controller.run('applyPlayerStatus', player, status);
  }

  /** Without `kind`, clears them all. */
  clearPlayerStatus(player: PlayerId, kind?: StatusEffect['kind']): void {
    this.#controller.run('clearPlayerStatus', player, kind);
  }

  /** Uses one of a player's skills: at a point, at a target or, with neither, on whom the skill would choose. */
  cast(player: PlayerId, skill: string, at?: CastTarget): CastResult {
    return this.#controller.run('cast', player, skill, at);
  }

  // Scripts

  /** Runs effects, written as in a pack, from a place. It is for traps and scripts. */
  perform(effects: EffectsSource<TypeId>, options: PerformOptions): void {
    this.#controller.run('perform', effects as EffectsSource, options);
  }

  /** Sends a `signalled` event. That is how a game's input reaches its systems, and its recordings. */
  signal(name: string, data?: unknown): void {
    this.#controller.run('signal', name, data);
  }

  /** The live state of a system. Only that system's `step` may change it, or replays will differ. */
  system<State = Record<string, unknown>>(system: string | SystemOf<never, State>): Readonly<State> {
    const { systems } = this.#state.values;
    const name = typeof system === 'object' ? system?.name : system;
    return systems[
      checkName(
        name,
        'system: name',
        systems.map((each) => each.name),
      )
    ].state as State;
  }

  /** The systems that it was made with. */
  get systems(): readonly AnySystem[] {
    return [...this.#state.systems];
  }

  // Enemies

  /** Adds transients as one batch, evicting by the overflow policy. A place outside the bounds is clamped. */
  spawn(requests: readonly SpawnRequest<TypeId>[]): SpawnResult {
    return this.#controller.run('spawn', requests);
  }

  /** Removes an enemy silently; a resident respawns later. False if it was not alive. */
  despawn(id: number): boolean {
    return this.#controller.run('despawn', id);
  }

  /** Adds a spawn point, written as in a pack, and returns its residents' ids. */
  addSpawn(spawn: SpawnSource<TypeId>): number[] {
    return this.#controller.run('addSpawn', spawn);
  }

  /** Removes the resident `id`, dead or alive, for good. False if there is none. */
  removeSpawn(id: number): boolean {
    return this.#controller.run('removeSpawn', id);
  }

  /** Has the resident `id` respawn in that many seconds. A living one is despawned first. False if there is none. */
  setRespawn(id: number, seconds: number): boolean {
    return this.#controller.run('setRespawn', id, seconds);
  }

  /** Applies `amount` as given: defense counts only against swings. */
  damage(id: number, amount: number, options?: DamageOptions): DamageResult {
    return this.#controller.run('damage', id, amount, options);
  }

  /** Raises an enemy's HP, up to its maximum. */
  heal(id: number, amount: number): void {
    this.#controller.run('heal', id, amount);
  }

  /** Knockback without a hit. */
  push(id: number, dx: number, dy: number): void {
    this.#controller.run('push', id, dx, dy);
  }

  /** Puts an enemy in the nearest free place to (x, y). On a navigation mesh, `z` picks the storey. */
  teleport(id: number, x: number, y: number, z?: number): void {
    this.#controller.run('teleport', id, x, y, z);
  }

  /** The change lasts for this life. */
  updateEnemy(id: number, stats: EnemyStats): void {
    this.#controller.run('updateEnemy', id, stats);
  }

  /** False if the enemy is gone, is running home, or is immune to that status. */
  applyStatus(id: number, status: StatusEffect): boolean {
    return this.#controller.run('applyStatus', id, status);
  }

  /** Without `kind`, clears them all. */
  clearStatus(id: number, kind?: StatusEffect['kind']): void {
    this.#controller.run('clearStatus', id, kind);
  }

  /** Threat without damage, as for a healer. It starts a fight if there is none. */
  addThreat(id: number, player: PlayerId, amount: number): void {
    this.#controller.run('addThreat', id, player, amount);
  }

  /** Forces a target for a time, and raises that player's threat to the highest. */
  taunt(id: number, player: PlayerId, seconds: number): void {
    this.#controller.run('taunt', id, player, seconds);
  }

  /** Gives an enemy an order, in place of any earlier order or lane, or with `null` ends it. False if it is gone, or a sweeper. */
  order(id: number, order: Order | null): boolean {
    return this.#controller.run('order', id, order);
  }

  /** Returns whether the area was there. */
  removeArea(id: number): boolean {
    return this.#controller.run('removeArea', id);
  }

  /** Returns whether the shot was there. */
  removeShot(id: number): boolean {
    return this.#controller.run('removeShot', id);
  }

  /** Returns whether the shockwave was there. */
  removeShockwave(id: number): boolean {
    return this.#controller.run('removeShockwave', id);
  }

  // Terrain

  /** Shuts or opens a cell of the pack's grid, or a region of its mesh. Whoever is shut in is put on free ground nearby. */
  setBlocked(...door: [column: number, row: number, blocked: boolean] | [region: string, blocked: boolean]): void {
    this.#controller.run('setBlocked', ...door);
  }

  /** True if that cell is a wall now, or that region is shut. Ground outside the grid is free. */
  isBlocked(...door: [column: number, row: number] | [region: string]): boolean {
    return queries.isBlocked(this.#state, door[0], door[1]);
  }

  /** The corners of the way between the free places nearest to these two, with both its ends. `undefined` if there is none. */
  route(from: Spot, to: Spot, options?: RouteOptions): RouteCorner[] | undefined {
    return routes.route(this.#state, from, to, options);
  }

  /** The nearest place where a walker can stand. */
  nearestGround(place: Spot): Place {
    return routes.nearestGround(this.#state, place);
  }

  /** `to`, if a player could get there from `from` in one move. Otherwise the last place on the way that they could. */
  limitMove(from: Spot, to: Spot): Place {
    return routes.limitMove(this.#state, from, to);
  }

  // Settings

  /** What a batch does to a full pool. */
  get overflow(): Overflow {
    return this.#state.values.overflow;
  }
  set overflow(value: Overflow) {
    this.#controller.run('overflow', value);
  }

  /** While false, the leash neither teleports nor despawns anybody. */
  get leashEnabled(): boolean {
    return this.#state.values.leashEnabled;
  }
  set leashEnabled(value: boolean) {
    this.#controller.run('leashEnabled', value);
  }

  /** How far from every player an enemy may stray. Infinite if the pack has no `leash`. */
  get leashDistance(): number {
    return this.#state.values.leashDistance;
  }
  set leashDistance(value: number) {
    this.#controller.run('leashDistance', value);
  }

  /** How far from the nearest player the leash puts a straggler. */
  get leashRing(): Range {
    return Object.freeze([...this.#state.values.leashRing] as const);
  }
  set leashRing(value: Range) {
    this.#controller.run('leashRing', value);
  }

  /** The id that the next new enemy gets. It can only rise, so that no id ever passes to another enemy. */
  get nextId(): number {
    return this.#state.values.nextId;
  }
  set nextId(value: number) {
    this.#controller.run('nextId', value);
  }

  // Reading

  /** Living enemies, residents included. */
  get count(): number {
    return this.#state.census.living;
  }

  /** How full the pool is, and how many it has evicted and refused. */
  get pool(): PoolUsage {
    const { pack, census, values } = this.#state;
    const { evicted, refused } = values;
    return {
      capacity: pack.pool.capacity,
      used: census.transients,
      protected: census.protectedTransients,
      evicted,
      refused,
    };
  }

  /** The living, ascending. */
  ids(filter?: EnemyFilter): number[] {
    return queries.ids(this.#state, filter);
  }

  /** Every resident, dead or alive, by ascending id. */
  residents(): Resident<TypeId>[] {
    return listResidents(this.#state) as Resident<TypeId>[];
  }

  /** `undefined` unless it is alive. */
  enemy(id: number): Enemy<TypeId> | undefined {
    const row = livingRow(this.#state, id);
    return row < 0 ? undefined : (viewEnemy(this.#state, row) as Enemy<TypeId>);
  }

  /** A copy, valid until the next `step` or `spawn`. Take it once before a loop: killing then skips nobody. */
  get columns(): EnemyColumns {
    return this.#controller.copies.enemies(this.#state);
  }

  /** Shots in flight, as columns. */
  get shots(): ShotColumns {
    return this.#controller.copies.missiles(this.#state, MissileKind.shot);
  }

  /** Spreading shockwaves, as columns. */
  get shockwaves(): ShockwaveColumns {
    return this.#controller.copies.missiles(this.#state, MissileKind.shockwave);
  }

  /** The areas that stay for a time, as columns. */
  get areas(): AreaColumns {
    return this.#controller.copies.missiles(this.#state, MissileKind.area);
  }

  /**
   * Fills `out` for instanced drawing, straight from the world's memory: with some fields of each enemy side by side,
   * or with a 4×4 matrix for each. Places are interpolated. The result lasts until the next call.
   */
  writeInstances(out: Float32Array, layout: InstanceLayout): InstanceResult {
    return writeInstances(this.#state, out, layout, this.alpha);
  }

  /** The enemy whose centre is nearest; ties go to the lowest id. */
  nearest(
    x: number,
    y: number,
    maxDistance: number = Number.POSITIVE_INFINITY,
    options?: NearestOptions | number,
  ): number | undefined {
    return queries.nearest(this.#state, x, y, maxDistance, options);
  }

  /** The enemies whose bodies touch the circle, ascending. Here and in its neighbours, a bare number stands for `{ z }`. */
  inCircle(x: number, y: number, radius: number, filter?: PlaceFilter | number): number[] {
    return queries.inCircle(this.#state, x, y, radius, filter);
  }

  /** The enemies whose bodies touch the segment, in the order met. `width` is its whole width; its ends are round. */
  alongSegment(x1: number, y1: number, x2: number, y2: number, width = 0, filter?: PlaceFilter | number): number[] {
    return queries.alongSegment(this.#state, x1, y1, x2, y2, width, filter);
  }

  /** The enemy that has the least of its lane left to walk: on one lane, or among those that pass a filter. */
  farthestAlong(filter?: LaneFilter | string): number | undefined {
    return queries.farthestAlong(this.#state, filter);
  }

  /** True if no wall lies between the two points. On a navigation mesh, `z1` and `z2` are the heights of two bodies' feet. */
  canSee(x1: number, y1: number, x2: number, y2: number, z1?: number, z2?: number): boolean {
    return queries.canSee(this.#state, x1, y1, x2, y2, z1, z2);
  }

  /** Why an enemy does what it does, dead or alive. For tools: it may look at every enemy. */
  explain(id: number): Explanation<TypeId> {
    return explain(this.#state, checkEnemyId(id, 'explain: id')) as Explanation<TypeId>;
  }

  /** Everything that happened since the last call, in order. The caller may keep it. */
  drainEvents(): WorldEvent<TypeId>[] {
    refuseInSystem(this.#state, 'drainEvents');
    const { events } = this.#state;
    this.#state.events = [];
    return events as WorldEvent<TypeId>[];
  }

  /** Equal for worlds in the same state, on every engine and with either kernel. */
  hash(): string {
    return hashState(this.#state);
  }

  // Saves

  /** All its state, for `restore` or `restoreWorld`. Undrained events are left out. Players' `data` must be plain. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return takeSnapshot(this.#state);
  }

  /**
   * Becomes the world of a snapshot, and says who came and went. With `pack`, it takes that pack as a balance patch.
   * Undrained events are dropped and none is added; listeners, the kernel choice and `damageFormula` stay.
   * @throws SnapshotError if the bytes are damaged, from a newer release, or (without `pack`) another pack's.
   */
  restore(bytes: SnapshotBytes, options?: { pack?: PackTables }): RestoreResult {
    return this.#controller.run('restore', bytes, options);
  }

  // Commands as data

  /**
   * Calls `listener` after each command that took effect, steps and setters included, and returns a function that
   * stops it. The arguments are the caller's own objects: copy them to keep them.
   */
  onCommand(listener: (command: Command) => void): () => void {
    return this.#controller.listen(listener);
  }

  /** Calls `listener` before each command from outside, and returns a function that stops it. It may give commands itself. */
  beforeCommand(listener: () => void): () => void {
    return this.#controller.listenBefore(listener);
  }

  /** Runs a command that `onCommand` reported, here or in another world. */
  execute(command: Command): unknown {
    return this.#controller.execute(command);
  }
}
