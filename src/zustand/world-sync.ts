import type { Command, EnemyType, World, WorldEvent } from '../index.js';
import { refuse } from '../sim/api/checks.js';
import { EnemyList } from './enemy-list.js';
import { EventBuffer } from './event-buffer.js';
import { ProjectileList } from './projectile-list.js';
import { reconcileEnemies } from './reconcile.js';
import { PLAYER } from './store-world.js';
import type { EnemyStoreState, TeleportEvent } from './types.js';

/** The part of the store's state that is not an action. */
export type StoreData = Pick<EnemyStoreState, 'enemies' | 'enemyProjectiles' | 'shockwaves' | 'nextId' | 'world'>;

const LISTS = ['enemies', 'enemyProjectiles', 'shockwaves'] as const;
const CHANGES_STATS = new Set<WorldEvent['kind']>([
  'spawned',
  'phaseChanged',
  'evaded',
  'statusAdded',
  'statusRemoved',
  'factionChanged',
]);

/**
 * The least number of unconsumed events that are kept. It grows with the crowd, so that it is always far more than one
 * frame produces.
 */
const EVENTS_KEPT = 4096;
const EVENTS_KEPT_PER_ENEMY = 8;

/**
 * Keeps a world and the store's plain objects in sync. `pushWrites` copies the game's edits to the world, and `refresh`
 * copies the world's state to the objects.
 */
export class WorldSync {
  readonly enemies: EnemyList;
  readonly events = new EventBuffer<WorldEvent>();
  readonly teleports = new EventBuffer<TeleportEvent>();
  readonly #shots: ProjectileList;
  readonly #shockwaves: ProjectileList;
  #eventsKept = EVENTS_KEPT;
  /** The world's `nextId` and `tick` at the last refresh; -1 after a `restore`. */
  #nextId = -1;
  #tick = -1;

  constructor(readonly world: World) {
    this.enemies = new EnemyList(world);
    this.#shots = new ProjectileList((id) => world.removeShot(id), 'projectileColor');
    this.#shockwaves = new ProjectileList((id) => world.removeShockwave(id), 'color');
    world.onCommand((command) => this.#onCommand(command));
    this.refresh();
  }

  get data(): StoreData {
    return {
      enemies: this.enemies.list,
      enemyProjectiles: this.#shots.list,
      shockwaves: this.#shockwaves.list,
      nextId: this.#nextId,
      world: this.world,
    };
  }

  /** True if the store's state already holds the current lists, so no update is needed. */
  isPublished(state: StoreData): boolean {
    const sameLists = state.enemyProjectiles === this.#shots.list && state.shockwaves === this.#shockwaves.list;
    return (
      sameLists && state.enemies === this.enemies.list && state.nextId === this.#nextId && state.world === this.world
    );
  }

  /**
   * True if no enemy has been added or removed, and no step has run, since the last refresh. Every hit calls this, so
   * it takes constant time.
   */
  isInSync(state: StoreData): boolean {
    const { world } = this;
    const { length } = this.enemies.bindings;
    if (!this.isPublished(state) || state.enemies.length !== length || this.enemies.changed) return false;
    return world.count === length && world.nextId === this.#nextId && world.tick === this.#tick;
  }

  /** Applies to the world every change that the game has made to the store's lists and objects. */
  pushWrites(state: StoreData): void {
    const { enemies } = this;
    for (const name of LISTS) if (!Array.isArray(state[name])) refuse(`setState: ${name}`, 'an array', state[name]);
    if (!enemies.matches(state.enemies) || state.enemies !== enemies.list || state.nextId !== this.#nextId) {
      const edited = !enemies.matches(state.enemies) || state.enemies.some(Object.isFrozen);
      try {
        reconcileEnemies(this.world, enemies, state.enemies, state.nextId);
      } finally {
        if (edited) enemies.rebuildList();
      }
      if (!edited) enemies.list = state.enemies;
    } else enemies.pushWrites();
    this.#shots.pushWrites(state.enemyProjectiles);
    this.#shockwaves.pushWrites(state.shockwaves);
  }

  /**
   * Copies the world's state to the store's objects, overwriting any writes that have not been pushed. Missiles that
   * are new since the last refresh get `color`, if that is given.
   */
  refresh(color?: string): void {
    const { world } = this;
    const { pack } = world;
    this.collectEvents();
    // A system's commands are reported to nobody.
    if (world.systems.length > 0) for (const binding of this.enemies.bindings) binding.statsStale = true;
    this.enemies.refresh();
    const side = world.player(PLAYER)?.faction ?? 'players';
    const hostile = pack.factions.map(({ foes }) => foes.includes(side));
    this.#shots.refresh(world.shots, pack, hostile, color);
    this.#shockwaves.refresh(world.shockwaves, pack, hostile, color);
    this.#nextId = world.nextId;
    this.#tick = world.tick;
  }

  collectEvents(): void {
    const events = this.world.drainEvents();
    if (events.length === 0) return;
    const teleports: TeleportEvent[] = [];
    for (const event of events) {
      if (event.kind !== 'teleported') this.#onEvent(event);
      else if (event.cause === 'leash' || event.cause === 'blink') {
        teleports.push({ oldX: event.fromX, oldZ: event.fromY, newX: event.x, newZ: event.y });
      }
    }
    this.#eventsKept = Math.max(this.#eventsKept, EVENTS_KEPT_PER_ENEMY * this.world.count);
    this.events.add(events, this.#eventsKept);
    if (teleports.length > 0) this.teleports.add(teleports, this.#eventsKept);
  }

  #onEvent(event: WorldEvent): void {
    const binding = 'id' in event ? this.enemies.byId.get(event.id as number) : undefined;
    if (!binding) return;
    const { world } = this;
    if (event.kind === 'died') binding.markDead(event.x, event.y);
    if (event.kind === 'telegraphed') binding.windupEndsAt = event.tick === world.tick ? world.time + event.seconds : 0;
    if (CHANGES_STATS.has(event.kind)) binding.statsStale = true;
    if (event.kind !== 'transformed') return;
    binding.transform(world.pack.types.find(({ id }) => id === event.type) as EnemyType);
    this.enemies.changed = true;
  }

  /** Watches for the two commands that can change an enemy's stats without an event. */
  #onCommand(command: Command): void {
    if (command.call === 'updateEnemy') {
      const binding = this.enemies.byId.get(command.args[0]);
      if (binding) binding.statsStale = true;
    } else if (command.call === 'restore') {
      this.#tick = -1;
      for (const binding of this.enemies.bindings) {
        binding.statsStale = true;
        binding.windupEndsAt = 0;
      }
    }
  }
}
