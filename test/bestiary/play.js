// One fight for any entry of the bestiary. It runs on any engine.
import { createWorld, restoreWorld } from 'mobwright';
import { parsePack } from 'mobwright/yaml';

const DT = 0.125;
const STEPS = 64;

/** The player walks to and fro, and from the third second strikes harder and harder at the first enemy. */
function playStep(world) {
  const { tick } = world;
  world.movePlayer(1, Math.abs((tick % 40) - 20), 0);
  const [first] = world.ids();
  if (tick > 20 && tick % 6 === 0 && first !== undefined) {
    world.damage(first, (world.enemy(first).maxHp * tick) / 200, { by: 1 });
  }
  world.step(DT);
  return JSON.stringify(world.drainEvents());
}

/** The snapshot before each step, the events of each step, and the hash after each. */
export function recordFight(text) {
  const world = createWorld(parsePack(text), { seed: 1 });
  world.addPlayer({ id: 1 });
  world.drainEvents();
  return Array.from({ length: STEPS }, () => ({
    snapshot: Array.from(world.snapshot()),
    events: playStep(world),
    hash: world.hash(),
  }));
}

/**
 * Restores each snapshot and plays on: for two steps, or to the end from every sixteenth. Returns the steps from which
 * anything differs.
 */
function stepsThatDiffer(text, fight) {
  const pack = parsePack(text);
  const world = restoreWorld(pack, Uint8Array.from(fight[0].snapshot));
  return [...fight.keys()].filter((from) => {
    world.restore(Uint8Array.from(fight[from].snapshot));
    const ahead = fight.slice(from, from % 16 === 0 ? STEPS : from + 2);
    return ahead.some(({ events }) => playStep(world) !== events) || world.hash() !== ahead.at(-1).hash;
  });
}

export function checkAll(fights) {
  return Object.fromEntries(fights.map(({ name, text, fight }) => [name, stepsThatDiffer(text, fight)]));
}
