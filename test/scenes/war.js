// @ts-nocheck: tests carry no types, though a checked script imports this one.
// Random play through the commands of skills and factions, and a pack in which all of their events come about.
import { definePack, defineSystem } from 'mobwright';

const pick = (list, n) => list[n % list.length];
const typeOf = ({ pack }, n) => pick(pack.types, n).id;
const factionOf = ({ pack }, n) => pick(pack.factions, n).id;
const statusOf = ({ pack }, n) => ({ kind: pick(Object.keys(pack.statuses).slice(3), n) });

const MOVES = [
  (w, { x, y, n }) => w.spawn([{ type: typeOf(w, n), x, y, affixes: n % 3 ? [] : ['volatile'], data: { n } }]),
  (w, { x, y, n }) => w.spawn([{ type: typeOf(w, n), x, y, faction: factionOf(w, n >> 3) }]),
  (w, { x, y, n, player }) => w.spawn([{ type: typeOf(w, n), x, y, owner: player }]),
  (w, { x, y, player }) => w.movePlayer(player, x, y),
  (w, { id, n, player }) => w.damage(id, n % 50, { by: player, element: 'fire' }),
  (w, { id, n }) => w.applyStatus(id, statusOf(w, n)),
  (w, { n, player }) => (n % 4 ? w.applyPlayerStatus(player, statusOf(w, n >> 2)) : w.clearPlayerStatus(player)),
  (w, { x, y, n, id, player }) => w.cast(player, pick(w.player(player).skills, n), n & 8 ? { x, y } : { target: id }),
  (w, { x, y, n, player }) =>
    w.perform({ use: w.pack.skills[n % w.pack.sharedSkills].id }, { x, y, by: n & 8 ? player : undefined }),
  (w, { x, y, n }) =>
    w.perform([{ wait: n / 500 }, { shot: { speed: n, damage: 1, onEnd: { summon: 'egg' } } }], { x, y }),
  (w, { id, x, y, n }) => w.order(id, pick([{ kind: 'walk', x, y, fight: n > 500 }, { kind: 'hold' }, null], n)),
  (w, { id, other, n, player }) =>
    id !== other && w.order(id, { kind: pick(['follow', 'attack'], n), ...(n & 2 ? { player } : { enemy: other }) }),
  (w, { id, n }) => w.updateEnemy(id, { faction: factionOf(w, n) }),
  (w, { n, player }) => w.updatePlayer(player, { hp: n % 5 ? 400 : 0, faction: factionOf(w, n % 7 ? 1 : n) }),
  (w, { id, player }) => w.startAttack(player, id),
  (w, { id, n }) => (n % 2 ? w.despawn(id) : w.removeArea(w.areas.id[0] ?? 0)),
  (w, { x, y, player }) => [w.removePlayer(player), w.addPlayer({ id: player, x, y })],
  (w, { n }) => (n % 2 ? w.skip(n / 300) : w.signal('bless', { n })),
];

export const MOVE_COUNT = MOVES.length;

/** A `move` past the last is a step. The world needs the players 1 and 'two', the type `egg` and the affix `volatile`. */
export function makeMove(world, { move, x, y, n }) {
  const ids = [...world.ids(), 9999];
  if (move >= MOVES.length) return world.step();
  return MOVES[move](world, { x, y, n, id: pick(ids, n >> 2), other: pick(ids, n >> 5), player: n & 16 ? 1 : 'two' });
}

const pack = definePack({
  ...{ format: 1, name: 'war', tickRate: 20, pool: { capacity: 30 } },
  statuses: {
    poison: { seconds: 2, perSecond: 3, stacks: 3 },
    thorns: { seconds: 3, reflect: 0.5, absorb: 5 },
    charm: { seconds: 1, faction: 'players' },
  },
  factions: { guards: { foes: ['enemies'] } },
  lanes: {
    north: [
      [0, 30],
      [10, 10],
      [0, -10],
    ],
  },
  affixes: { volatile: { cost: 1, reactions: [{ on: 'death', do: { use: 'bog' } }] } },
  skills: {
    wand: {
      every: 0.7,
      range: 50,
      do: { shot: { speed: 60, damage: 3, homing: 2, bounce: 1, onHit: { status: 'poison' } } },
    },
    bog: {
      every: 2,
      do: { area: { at: 'target', radius: 9, seconds: 2, every: 0.5, do: [{ damage: [1, 3] }, { push: 2 }] } },
    },
    beam: {
      every: 1,
      telegraph: 0.4,
      interruptible: true,
      do: { area: { shape: 'line', length: 30, seconds: 1, sweep: 3, do: { damage: 2 } } },
    },
    bite: { every: 1, range: 20, do: { repeat: { times: 2, every: 0.2, do: { damage: { amount: 4, drain: 1 } } } } },
  },
  player: { hp: 400, skills: ['wand', 'bite'] },
  enemies: {
    wolf: { hp: 40, behavior: 'melee', speed: 30, damage: [2, 5], attackRange: 4, aggro: 'aggressive' },
    lich: { hp: 60, speed: 15, skills: ['beam', 'bog', 'bite'] },
    egg: { hp: 30, speed: 40, aggro: 'never', reactions: [{ on: 'spawn', do: [{ wait: 2 }, { transform: 'lich' }] }] },
  },
  waves: { warning: 0.3, director: { credits: 2 }, phases: [{ roster: { wolf: 1, egg: 1 }, lane: 'north' }] },
});

const blessings = defineSystem({
  name: 'blessings',
  state: { given: 0 },
  step(world, state, { events, random }) {
    for (const { name } of events) if (name === 'bless') world.healPlayer(1, ++state.given * random());
  },
});

export const WAR = {
  name: 'skills and factions, under random calls',
  pack,
  options: { systems: [blessings] },
  turns: 500,
  setUp(world) {
    for (const id of [1, 'two']) world.addPlayer({ id });
  },
  play(world, { below }) {
    return [
      makeMove(world, { move: below(MOVE_COUNT), x: below(80) - 40, y: below(80) - 40, n: below(1000) }),
      world.step(),
    ];
  },
};
