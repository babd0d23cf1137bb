// The `meadow` pack's residents on a field of any size, and players who hunt them.
import { createWorld, definePack } from 'mobwright';
import { meadow } from 'mobwright/packs';
import { generator } from './random.js';

/** @import { World } from 'mobwright' */
/** @import { Runner } from '../types.js' */

/** They all start at rest. This much time in long steps puts their strolls out of step. */
const LEAD_IN = { steps: 8, seconds: 1 };
const { speed = 0, attackRange = 0 } = meadow.source.player;
const STRIDE = speed / meadow.tickRate;
const STAND_OFF = attackRange / 2;

/**
 * Once a second a player attacks the nearest monster, and in every step walks toward where that was.
 * @param {World} world
 * @param {{ id: number, x: number, y: number, goalX: number, goalY: number }} hunter
 */
function hunt(world, hunter) {
  if ((world.tick + hunter.id) % meadow.tickRate === 0) {
    const prey = world.nearest(hunter.x, hunter.y);
    if (prey !== undefined && world.startAttack(hunter.id, prey) === 'ok') {
      ({ x: hunter.goalX, y: hunter.goalY } = world.enemy(prey) ?? hunter);
    }
  }
  const dx = hunter.goalX - hunter.x;
  const dy = hunter.goalY - hunter.y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  if (distance <= STAND_OFF) return;
  hunter.x += (dx / distance) * STRIDE;
  hunter.y += (dy / distance) * STRIDE;
  world.movePlayer(hunter.id, hunter.x, hunter.y);
}

/**
 * The field gives each resident as much room as it has in `meadow`.
 * @param {number} count
 * @returns {Runner}
 */
export function residents(count, { players = 500 } = {}) {
  const { spawns } = meadow.source;
  const half = meadow.bounds.maxX * Math.sqrt(count / spawns.length);
  const pack = definePack({
    ...meadow.source,
    bounds: { minX: -half, minY: -half, maxX: half, maxY: half },
    spawns: spawns.slice(0, count).map((spawn, index) => ({
      ...spawn,
      count: Math.ceil((count - index) / spawns.length),
      area: /** @type {const} */ ([half, half]),
    })),
  });
  const world = createWorld(pack, { kernel: 'wasm' });
  for (let step = 0; step < LEAD_IN.steps; step++) {
    world.step(LEAD_IN.seconds);
    world.drainEvents();
  }

  const random = generator();
  const hunters = Array.from({ length: players }, (_, id) => {
    const [x, y] = [(2 * random() - 1) * half, (2 * random() - 1) * half];
    world.addPlayer({ id, x, y, hp: Infinity });
    return { id, x, y, goalX: x, goalY: y };
  });

  return {
    step() {
      for (const hunter of hunters) hunt(world, hunter);
      world.step();
      world.drainEvents();
    },
    places: () => world.columns,
  };
}
