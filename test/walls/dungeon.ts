import { packOf } from '../support/world.js';
import { randomRows } from './maps.js';

/** Between them, these use every way to move, to fight and to give up. Sizes are in units of `unit`. */
function bestiary(roll, unit) {
  const common = () => ({
    hp: 40,
    damage: 3,
    speed: roll.pick([1, 3, 12]) * unit,
    radius: roll.pick([0.1, 0.3, 0.8]) * unit,
    attackRange: 1.2 * unit,
    aggroRange: 5 * unit,
    assistRange: 3 * unit,
    chaseRange: roll.pick([4, 40]) * unit,
    leashGrace: roll.pick([0, 2]),
    respawn: roll.pick([0, 1, 4]),
    behavior: 'melee',
    aggro: roll.pick(['passive', 'aggressive']),
    leash: roll.pick(['return', 'return', 'give-up']),
  });
  const shot = { every: 1, range: 6 * unit, telegraph: 0.3, speed: 20 * unit, damage: 2 };
  return {
    guard: { ...common(), windup: 0.3 },
    statue: { ...common(), speed: 0 },
    bull: { ...common(), charge: { every: 1, telegraph: 0.2, speed: 60 * unit, distance: 9 * unit } },
    imp: { ...common(), behavior: 'teleport', blink: { every: 0.7, distance: 5 * unit } },
    caster: { ...common(), behavior: 'sniper_mobile', keepDistance: [2 * unit, 4 * unit], shot },
    coward: { ...common(), reactions: [{ when: { hpBelow: 0.9 }, do: { flee: 2, callHelp: 8 * unit }, every: 3 }] },
    lord: {
      ...common(),
      reactions: [{ when: { after: 1 }, do: { enrage: { speed: 2, damage: 2 } } }],
      phases: [{ below: 0.8, speed: 5 * unit, summon: { enemy: 'ghoul', count: 2, every: 1, max: 4 } }],
      onDeath: { summon: { enemy: 'ghoul', count: 2 } },
    },
    ghoul: { hp: 5, damage: 1, speed: 4 * unit, radius: 0.4 * unit },
  };
}

/** A pack with a random map and random residents, and a way to pick places on it, walls and surroundings included. */
export function randomDungeon(roll) {
  const cell = roll.pick([1, 10, 0.7, 64]);
  const [columns, rows] = [4 + roll.below(14), 4 + roll.below(14)];
  const [x, y] = [roll.pick([0, -3.3, 1000]), roll.pick([0, 7.1, -500])];
  const map = randomRows(roll, columns, rows, roll.pick([0.1, 0.25, 0.4]));
  // The middle stays free whatever doors shut, so that there is always somewhere to stand.
  const refuge = [columns >> 1, rows >> 1];
  map[refuge[1]] = `${map[refuge[1]].slice(0, refuge[0])}.${map[refuge[1]].slice(refuge[0] + 1)}`;
  const margin = roll.pick([0, 0, -0.5, 3]) * cell;
  const bounds = {
    minX: x - margin,
    minY: y - margin,
    maxX: x + columns * cell + margin,
    maxY: y + rows * cell + margin,
  };
  const inside = () => ({ x: roll.between(bounds.minX, bounds.maxX), y: roll.between(bounds.minY, bounds.maxY) });
  // Grid lines and corners are where rounding bites, so many places lie exactly on them.
  const anywhere = () =>
    roll.chance(0.6)
      ? inside()
      : { x: x + ((roll.below(2 * columns + 5) - 2) / 2) * cell, y: y + ((roll.below(2 * rows + 5) - 2) / 2) * cell };
  const enemies = bestiary(roll, cell);
  const spawns = Object.keys(enemies)
    .filter((enemy) => enemy !== 'ghoul')
    .map((enemy) => ({
      enemy,
      ...inside(),
      count: 1 + roll.below(2),
      wanderRadius: roll.pick([0, 4]) * cell,
      ...(roll.chance(0.3) && { link: 'pack' }),
      ...(roll.chance(0.3) && { patrol: [inside(), inside(), inside()].map((point) => [point.x, point.y]) }),
    }));
  const pack = packOf(enemies, {
    tickRate: 10,
    bounds,
    grid: { cell, x, y, rows: map },
    pool: { capacity: 24 },
    leash: { distance: 12 * cell, ring: [2 * cell, 5 * cell] },
    wander: { speed: 2 * cell, pause: [0.2, 2], offset: [cell, 3 * cell], arrive: 0.2 * cell },
    player: { hp: 60, radius: 0.3 * cell, damage: 6, attackRange: 3 * cell, attackInterval: 0.4 },
    spawns,
  });
  return { pack, cell, columns, rows, refuge, anywhere };
}
