import type { Command, World, WorldEvent } from '../index.js';
import { refuse } from '../sim/commands/checks.js';
import { Backlog } from './backlog.js';
import { EnemyList } from './enemy-list.js';
import { colorOf, shotColorOf } from './looks.js';
import { ProjectileList } from './projectile-list.js';
import { takeOver } from './takeover.js';
import type { EnemyStoreState, TeleportEvent } from './types.js';

/** The part of the store's state that is not an action. */
export type Contents = Pick<EnemyStoreState, 'enemies' | 'enemyProjectiles' | 'shockwaves' | 'nextId' | 'world'>;

const LISTS = ['enemies', 'enemyProjectiles', 'shockwaves'] as const;

/** How many unconsumed events are sure to be kept: far more than one frame leaves, whatever the size of the crowd. */
const EVENTS_KEPT = 4096;
const EVENTS_KEPT_PER_ENEMY = 8;

/** Keeps one world and the objects that stand for it in agreement, both ways. */
export class Mirror {
  readonly enemies: EnemyList;
  readonly events = new Backlog<WorldEvent>();
  readonly teleports = new Backlog<TeleportEvent>();
  readonly #shots: ProjectileList;
  readonly #shockwaves: ProjectileList;
  #eventsKept = EVENTS_KEPT;
  /** The world's `nextId` and `tick` at the last refresh; -1 after a `restore`. */
  #nextId = -1;
  #tick = -1;

  constructor(readonly world: World) {
    this.enemies = new EnemyList(world);
    this.#shots = new ProjectileList((id) => world.removeShot(id), shotColorOf);
    this.#shockwaves = new ProjectileList((id) => world.removeShockwave(id), colorOf);
    world.onCommand((command) => this.#noteCommand(command));
    this.refresh();
  }

  get contents(): Contents {
    return {
      enemies: this.enemies.list,
      enemyProjectiles: this.#shots.list,
      shockwaves: this.#shockwaves.list,
      nextId: this.#nextId,
      world: this.world,
    };
  }

  /** True if the store holds the present contents. */
  isHeld(held: Contents): boolean {
    const sameLists = held.enemyProjectiles === this.#shots.list && held.shockwaves === this.#shockwaves.list;
    return sameLists && held.enemies === this.enemies.list && held.nextId === this.#nextId && held.world === this.world;
  }

  /** True if the lists and the world still have the same enemies. It takes constant time, as each hit asks. */
  isSettled(held: Contents): boolean {
    const { world } = this;
    const { length } = this.enemies.links;
    if (!this.isHeld(held) || held.enemies.length !== length) return false;
    return world.count === length && world.nextId === this.#nextId && world.tick === this.#tick;
  }

  /** Passes on to the world all that the game has done to the store's lists and objects. */
  pushWrites(held: Contents): void {
    const { enemies } = this;
    for (const name of LISTS) if (!Array.isArray(held[name])) refuse(`setState: ${name}`, 'an array', held[name]);
    if (!enemies.matches(held.enemies) || held.enemies !== enemies.list || held.nextId !== this.#nextId) {
      const edited = !enemies.matches(held.enemies) || held.enemies.some(Object.isFrozen);
      try {
        takeOver(this.world, enemies, held.enemies, held.nextId);
      } finally {
        if (edited) enemies.relist();
      }
      if (!edited) enemies.list = held.enemies;
    } else enemies.pushWrites();
    this.#shots.pushWrites(held.enemyProjectiles);
    this.#shockwaves.pushWrites(held.shockwaves);
  }

  /** Overwrites the objects with what the world says. */
  refresh(): void {
    const { world } = this;
    this.collectEvents();
    this.enemies.refresh();
    this.#shots.refresh(world.shots, world.pack.types);
    this.#shockwaves.refresh(world.shockwaves, world.pack.types);
    this.#nextId = world.nextId;
    this.#tick = world.tick;
  }

  collectEvents(): void {
    const events = this.world.drainEvents();
    if (events.length === 0) return;
    const teleports: TeleportEvent[] = [];
    for (const event of events) {
      if (event.kind !== 'teleported') this.#noteEvent(event);
      else if (event.cause === 'leash' || event.cause === 'blink') {
        teleports.push({ oldX: event.fromX, oldZ: event.fromY, newX: event.x, newZ: event.y });
      }
    }
    this.#eventsKept = Math.max(this.#eventsKept, EVENTS_KEPT_PER_ENEMY * this.world.count);
    this.events.add(events, this.#eventsKept);
    if (teleports.length > 0) this.teleports.add(teleports, this.#eventsKept);
  }

  #noteEvent(event: WorldEvent): void {
    const link = 'id' in event ? this.enemies.byId.get(event.id as number) : undefined;
    if (!link) return;
    const { world } = this;
    if (event.kind === 'died') link.markDead(event.x, event.y);
    if (event.kind === 'telegraphed') link.windupEndsAt = event.tick === world.tick ? world.time + event.seconds : 0;
    if (event.kind === 'spawned' || event.kind === 'phaseChanged' || event.kind === 'evaded') link.restated = true;
  }

  /** Two commands can change an enemy's stats and leave no event. */
  #noteCommand(command: Command): void {
    if (command.call === 'updateEnemy') {
      const link = this.enemies.byId.get(command.args[0]);
      if (link) link.restated = true;
    } else if (command.call === 'restore') {
      this.#tick = -1;
      for (const link of this.enemies.links) {
        link.restated = true;
        link.windupEndsAt = 0;
      }
    }
  }
}
