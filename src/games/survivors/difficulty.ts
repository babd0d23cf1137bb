// What the game adds to the pack's waves, to keep up with a ship that grows stronger.
import type { Point, World, WorldEvent } from '../../index.js';
import { addScaled } from '../../lab/bots/steering.js';

export const SURGE_SECONDS = 32;
const SURGE_SIZE = 48;
const OPENING_SIZE = 90;
const MAX_BOSS_SCALING = 2;
/** Turns as unit vectors, since engines disagree on sines: a 48th of a circle, and the golden angle. */
const SURGE_TURN: Point = { x: 0.99144486, y: 0.13052619 };
const GOLDEN_TURN: Point = { x: -0.73736888, y: 0.67549029 };

/** Unit vectors, each turned from the one before. */
function fan(count: number, turn: Point): Point[] {
  const ways = [turn];
  for (let at = 1; at < count; at++) {
    const { x, y } = ways[at - 1];
    ways.push({ x: x * turn.x - y * turn.y, y: x * turn.y + y * turn.x });
  }
  return ways;
}

export function tuneWaves({ waves }: World): void {
  const minutes = waves.time / 60;
  waves.rate = Math.max(2.6, 4.2 - minutes * 0.6);
  const speed = Math.min(1.8, 1.25 + minutes * 0.06);
  waves.scaling = { hp: 1 + minutes * 0.38, speed, damage: 0.55 + minutes * 0.055, xp: 1 };
}

/** So that a run starts with action: a spiral of fodder, a few of each other type of the waves, and an elite. */
export function spawnOpeningCrowd(world: World, ship: Point): void {
  const { pack, waves } = world;
  const [fodder, ...others] = pack.types.filter(
    (type) => type.weight > 0 && type.movement !== 'sweep' && type.speed > 0,
  );
  if (!pack.waves || !fodder) return;
  const elite = pack.types.find((type) => type.protected && !type.boss);
  // They do little damage, so that someone who is still finding the keys survives them.
  const scaling = { ...waves.scaling, damage: 0.15 };
  world.spawn(
    fan(OPENING_SIZE, GOLDEN_TURN).map((way, index) => {
      const other = index % 3 === 2 ? others[Math.floor(index / 3) % others.length] : undefined;
      const type = (index === OPENING_SIZE / 2 ? elite : other) ?? fodder;
      return { type: type.id, ...addScaled(ship, way, 36 + index * 1.2), scaling };
    }),
  );
}

/** Rings the ship with chasers. It signals `surge`, with the share of the ring that found room in the pool. */
export function surge(world: World, ship: Point): void {
  const { pack, waves, time } = world;
  const chasers = pack.types.filter((type) => type.weight > 0 && type.behavior === 'chase');
  if (!pack.waves || chasers.length === 0) return;
  const type = chasers[Math.floor(time / SURGE_SECONDS) % chasers.length].id;
  const ring = fan(SURGE_SIZE, SURGE_TURN).map((way) => ({
    type,
    ...addScaled(ship, way, 72),
    scaling: waves.scaling,
  }));
  world.signal('surge', world.spawn(ring).ids.length / SURGE_SIZE);
}

/** Caps a new boss's HP. With the waves' full scaling, the fight would last many minutes. */
export function capBossHp(world: World, { id, type }: WorldEvent<string, 'spawned'>): void {
  const boss = world.pack.types.find((candidate) => candidate.boss && candidate.id === type);
  const maxHp = MAX_BOSS_SCALING * (boss?.hp ?? 0);
  if (boss && (world.enemy(id)?.maxHp ?? 0) > maxHp) world.updateEnemy(id, { maxHp });
}
