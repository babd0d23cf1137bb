import { expect, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { fly } from '../../dist/wire/missiles.js';
import { field, until } from '../server/harness.js';
import { at, game, mirrorOf, record } from './game.js';

const enemies = {
  sniper: { behavior: 'sniper_fixed', aggro: 'always', shot: { range: 2000, speed: 900, every: 0.3, damage: 1 } },
  stomper: { behavior: 'shockwave', aggro: 'always', shockwave: { radius: 600, duration: 0.5, every: 0.7, damage: 1 } },
};
const range = () => field({ enemies, spawns: [at('sniper', 800), at('stomper', -50)], player: { hp: 1e6 } });
const empty = () => field({ spawns: [], player: { hp: 1e6, radius: 10 } });

test('version 1 lists the shots and shockwaves of enemies, and is spared what it cannot carry', async () => {
  const server = await game(range());
  const client = await server.join(1, { compact: 1 });
  server.world.perform(
    [{ shot: { speed: 10, damage: 1 } }, { area: { radius: 9, seconds: 9, every: 1, do: [{ damage: 1 }] } }],
    { x: 0, y: 900 },
  );
  await server.pass(1.6);
  const reader = new FrameReader();
  const notices = client.all('zone:frame').flatMap((message) => reader.read(message).notices);
  const made = notices.flatMap((notice) =>
    'type' in notice && notice.kind !== 'enemy' ? `${notice.type.id} ${notice.kind}` : [],
  );
  expect(new Set(made)).toEqual(new Set(['sniper shot', 'stomper shockwave']));
  expect(new Set(notices.flatMap((notice) => ('list' in notice ? notice.list : [])))).toEqual(new Set([2, 3]));
  expect(JSON.stringify(notices)).not.toContain('missile:');
});

test.each([1, 2, undefined])('a mirror shows shots and shockwaves from stream %s', async (compact) => {
  const { io, url, zone } = await game(range());
  io.removeAllListeners('connection').on('connection', (socket) => {
    socket.once('player:join', (join) => {
      socket.emit('player:joined', {});
      zone.join(socket, { id: 1 }, { ...join, compact });
    });
  });
  const mirror = await mirrorOf({ url }, 1, { compact: compact !== undefined });
  expect(mirror.zone?.version).toBe(compact);
  await until(() => expect([...mirror.shots.values()][0]).toMatchObject({ type: 'sniper', y: expect.closeTo(0, -1) }));
  await until(() => expect([...mirror.shockwaves.values()][0]).toMatchObject({ type: 'stomper', x: -50 }));
  zone.world.ids().forEach((id) => void zone.world.despawn(id));
  await until(() => expect(mirror.shots.size + mirror.shockwaves.size).toBe(0));
});

const shot = (more) => ({ shot: { speed: 300, damage: 1, radius: 10, lifetime: 1.2, ...more } });

test.each([
  ['straight shot', shot({}), 'shots', 0],
  ['shot that turns and speeds up', shot({ turn: 2, accelerate: 200 }), 'shots', 0],
  ['homing shot', shot({ homing: 3 }), 'shots', 8],
  ['shockwave', { shockwave: { radius: 500, duration: 1.2, damage: 1 } }, 'shockwaves', 0],
  [
    'sweeping beam',
    { area: { shape: 'line', length: 300, width: 9, sweep: 2, seconds: 1.2, every: 1, do: [{ damage: 1 }] } },
    'areas',
    0,
  ],
])('a JSON client can fly a %s by its course', async (_, effect, columns, mostCorrections) => {
  const server = await game(empty());
  const { world } = server;
  const client = await server.join(1);
  const truth = [];
  world.onCommand(() => {
    const { count, x, y, radius, seconds, directionX, directionY } = world[columns];
    if (count > 0)
      truth.push({
        x: x[0],
        y: y[0],
        radius: radius[0],
        left: seconds[0],
        heading: directionX && Math.atan2(directionY[0], directionX[0]),
      });
  });
  world.perform([effect], { x: 0, y: 900, aim: 0 });
  await client.next('missile:end');

  expect(client.all('missile:spawn')).toHaveLength(1);
  expect(client.all('missile:course').length).toBeLessThanOrEqual(mostCorrections);
  // A course's `seconds` says at which moment of the missile's life it starts.
  const courses = [...client.all('missile:spawn'), ...client.all('missile:course')];
  const judged = truth.filter(({ left }) => left <= courses[0].seconds);
  expect(judged.length).toBeGreaterThan(20);
  for (const { x, y, radius, left, heading } of judged) {
    const course = courses.findLast(({ seconds }) => seconds >= left - 1e-6);
    const shown = fly(course, course.seconds - left);
    expect(Math.hypot(shown.x - x, shown.y - y) + Math.abs(shown.radius - radius)).toBeLessThan(
      mostCorrections ? 25 : 5,
    );
    if (heading !== undefined) expect(Math.cos(shown.heading - heading)).toBeGreaterThan(0.999);
  }
});

test('a shot that hits between two frames is still sent, and an area comes with its outline', async () => {
  const server = await game(empty());
  const mirror = await mirrorOf(server, 1);
  const heard = record(mirror, 'missile:spawn', 'missile:end');
  server.world.perform([shot({ speed: 900 })], { x: 50, y: 0 });
  await until(() => expect(heard.map(([event]) => event)).toEqual(['missile:spawn', 'missile:end']));
  expect(heard[0][1]).toMatchObject({
    kind: 'shot',
    templateId: '',
    faction: 'enemies',
    seconds: expect.closeTo(0.05, 1),
  });

  server.world.perform([{ area: { shape: 'cone', radius: 90, angle: 1, seconds: 9, every: 1, do: [{ damage: 1 }] } }], {
    x: 0,
    y: 900,
    aim: 2,
  });
  const cone = { y: 900, radius: 90, heading: expect.closeTo(2), outline: { kind: 'cone', angle: 1 } };
  await until(() => expect([...mirror.areas.values()]).toMatchObject([cone]));
  const late = await mirrorOf(server, 2);
  await until(() => expect([...late.areas.values()]).toMatchObject([cone]));
});

test.each([1, 2, undefined])('a blast reaches those who can see any of it, on stream %s', async (compact) => {
  const server = await game(field({ spawns: [], viewDistance: 1000 }));
  const [near, far] = [await server.join(1, { compact }), await server.join(2, { compact, x: -500 })];
  const blasts = (client) => {
    const reader = new FrameReader();
    const notices = client.all('zone:frame').flatMap((frame) => reader.read(frame).notices);
    return [...client.log, ...notices].filter(({ event }) => event === 'area:blast').map(({ payload }) => payload);
  };
  const explosion = [{ area: { at: 'self', radius: 200, do: [{ damage: 1 }] } }];
  server.world.perform(explosion, { x: 1100, y: 0 });
  server.world.perform(explosion, { x: 0, y: 0, by: 1 });
  const shape = (x) => expect.objectContaining({ kind: 'circle', x, y: 0, radius: 200 });
  const own = { skill: '', faction: 'players', byCharacterId: 1, shape: shape(0) };
  await until(() => expect(blasts(near)).toEqual([{ skill: '', faction: 'enemies', shape: shape(1100) }, own]));
  await until(() => expect(blasts(far)).toEqual([own]));
});
