import { createStore } from 'zustand/vanilla';
import {
  type DamageOptions,
  type EffectsSource,
  FLASH_SECONDS,
  type PerformOptions,
  type Player,
  type PlayerStats,
  type TypeIdOf,
  type World,
} from '../index.js';
import type { arena } from '../packs/index.js';
import { checkAmount, checkFunction, checkKeys, checkObject, checkPositive, checkSize } from '../sim/api/checks.js';
import {
  checkClock,
  checkHit,
  checkInstructionKeys,
  readEach,
  readLeashEnabled,
  readPoint,
  readPosition,
  requestOf,
  withActionName,
} from './arguments.js';
import type { EnemyBinding } from './enemy-binding.js';
import { createStoreWorld, PLAYER, persistentStats, UNKILLABLE } from './store-world.js';
import { isolateSubscribers } from './subscribers.js';
import type {
  EnemyStore,
  EnemyStoreOptions,
  EnemyStoreState,
  HitResult,
  StoreEnemy,
  StoreProjectile,
} from './types.js';
import { WorldSync } from './world-sync.js';

const STORE_KEYS = ['pack', 'seed', 'waves', 'kernel', 'damageFormula', 'systems', 'dead'];
const RESET_KEYS = ['seed', 'pack', 'snapshot', 'allowPackChange'];
const BY_PLAYER: DamageOptions = { by: PLAYER };

const isInactive = (projectile: StoreProjectile): boolean => !projectile.active;

function prepareStep(world: World, place: ReturnType<typeof readPosition>, leashEnabled: boolean): void {
  world.movePlayer(PLAYER, ...place);
  if (world.leashEnabled !== leashEnabled) world.leashEnabled = leashEnabled;
}

