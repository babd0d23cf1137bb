import { definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { createEnemyStore, type EnemyHit } from 'mobwright/zustand';
import { MathUtils, Vector3 } from 'three';
import { create } from 'zustand';

export const pack = definePack({ ...arena.source, pool: { capacity: 600 } });

export const enemyStore = createEnemyStore({ pack, waves: true });

/** The store's player cannot die, so health is the game's own. */
export const useScore = create(() => ({ hull: 100, score: 0 }));

const SHIP_SPEED = 42;
const GUN = { every: 0.11, range: 75, speed: 190, damage: 20, width: 1.5 };
export const BURST_SECONDS = 0.45;

export const ship = { position: new Vector3(), was: new Vector3(), velocity: new Vector3(), reloadIn: 0 };
export const effects = {
  bolts: [] as { position: Vector3; was: Vector3; velocity: Vector3; secondsLeft: number }[],
  bursts: [] as { x: number; z: number; radius: number; color: string; age: number }[],
};

export function startGame(): void {
  const { reset, spawnEnemies } = enemyStore.getState();
  reset({ seed: Date.now() });
  // Skip the arena's gentle opening, and double its pace.
  const { waves } = enemyStore.getState().world;
  waves.time = 100;
  waves.rate = 2;
  spawnEnemies(
    Array.from({ length: 48 }, (_, at) => ({
      typeId: at % 12 === 0 ? 'SHOCKWAVE_BLOB' : at % 12 === 6 ? 'SNIPER_MOBILE' : 'FODDER_BASIC',
      x: Math.cos(at) * (70 + 2 * at),
      z: Math.sin(at) * (70 + 2 * at),
    })),
  );
  ship.position.set(0, 0, 0);
  ship.was.set(0, 0, 0);
  ship.velocity.set(0, 0, 0);
  ship.reloadIn = 0;
  effects.bolts = [];
  effects.bursts = [];
  useScore.setState(useScore.getInitialState());
}

/** Interpolates a coordinate between its values before and after the last step. */
export const interpolate = (was: number, now: number): number =>
  MathUtils.lerp(was, now, enemyStore.getState().world.alpha);

/** Plays one frame, with the ship steering along `direction`. */
export function playFrame(seconds: number, direction: Vector3): void {
  if (useScore.getState().hull <= 0) return;
  // The game's own rules run once for each fixed step, so the frame rate has no bearing on them.
  enemyStore.getState().advance(seconds, (dt) => {
    readEvents();
    if (useScore.getState().hull <= 0) return false;
    flyShip(dt, direction);
    fire(dt);
    flyBolts(dt);
    return ship.position.toArray();
  });
  for (const burst of effects.bursts) burst.age += seconds;
  effects.bursts = effects.bursts.filter((burst) => burst.age < BURST_SECONDS);
}

function flyShip(dt: number, direction: Vector3): void {
  const { minX, maxX, minY, maxY } = pack.bounds;
  const { position, was, velocity } = ship;
  was.copy(position);
  velocity.lerp(direction.clone().setLength(SHIP_SPEED), 1 - Math.exp(-6 * dt));
  position.addScaledVector(velocity, dt);
  position.set(MathUtils.clamp(position.x, minX, maxX), 0, MathUtils.clamp(position.z, minY, maxY));
}

function fire(dt: number): void {
  ship.reloadIn -= dt;
  if (ship.reloadIn > 0) return;
  // The world's ground is x/y, so its y is our z.
  const { world } = enemyStore.getState();
  const id = world.nearest(ship.position.x, ship.position.z, GUN.range);
  const target = id === undefined ? undefined : world.enemy(id);
  if (!target) return;
  const velocity = new Vector3(target.x, 0, target.y).sub(ship.position).setLength(GUN.speed);
  effects.bolts.push({
    position: ship.position.clone(),
    was: new Vector3(),
    velocity,
    secondsLeft: GUN.range / GUN.speed,
  });
  ship.reloadIn = GUN.every;
}

function flyBolts(dt: number): void {
  const { world, damageEnemiesBatch } = enemyStore.getState();
  const hits: EnemyHit[] = [];
  effects.bolts = effects.bolts.filter((bolt) => {
    const { x, z } = bolt.was.copy(bolt.position);
    bolt.position.addScaledVector(bolt.velocity, dt);
    bolt.secondsLeft -= dt;
    const enemyId = world.alongSegment(x, z, bolt.position.x, bolt.position.z, GUN.width).at(0);
    if (enemyId !== undefined) hits.push({ enemyId, damage: GUN.damage });
    return enemyId === undefined && bolt.secondsLeft > 0;
  });
  for (const { killed, enemy } of damageEnemiesBatch(hits)) {
    if (!killed) continue;
    effects.bursts.push({ x: enemy.x, z: enemy.z, radius: 4 * enemy.radius, color: enemy.color, age: 0 });
    // Each wreck also yields a little scrap for repairs.
    useScore.setState(({ score, hull }) => ({ score: score + enemy.xpReward, hull: Math.min(100, hull + 0.5) }));
  }
}

function readEvents(): void {
  const { consumeEvents, consumeTeleportEvents } = enemyStore.getState();
  for (const { newX, newZ } of consumeTeleportEvents()) {
    effects.bursts.push({ x: newX, z: newZ, radius: 7, color: '#8fa3ff', age: 0 });
  }
  for (const event of consumeEvents()) {
    if (event.kind !== 'playerHit') continue;
    effects.bursts.push({ x: ship.position.x, z: ship.position.z, radius: 8, color: '#ff3344', age: 0 });
    useScore.setState(({ hull }) => ({ hull: Math.max(0, hull - event.amount) }));
  }
}
