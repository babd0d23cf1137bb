import { simulate, study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { field } from './packs.js';

const onlyRun = async (pack, options) => (await study(pack, { duration: 10, ...options })).variants[0].runs[0];
const hero = (skills, rest = {}) => ({ player: { hp: 100, speed: 10, damage: 1, skills }, ...rest });

test('damage is given by skill both ways, and a death names its skill', async () => {
  const skills = {
    zap: { every: 2, do: { damage: 7 } },
    hex: { every: 3, do: [{ damage: 60 }, { status: { kind: 'burn', perSecond: 1, seconds: 1 } }] },
  };
  const pack = field({ hp: 1000, aggro: 'always', attackRange: 1, skills: ['hex'] }, hero(['zap'], { skills }));
  const run = await onlyRun(pack, { bot: 'idle', duration: 6.5 });
  expect(run.damageBySkill).toEqual({ hex: expect.closeTo(121) });
  expect(run.damageByCause).toMatchObject({ skill: 120, status: expect.closeTo(1) });
  expect(run.dealtBySkill).toEqual({ zap: 21 });
  expect(run.deathLog).toEqual([{ time: 6, killer: 'slime', skill: 'hex' }]);
});

test('a bot casts its manual skills, and goes for no ally', async () => {
  const skills = { smite: { every: 4, manual: true, do: { damage: 100 } } };
  const enemies = { slime: { hp: 1000, aggro: 'never' }, friend: { hp: 5, faction: 'players', aggro: 'never' } };
  const spawns = Array.from({ length: 12 }, (_, at) => ({
    enemy: at > 0 ? 'friend' : 'slime',
    x: at > 0 ? -5 * at : 100,
    y: 0,
  }));
  for (const bot of ['farm', 'kite', 'slay']) {
    const run = await onlyRun(field({}, hero(['smite'], { skills, enemies, spawns })), { bot });
    expect([run.dealtBySkill.smite >= 200, run.near <= 1], bot).toEqual([true, true]);
  }
});

test('a bot is slowed by its statuses, and moved by a push', () => {
  const endOf = (bot, effects) => {
    const trail = [];
    const skills = { trick: { every: 1, target: 'self', do: effects } };
    const systems = [{ name: 'peek', version: 1, state: {}, step: (world) => trail.push(world.player(1)) }];
    simulate(field({}, hero(['trick'], { skills })), { bot, systems, duration: 3.5 });
    return Math.hypot(trail.at(-1).x, trail.at(-1).y);
  };
  expect(endOf('flee', { status: { kind: 'slow', factor: 0, seconds: 9 } })).toBeCloseTo(10);
  expect(endOf('idle', { push: 4 })).toBeCloseTo(12);
});
