// @ts-nocheck: tests carry no types, though a checked script imports this one.
// The bestiary on a level of two storeys. Its mesh is written out, since engines may differ in the one that they build.
import 'mobwright/navmesh';
import { bestiary, packFrom } from './bestiary.js';
import { randomCall } from './random-calls.js';

/** A rectangle whose east side is `rise` higher than its west. */
const floor = (west, north, east, south, z, rise = 0) =>
  [west, north, z, east, north, z + rise, east, south, z + rise, west, south, z].join(' ');

const surface = [
  // A yard round a ramp, the deck that it leads to, and the ground under that.
  floor(-130, -130, 130, -20, 0),
  floor(-130, 20, 130, 130, 0),
  floor(-130, -20, -60, 20, 0),
  floor(-60, -12, 0, 12, 0, 20),
  floor(0, -70, 90, 70, 20),
  floor(5, -20, 130, 20, 0),
  // An island with six sides, and a perch.
  '150 -20 0 170 -35 0 190 -20 0 190 20 0 170 35 0 150 20 0',
  floor(-110, 70, -80, 100, 12),
].join(', ');

const pack = packFrom({
  ...bestiary.source,
  name: 'level',
  bounds: { minX: -200, minY: -200, maxX: 200, maxY: 200 },
  navmesh: { agent: { radius: 3, height: 10, climb: 4, slope: 45 }, surface },
  links: [
    { kind: 'jump', from: [128, 0, 0], to: [152, 0, 0] },
    { kind: 'ladder', from: [45, 76, 0], to: [45, 68, 20] },
    { kind: 'drop', from: [45, -68, 20], to: [45, -78, 0] },
  ],
  regions: { gate: { from: [-34, -12, 8], to: [-30, 12, 20] }, hatch: { from: [40, 71, 12], to: [50, 74, 16] } },
  enemies: {
    ...bestiary.source.enemies,
    raven: { hp: 20, radius: 2, speed: 45, damage: 1, moves: 'fly' },
    wraith: { hp: 20, radius: 3, speed: 30, damage: 1, moves: 'phase' },
  },
  spawns: bestiary.source.spawns.map((spawn, at) => ({ ...spawn, z: 20 * (at % 2) })),
});

const STANDS = [
  [60, 10, 20],
  [60, 10, 0],
  [170, 0, 0],
  [-95, 85, 12],
];

export const LEVEL = {
  name: 'random calls, on a level of two storeys',
  pack,
  turns: 300,
  setUp(world, dice) {
    world.addPlayer({ id: 'guide', hp: Infinity });
    const place = () => ({ x: dice.between(-130, 130), y: dice.between(-130, 130), z: dice.pick([0, 20]) });
    world.spawn(Array.from({ length: 30 }, () => ({ type: dice.pick(['rat', 'rat', 'raven', 'wraith']), ...place() })));
  },
  play(world, dice, turn) {
    if (world.player('guide') && turn % 60 === 0) world.movePlayer('guide', ...STANDS[(turn / 60) % STANDS.length]);
    if (turn % 25 === 0) world.setBlocked(dice.pick(['gate', 'hatch']), dice.chance(0.4));
    return [randomCall(world, dice), world.advance(dice.between(0, 0.12))];
  },
};
