import { createStore } from 'zustand/vanilla';
import {
  type DamageOptions,
  FLASH_SECONDS,
  type Player,
  type PlayerStats,
  type TypeIdOf,
  type World,
} from '../index.js';
import type { arena } from '../packs/index.js';
import {
  checkAmount,
  checkCoordinate,
  checkFunction,
  checkKeys,
  checkObject,
  checkSize,
} from '../sim/commands/checks.js';
import {
  checkClock,
  checkHit,
  checkInstructionKeys,
  placeOf,
  readEach,
  readLeashEnabled,
  renaming,
  requestOf,
} from './arguments.js';
import type { EnemyLink } from './enemy-link.js';
import { Mirror } from './mirror.js';
import { lastingStats, openWorld, PLAYER, UNKILLABLE } from './open-world.js';
import { isolateSubscribers } from './subscribers.js';
import type {
  EnemyStore,
  EnemyStoreOptions,
  EnemyStoreState,
  HitResult,
  StoreEnemy,
  StoreProjectile,
} from './types.js';

const STORE_KEYS = ['pack', 'seed', 'waves', 'kernel', 'damageFormula', 'dead'];
const RESET_KEYS = ['seed', 'pack', 'snapshot', 'allowPackChange'];
const BY_PLAYER: DamageOptions = { by: PLAYER };

const isOff = (projectile: StoreProjectile): boolean => !projectile.active;

function prepareStep(world: World, place: ReturnType<typeof placeOf>, leashEnabled: boolean): void {
  world.movePlayer(PLAYER, ...place);
  if (world.leashEnabled !== leashEnabled) world.leashEnabled = leashEnabled;
}

