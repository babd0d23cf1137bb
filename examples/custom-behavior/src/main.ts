import { createWorld, restoreWorld, type World } from 'mobwright';
import { ELEMENTS, type Element, elementalDamage } from './elements.js';
import pack from './pack.js';

const KNIGHT = 'knight';
const FIGHTS = 10;
const LAST_ARRIVAL = 2;
const rules = { damageFormula: elementalDamage };

function ambush(blade: Element, seed: number): World {
  const world = createWorld(pack, { seed, ...rules });
  world.addPlayer({ id: KNIGHT, level: 5, data: { element: blade } });
  return world;
}

/** The knight stands still and swings at whatever is nearest, until one side is dead or the clock says `until`. */
function fight(world: World, until = 600): { swings: number; misses: number; bites: number } {
  const tally = { swings: 0, misses: 0, bites: 0 };
  while (world.player(KNIGHT)?.alive && (world.count > 0 || world.time <= LAST_ARRIVAL) && world.time < until) {
    const nearest = world.nearest(0, 0, pack.player.attackRange);
    if (nearest !== undefined) world.startAttack(KNIGHT, nearest);
    world.step();
    for (const event of world.drainEvents()) {
      if (event.kind === 'damaged') tally.swings++;
      if (event.kind === 'damaged' && event.amount === 0) tally.misses++;
      if (event.kind === 'playerHit' && event.cause === 'shockwave') tally.bites++;
    }
  }
  return tally;
}

console.log(`Five frost wolves and a frost troll ambush a knight. Averages of ${FIGHTS} fights for each blade:\n`);
for (const blade of ELEMENTS) {
  const fights = Array.from({ length: FIGHTS }, (_, seed) => {
    const world = ambush(blade, seed);
    return { ...fight(world), seconds: world.time, won: world.count === 0 };
  });
  const wins = fights.filter(({ won }) => won).length;
  const averages = (['seconds', 'swings', 'misses', 'bites'] as const).map((key) => {
    const total = fights.reduce((sum, result) => sum + result[key], 0);
    return `${(total / FIGHTS).toFixed(1).padStart(5)} ${key}`;
  });
  console.log(`${blade.padEnd(5)}  ${String(wins).padStart(2)} wins ${averages.join(' ')}`);
}

// A snapshot holds each wolf's memory. It cannot hold a function, so the formula is passed again.
const original = ambush('fire', 1);
fight(original, 5);
const restored = restoreWorld(pack, original.snapshot(), rules);
fight(original);
fight(restored);
console.log(`\nOne fight ends at hash ${original.hash()}.`);
console.log(`Restored from its fifth second, it ends at ${restored.hash()}.`);
