import { bots, simulate } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { LONG } from '../support/long.js';

/** Runs from corner to corner for ever, at full speed. */
const route = (corners) => (world, player) => {
  let leg = 0;
  return (dt) => {
    const { x, y, speed } = world.player(player);
    const [toX, toY] = corners[leg % corners.length];
    const gap = Math.hypot(toX - x, toY - y);
    const share = Math.min(1, (speed * dt) / gap);
    world.movePlayer(player, x + (toX - x) * share, y + (toY - y) * share);
    if (share === 1) leg++;
  };
};

const circle = (radius, sides) =>
  Array.from({ length: sides }, (_, i) => [Math.cos, Math.sin].map((axis) => radius * axis((2 * Math.PI * i) / sides)));

const WAYS = {
  'as the flee bot does': bots.flee,
  'round the edge': route([
    [1900, 1900],
    [-1900, 1900],
    [-1900, -1900],
    [1900, -1900],
  ]),
  'in a wide circle': route(circle(1500, 48)),
  'from corner to corner': route([
    [1900, 1900],
    [-1900, -1900],
  ]),
};

/** The mean number of enemies within 500 of the player, in each of minutes 2 to 10. */
function pressure(way, seed, leashEnabled) {
  const minutes = Array(10).fill(0);
  const bot = (world, player) => {
    world.leashEnabled = leashEnabled;
    const turn = way(world, player);
    return (dt) => {
      turn(dt);
      if (world.tick % 60 !== 0) return;
      const { x, y } = world.player(player);
      minutes[Math.floor(world.tick / 3600)] += world.inCircle(x, y, 500).length / 60;
    };
  };
  simulate(arena, { bot, seed, duration: 600 });
  return minutes.slice(1);
}

const sum = (values) => values.reduce((total, value) => total + value);

const CASES = [0, 1].flatMap((seed) => Object.keys(WAYS).map((way) => [way, seed]));

test.each(LONG ? CASES : CASES.slice(0, 2))(
  'in arena, one who flees %s (seed %i) has 20 enemies near in every minute, and 1.5 times as many as with no leash',
  (way, seed) => {
    const leashed = pressure(WAYS[way], seed, true);
    expect(Math.min(...leashed)).toBeGreaterThanOrEqual(20);
    expect(sum(leashed) / sum(pressure(WAYS[way], seed, false))).toBeGreaterThanOrEqual(1.5);
  },
);