/** A vanilla Zustand store over a world with one player who cannot die, for games whose ground is x/z. */
export function createEnemyStore<TypeId extends string = TypeIdOf<typeof arena>>(
  options?: EnemyStoreOptions<TypeId>,
): EnemyStore<TypeId>;
export function createEnemyStore(options: EnemyStoreOptions = {}): EnemyStore {
  let settings = { ...checkKeys(options, STORE_KEYS, 'createEnemyStore: options') };
  /** What `setPlayer` has set, for the player of each later game. */
  let playerStats: PlayerStats = {};
  let mirror = new Mirror(renaming('createEnemyStore', () => openWorld(settings)));

  return createStore<EnemyStoreState>()((set, get, api) => {
    isolateSubscribers(api);

    /** The one store update of an action, if it needs any. */
    function publish(): void {
      if (!mirror.isHeld(get())) set(mirror.contents);
    }

    /** Takes in what the game has written, changes the world, and shows the result. */
    function act<Result>(change: (world: World) => Result): Result {
      try {
        mirror.pushWrites(get());
      } catch (error) {
        // No refresh: it would overwrite the good writes that still wait.
        publish();
        throw error;
      }
      try {
        return change(mirror.world);
      } finally {
        mirror.refresh();
        publish();
      }
    }

    /** As `act`, for what a game calls many times a frame: it looks at every enemy only if the members change. */
    function actLightly<Result>(change: (world: World) => Result): Result {
      if (!mirror.isSettled(get())) {
        return act((world) => {
          mirror.refresh();
          return change(world);
        });
      }
      const result = change(mirror.world);
      catchUp();
      return result;
    }

    function settle(): void {
      act(() => undefined);
    }

    function catchUp(): void {
      if (!mirror.isSettled(get())) settle();
    }

    function settleProjectiles(): void {
      const held = get();
      if (!mirror.isSettled(held) || held.shockwaves.some(isOff) || held.enemyProjectiles.some(isOff)) settle();
    }

    function hit(link: EnemyLink, amount: number, clockMs: number | undefined): HitResult & { enemy: StoreEnemy } {
      const { world } = mirror;
      link.pushWrites();
      const result = world.damage(link.id, amount, BY_PLAYER);
      if (result === 'hit' || result === 'killed') link.object.lastHitTime = clockMs ?? world.time * 1000;
      if (result === 'hit' && amount > 0) link.object.hitFlashTimer = FLASH_SECONDS;
      const enemy = world.enemy(link.id);
      if (enemy) link.read(enemy);
      mirror.collectEvents();
      return { killed: result === 'killed', enemy: link.object };
    }

    function knowsType(typeId: string): boolean {
      return mirror.world.pack.types.some((type) => type.id === String(typeId));
    }

    return {
      ...mirror.contents,

      spawnEnemies(instructions, position) {
        const requests = readEach(instructions, 'spawnEnemies: instructions', (instruction) => {
          // One of the store's own objects passes, whatever fields the game has put on it.
          if (mirror.enemies.find((instruction as StoreEnemy).id)?.object !== instruction)
            checkInstructionKeys(instruction);
          return knowsType(instruction.typeId) ? [requestOf(instruction)] : [];
        }).flat();
        const place = position == null ? undefined : placeOf(position, 'spawnEnemies: playerPosition');
        act((world) => {
          if (place) world.movePlayer(PLAYER, ...place);
          world.spawn(requests);
        });
      },

      spawnEnemy(type, x, z) {
        const request = { type, x: checkCoordinate(x, 'spawnEnemy: x'), y: checkCoordinate(z, 'spawnEnemy: z') };
        act((world) => {
          const { used, capacity } = world.pool;
          if (used < capacity && knowsType(type)) world.spawn([request]);
        });
      },

      tick(delta, position, tickOptions) {
        checkSize(delta, 'tick: delta');
        const place = placeOf(position, 'tick: playerPosition');
        const leashEnabled = readLeashEnabled(tickOptions, 'tick');
        act((world) => {
          prepareStep(world, place, leashEnabled);
          world.step(delta);
        });
      },

      advance(seconds, onStep, tickOptions) {
        checkAmount(seconds, 'advance: seconds');
        checkFunction(onStep, 'advance: onStep');
        const leashEnabled = readLeashEnabled(tickOptions, 'advance');
        const { world } = mirror;
        try {
          return world.advance(seconds, (dt) => {
            catchUp();
            const position = onStep(dt);
            // After a `reset`, the rest of the frame belongs to a game that is over.
            if (position === false || mirror.world !== world) return false;
            const place = placeOf(position, 'advance: the result of onStep');
            act(() => prepareStep(world, place, leashEnabled));
            return true;
          });
        } finally {
          catchUp();
        }
      },

      tickShockwaves: settleProjectiles,
      tickEnemyProjectiles: settleProjectiles,

      damageEnemy(id, amount, clockMs) {
        checkAmount(amount, 'damageEnemy: amount');
        checkClock(clockMs, 'damageEnemy: clockMs');
        return actLightly(() => {
          const link = mirror.enemies.find(id);
          return link ? hit(link, amount, clockMs) : { killed: false, enemy: null };
        });
      },

      damageEnemiesBatch(hits, clockMs) {
        checkClock(clockMs, 'damageEnemiesBatch: clockMs');
        readEach(hits, 'damageEnemiesBatch: hits', checkHit);
        return actLightly(() => {
          const totals = new Map<EnemyLink, number>();
          for (const { enemyId, damage } of hits) {
            const link = mirror.enemies.find(enemyId);
            if (link) totals.set(link, (totals.get(link) ?? 0) + damage);
          }
          return Array.from(totals, ([link, total]) => hit(link, total, clockMs));
        });
      },

      killEnemy(id) {
        actLightly((world) => {
          const link = mirror.enemies.find(id);
          if (link) world.despawn(link.id);
        });
      },

      setPlayer(stats) {
        checkObject(stats, 'setPlayer: stats');
        renaming('setPlayer', () => mirror.world.updatePlayer(PLAYER, { ...stats, ...UNKILLABLE }));
        playerStats = { ...playerStats, ...lastingStats(stats, mirror.world.player(PLAYER) as Player) };
        actLightly(() => undefined);
      },

      consumeTeleportEvents() {
        actLightly(() => mirror.collectEvents());
        return mirror.teleports.drain();
      },

      consumeEvents() {
        actLightly(() => mirror.collectEvents());
        return mirror.events.drain();
      },

      reset(resetOptions = {}) {
        const { seed = settings.seed, pack = settings.pack } = checkKeys(resetOptions, RESET_KEYS, 'reset: options');
        const next = { ...settings, seed, pack };
        mirror = new Mirror(renaming('reset', () => openWorld(next, playerStats, resetOptions)));
        settings = next;
        publish();
      },
    };
  });
}
