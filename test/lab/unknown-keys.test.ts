import { createWorld } from 'mobwright';
import { Playback, record, replay, simulate, study } from 'mobwright/lab';
import { loadPack } from 'mobwright/node';
import { arena } from 'mobwright/packs';
import { parsePack } from 'mobwright/yaml';
import { expect, test } from 'vitest';

const bytes = () => record(createWorld(arena)).bytes();

test.each([
  ['simulate', 'sed', 'seed', (options) => simulate(arena, options)],
  ['study', 'worker', 'workers', (options) => study(arena, options)],
  ['record', 'keepSecond', 'keepSeconds', (options) => record(createWorld(arena), options)],
  ['replay', 'behaviours', 'behaviors', (options) => replay(bytes(), options)],
  ['Playback', 'standins', 'standIns', (options) => new Playback(bytes(), options)],
  ['loadPack', 'onWarn', 'onWarning', (options) => loadPack('packs/arena.yaml', options)],
  ['parsePack', 'filename', 'file', (options) => parsePack('format: 1', options)],
])('%s refuses the option %s, and suggests %s', async (_, wrong, right, call) => {
  await expect(async () => call({ [wrong]: 1 })).rejects.toThrow(`"${wrong}"; did you mean "${right}"?`);
});

test("a study's unknown option is a LabError", async () => {
  await expect(study(arena, { sed: 1 })).rejects.toMatchObject({ name: 'LabError', code: 'options' });
});

test('a game that passes reads back to the world is recorded, and replays', () => {
  const world = createWorld(arena);
  const recorder = record(world);
  world.addPlayer({ id: 1 });
  const [id] = world.spawn([{ type: 'FODDER_BASIC', x: 30, y: 0 }]).ids;
  world.spawn([{ ...world.enemy(id), x: -30 }]);
  world.updateEnemy(id, { ...world.enemy(id), speed: 3 });
  world.updatePlayer(1, { ...world.player(1), level: 2 });
  world.step();
  const { difference, world: again } = replay(recorder.bytes());
  expect([difference, again.count, again.enemy(id).speed]).toEqual([undefined, world.count, 3]);
});