/** A vanilla Zustand store over a world with one player who cannot die, for games whose ground is x/z. */
export function createEnemyStore<TypeId extends string = TypeIdOf<typeof arena>>(
  options?: EnemyStoreOptions<TypeId>,
): EnemyStore<TypeId>;
export function createEnemyStore(options: EnemyStoreOptions = {}): EnemyStore {
  let settings = { ...checkKeys(options, STORE_KEYS, 'createEnemyStore: options') };
  /** The stats that `setPlayer` has set. `reset` gives them to the player of the new world. */
  let playerStats: PlayerStats = {};
  let sync = new WorldSync(withActionName('createEnemyStore', () => createStoreWorld(settings)));

  return createStore<EnemyStoreState>()((set, get, api) => {
    isolateSubscribers(api);

    /** Updates the Zustand state, and so notifies subscribers, but only if something in it has been replaced. */
    function publish(): void {
      if (!sync.isPublished(get())) set(sync.data);
    }

    /**
     * Runs an action: applies the game's own writes to the world, runs `change`, and copies the result to the store.
     */
    function runAction<Result>(change: (world: World) => Result): Result {
      try {
        sync.pushWrites(get());
      } catch (error) {
        // Do not refresh here: that would overwrite the valid writes that have not been applied yet.
        publish();
        throw error;
      }
      try {
        return change(sync.world);
      } finally {
        sync.refresh();
        publish();
      }
    }

    /**
     * Like `runAction`, for actions that a game calls many times a frame, such as hits. It goes through all the enemies
     * only when one has been added or removed.
     */
    function runFrequentAction<Result>(change: (world: World) => Result): Result {
      if (!sync.isInSync(get())) {
        return runAction((world) => {
          sync.refresh();
          return change(world);
        });
      }
      const result = change(sync.world);
      syncIfNeeded();
      return result;
    }

    function syncNow(): void {
      runAction(() => undefined);
    }

    function syncIfNeeded(): void {
      if (!sync.isInSync(get())) syncNow();
    }

    function syncProjectiles(): void {
      const state = get();
      if (!sync.isInSync(state) || state.shockwaves.some(isInactive) || state.enemyProjectiles.some(isInactive))
        syncNow();
    }

    function hit(
      binding: EnemyBinding,
      amount: number,
      clockMs: number | undefined,
    ): HitResult & { enemy: StoreEnemy } {
      const { world } = sync;
      binding.pushWrites();
      const result = world.damage(binding.id, amount, BY_PLAYER);
      if (result === 'hit' || result === 'killed') binding.object.lastHitTime = clockMs ?? world.time * 1000;
      if (result === 'hit' && amount > 0) binding.object.hitFlashTimer = FLASH_SECONDS;
      const enemy = world.enemy(binding.id);
      if (enemy) binding.read(enemy);
      sync.collectEvents();
      return { killed: result === 'killed', enemy: binding.object };
    }

    function launch(effect: EffectsSource<string>, options: PerformOptions, color: string | undefined): void {
      runAction((world) => {
        sync.refresh();
        world.perform(effect, options);
        sync.refresh(color);
      });
    }

    function knowsType(typeId: string): boolean {
      return sync.world.pack.types.some((type) => type.id === String(typeId));
    }

    return {
      ...sync.data,

      spawnEnemies(instructions, position) {
        const requests = readEach(instructions, 'spawnEnemies: instructions', (instruction) => {
          // The store's own enemy objects are accepted whatever fields the game has added to them.
          if (sync.enemies.find((instruction as StoreEnemy).id)?.object !== instruction)
            checkInstructionKeys(instruction);
          return knowsType(instruction.typeId) ? [requestOf(instruction)] : [];
        }).flat();
        const place = position == null ? undefined : readPosition(position, 'spawnEnemies: playerPosition');
        runAction((world) => {
          if (place) world.movePlayer(PLAYER, ...place);
          world.spawn(requests);
        });
      },

      spawnEnemy(type, x, z) {
        const request = { type, ...readPoint(x, z, 'spawnEnemy: ') };
        runAction((world) => {
          const { used, capacity } = world.pool;
          if (used < capacity && knowsType(type)) world.spawn([request]);
        });
      },

      spawnShockwave(x, z, radius, damage, color) {
        const call = 'spawnShockwave';
        const shockwave = {
          radius: checkPositive(radius, `${call}: radius`),
          damage: checkSize(damage, `${call}: damage`),
        };
        withActionName(call, () => launch({ shockwave }, readPoint(x, z, `${call}: `), color));
      },

      spawnEnemyProjectile(x, z, vx, vz, damage, color) {
        const call = 'spawnEnemyProjectile';
        const [from, way] = [readPoint(x, z, `${call}: `), readPoint(vx, vz, `${call}: v`)];
        const shot = { speed: Math.sqrt(vx * vx + vz * vz), damage: checkSize(damage, `${call}: damage`) };
        withActionName(call, () => launch({ shot }, { ...from, aim: { x: x + way.x, y: z + way.y } }, color));
      },

      tick(delta, position, tickOptions) {
        checkSize(delta, 'tick: delta');
        const place = readPosition(position, 'tick: playerPosition');
        const leashEnabled = readLeashEnabled(tickOptions, 'tick');
        runAction((world) => {
          prepareStep(world, place, leashEnabled);
          world.step(delta);
        });
      },

      advance(seconds, onStep, tickOptions) {
        checkAmount(seconds, 'advance: seconds');
        checkFunction(onStep, 'advance: onStep');
        const leashEnabled = readLeashEnabled(tickOptions, 'advance');
        const { world } = sync;
        try {
          return world.advance(seconds, (dt) => {
            syncIfNeeded();
            const position = onStep(dt);
            // If `onStep` called `reset`, this world has been replaced, so its remaining steps are dropped.
            if (position === false || sync.world !== world) return false;
            const place = readPosition(position, 'advance: the result of onStep');
            runAction(() => prepareStep(world, place, leashEnabled));
            return true;
          });
        } finally {
          syncIfNeeded();
        }
      },

      tickShockwaves: syncProjectiles,
      tickEnemyProjectiles: syncProjectiles,

      damageEnemy(id, amount, clockMs) {
        checkAmount(amount, 'damageEnemy: amount');
        checkClock(clockMs, 'damageEnemy: clockMs');
        return runFrequentAction(() => {
          const binding = sync.enemies.find(id);
          return binding ? hit(binding, amount, clockMs) : { killed: false, enemy: null };
        });
      },

      damageEnemiesBatch(hits, clockMs) {
        checkClock(clockMs, 'damageEnemiesBatch: clockMs');
        readEach(hits, 'damageEnemiesBatch: hits', checkHit);
        return runFrequentAction(() => {
          const totals = new Map<EnemyBinding, number>();
          for (const { enemyId, damage } of hits) {
            const binding = sync.enemies.find(enemyId);
            if (binding) totals.set(binding, (totals.get(binding) ?? 0) + damage);
          }
          return Array.from(totals, ([binding, total]) => hit(binding, total, clockMs));
        });
      },

      killEnemy(id) {
        runFrequentAction((world) => {
          const binding = sync.enemies.find(id);
          if (binding) world.despawn(binding.id);
        });
      },

      setPlayer(stats) {
        checkObject(stats, 'setPlayer: stats');
        withActionName('setPlayer', () => sync.world.updatePlayer(PLAYER, { ...stats, ...UNKILLABLE }));
        playerStats = { ...playerStats, ...persistentStats(stats, sync.world.player(PLAYER) as Player) };
        runFrequentAction(() => undefined);
      },

      consumeTeleportEvents() {
        runFrequentAction(() => sync.collectEvents());
        return sync.teleports.drain();
      },

      consumeEvents() {
        runFrequentAction(() => sync.collectEvents());
        return sync.events.drain();
      },

      reset(resetOptions = {}) {
        const { seed = settings.seed, pack = settings.pack } = checkKeys(resetOptions, RESET_KEYS, 'reset: options');
        const next = { ...settings, seed, pack };
        sync = new WorldSync(withActionName('reset', () => createStoreWorld(next, playerStats, resetOptions)));
        settings = next;
        publish();
      },
    };
  });
}
