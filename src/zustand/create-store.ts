import { createStore } from 'zustand/vanilla';
import {
  createWorld,
  type DamageOptions,
  FLASH_SECONDS,
  type PackTables,
  restoreWorld,
  type TypeIdOf,
  type World,
} from '../index.js';
import { arena } from '../packs/index.js';
import { checkAmount, checkBoolean, checkCoordinate, checkObject, checkSize, refuse } from '../sim/commands/checks.js';
import { checkClock, readEach, renaming, requestOf } from './arguments.js';
import type { EnemyLink } from './enemy-link.js';
import { Mirror } from './mirror.js';
import type {
  EnemyStore,
  EnemyStoreOptions,
  EnemyStoreState,
  HitResult,
  ResetOptions,
  StoreEnemy,
  StoreProjectile,
} from './types.js';

const PLAYER = 1;
const UNKILLABLE = { hp: Number.POSITIVE_INFINITY, maxHp: Number.POSITIVE_INFINITY };
const BY_PLAYER: DamageOptions = { by: PLAYER };

const isOff = (projectile: StoreProjectile): boolean => !projectile.active;

function openWorld(options: EnemyStoreOptions, { snapshot, allowPackChange }: ResetOptions = {}): World {
  const { pack = arena as PackTables, waves = false, kernel, damageFormula, seed, dead } = options;
  const world =
    snapshot === undefined
      ? createWorld(pack, { seed, waves, kernel, damageFormula, dead })
      : restoreWorld(pack, snapshot, { kernel, damageFormula, allowPackChange });
  const player = world.player(PLAYER);
  if (!player) world.addPlayer({ id: PLAYER, ...UNKILLABLE });
  else if (player.hp !== UNKILLABLE.hp) world.updatePlayer(PLAYER, UNKILLABLE);
  return world;
}

/** A vanilla Zustand store over a world with one player who cannot die, for games whose ground is x/z. */
export function createEnemyStore<TypeId extends string = TypeIdOf<typeof arena>>(
  options?: EnemyStoreOptions<TypeId>,
): EnemyStore<TypeId>;
export function createEnemyStore(options: EnemyStoreOptions = {}): EnemyStore {
  let settings = { ...checkObject(options, 'createEnemyStore: options') };
  let mirror = new Mirror(renaming('createEnemyStore', () => openWorld(settings)));

  return createStore<EnemyStoreState>()((set, get) => {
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
      if (!mirror.isSettled(get())) settle();
      return result;
    }

    function settle(): void {
      act(() => undefined);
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

      spawnEnemies(instructions) {
        const requests = readEach(instructions, 'spawnEnemies: instructions', (instruction) =>
          knowsType(instruction.typeId) ? [requestOf(instruction)] : [],
        ).flat();
        act((world) => world.spawn(requests));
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
        if (typeof position?.length !== 'number') refuse('tick: playerPosition', '[x, y, z]', position);
        const x = checkCoordinate(position[0], 'tick: playerPosition[0]');
        const height = checkCoordinate(position[1], 'tick: playerPosition[1]');
        const z = checkCoordinate(position[2], 'tick: playerPosition[2]');
        const leashEnabled = checkBoolean(tickOptions?.leashEnabled ?? true, 'tick: leashEnabled');
        act((world) => {
          world.movePlayer(PLAYER, x, z, height);
          if (world.leashEnabled !== leashEnabled) world.leashEnabled = leashEnabled;
          world.step(delta);
        });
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
        readEach(hits, 'damageEnemiesBatch: hits', ({ damage }) => checkAmount(damage, 'damage'));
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
        const { seed = settings.seed, pack = settings.pack } = checkObject(resetOptions, 'reset: options');
        const next = { ...settings, seed, pack };
        mirror = new Mirror(renaming('reset', () => openWorld(next, resetOptions)));
        settings = next;
        publish();
      },
    };
  });
}
