// @ts-nocheck: tests carry no types, though a checked script imports this one.
// The game of the recording fixture. As a module, it is also what `replay --pack` takes.
import { createWorld } from 'mobwright';
import { record } from 'mobwright/recording';
import { BESTIARY, packFrom, RUINS, walledBestiary } from './bestiary.js';
import { diceFrom, randomCall } from './random-calls.js';

export default walledBestiary;

export const damageFormula = ({ attacker, random }) => ({
  amount: attacker.damage * random() + (attacker.data.luck ?? 0),
});

/** test/recordings/fixture.test.ts looks for each of these marks in every release's fixture. */
export function recordGame() {
  const world = createWorld(walledBestiary, { seed: 1, damageFormula });
  world.addPlayer({ id: 'marked', x: 0, y: 0, hp: Infinity, data: { bag: ['rope', -0, null] } });
  while (world.tick < 100) world.step();
  const blocks = [];
  const recorder = record(world, { write: (bytes) => blocks.push(bytes), hashEvery: 20 });
  const dice = diceFrom(1);
  while (world.tick < 220) {
    randomCall(world, dice);
    if (world.tick < 220) world.step();
  }
  world.restore(world.snapshot(), { pack: packFrom({ ...BESTIARY, grid: RUINS, name: 'edited' }) });
  world.addPlayer({ id: 'läte', x: 250.5, y: -250, invulnerable: true, data: { title: '🐀', best: Infinity } });
  for (let step = 0; step < 10; step++) world.step(0.125);
  world.overflow = 'refuse';
  recorder.stop();
  return Buffer.concat(blocks);
}
