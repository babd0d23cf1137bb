import fc from 'fast-check';
import { createWorld, EnemyFlag, restoreWorld } from 'mobwright';
import { expect, test } from 'vitest';
import { runs } from '../support/long.js';
import { randomDungeon } from './dungeon.js';
import { dice, inWall, joined } from './maps.js';

const CASES = runs(20);
const STEPS = 300;
/** Seconds: the longest run home, and the longest attack with no swing landed. */
const RETURN_LIMIT = 10;
const ENGAGEMENT_LIMIT = 30;
const AFFLICTED = ['slowed', 'stunned', 'burning', 'enraged', 'fleeing', 'dashing', 'returning', 'immune'].reduce(
  (bits, name) => bits | EnemyFlag[name],
  0,
);

/** Watches a world from outside, and throws at the first thing that must never happen. */
class Referee {
  alive = new Set();
  /** When each enemy began to run home, and when each player's attack last made progress. */
  returningSince = new Map();
  attackingSince = new Map();
  /** Where each enemy was when last seen. */
  places = new Map();

  constructor(world) {
    this.world = world;
    this.check('createWorld');
  }

  demand(holds, fault, id) {
    if (holds) return;
    const details = JSON.stringify([this.world.enemy(id), this.world.explain(id)]);
    throw new Error(`tick ${this.world.tick}, after ${this.after}: enemy ${id} ${fault}: ${details}`);
  }

  check(after) {
    const { world, places } = this;
    this.after = after;
    const born = new Set();
    const jumps = new Map();
    for (const event of world.drainEvents()) this.hear(event, born, jumps);
    const { bounds } = world.pack;
    const { count, id: ids, flags } = world.columns;
    this.demand(count === this.alive.size, 'and the others are not those that the events told of', 0);
    for (let index = 0; index < count; index++) {
      const enemy = world.enemy(ids[index]);
      const { id, x, y } = enemy;
      this.demand(!inWall(world, enemy), 'is in a wall', id);
      this.demand(x >= bounds.minX && x <= bounds.maxX && y >= bounds.minY && y <= bounds.maxY, 'is out of bounds', id);
      this.demand(born.has(id) || jumps.has(id) || joined(world, places.get(id), enemy), 'passed through a wall', id);
      places.set(id, enemy);
      this.checkFight(enemy, flags[index]);
      if (born.has(id) && enemy.key) this.checkNewLife(enemy, flags[index]);
    }
  }

  hear(event, born, jumps) {
    const { world, alive } = this;
    const { kind, id } = event;
    if (kind === 'spawned') {
      this.demand(!alive.has(id), 'spawned while alive', id);
      alive.add(id);
      born.add(id);
      this.returningSince.delete(id);
    } else if (kind === 'died' || kind === 'despawned') {
      this.demand(alive.delete(id), 'left a second time', id);
    } else if (kind === 'teleported') {
      jumps.set(id, event);
      const seen = event.cause !== 'blink' || world.canSee(event.fromX, event.fromY, event.x, event.y);
      this.demand(seen, 'blinked through a wall', id);
    } else if (kind === 'damaged') {
      this.demand(alive.has(id), 'was hurt while dead', id);
      this.attackingSince.delete(event.by);
    }
  }

  checkFight({ id, state, target, engagedBy }, flags) {
    const { world, returningSince, attackingSince } = this;
    const present = (player) => world.player(player)?.alive && world.player(player).targetable;
    this.demand(target === undefined || present(target), 'has a target who is gone', id);
    this.demand((state === 'fighting') === (target !== undefined), 'fights nobody', id);
    this.demand(!(flags & EnemyFlag.immune) || state === 'returning', 'is immune for no reason', id);
    if (state !== 'returning') returningSince.delete(id);
    else if (!returningSince.has(id)) returningSince.set(id, world.time);
    this.demand(!(world.time - returningSince.get(id) > RETURN_LIMIT + 1e-6), 'has been immune too long', id);
    for (const player of engagedBy) {
      this.demand(world.player(player).alive && state !== 'returning', 'is engaged, and cannot be', id);
      if (!attackingSince.has(player)) attackingSince.set(player, world.time);
      this.demand(world.time - attackingSince.get(player) <= ENGAGEMENT_LIMIT + 1e-6, 'has been engaged too long', id);
    }
  }

  checkNewLife(enemy, flags) {
    const type = this.world.pack.types.find(({ id }) => id === enemy.type);
    const { threat, route } = this.world.explain(enemy.id);
    const fresh = enemy.hp === type.hp && enemy.speed === type.speed && enemy.damage === type.damage;
    const calm = enemy.state === 'idle' && enemy.phase === 0 && !(flags & AFFLICTED);
    const traces = threat.length + route.length + enemy.engagedBy.length;
    this.demand(fresh && calm && traces === 0, 'carried something into a new life', enemy.id);
  }
}

/** What players and their game do, each as often as it is listed. */
function deedsOf(world, referee, roll, { cell, columns, rows, refuge, anywhere }) {
  const someone = (act) => () => world.players().length > 0 && act(roll.pick(world.players()));
  const enemy = () => roll.below(Math.max(...world.ids(), 0) + 2);
  const shift = (cells) => ({ x: roll.between(-cells, cells) * cell, y: roll.pick([0, 1, -1, 0.3]) * cells * cell });
  const move = (player, { x, y }) => world.movePlayer(player, x, y);
  const deeds = {
    join() {
      const id = roll.below(4);
      if (!world.player(id)) world.addPlayer({ id, ...anywhere() });
    },
    leave: someone((player) => roll.chance(0.3) && world.removePlayer(player)),
    die: someone((player) => roll.chance(0.3) && world.damagePlayer(player, Infinity)),
    revive: someone((player) => world.revivePlayer(player)),
    vanish: someone((player) => world.updatePlayer(player, { targetable: roll.chance(0.8) })),
    hide: someone((player) => move(player, anywhere())),
    kite: someone((player) => {
      const { x, y } = shift(2);
      move(player, { x: world.player(player).x + x, y: world.player(player).y + y });
    }),
    attack: someone((player) => {
      if (world.startAttack(player, enemy()) === 'ok') referee.attackingSince.delete(player);
    }),
    hit: someone((by) => world.damage(enemy(), roll.pick([1, 9, 99]), { by, knockback: shift(roll.pick([1, 30])) })),
    taunt: someone((player) => world.taunt(enemy(), player, roll.between(0, 4))),
    afflict: someone((by) => {
      const statuses = [
        { kind: 'stun' },
        { kind: 'slow', factor: roll.pick([0, 0.5]) },
        { kind: 'burn', perSecond: 9, by },
      ];
      world.applyStatus(enemy(), { ...roll.pick(statuses), seconds: roll.between(0.1, 5) });
    }),
    push: () => world.push(enemy(), ...Object.values(shift(roll.pick([0.5, 1, 8])))),
    teleport: () => world.teleport(enemy(), ...Object.values(anywhere())),
    swarm: () => roll.chance(0.3) && world.spawn(Array(1 + roll.below(8)).fill({ type: 'ghoul', ...anywhere() })),
    door() {
      const [column, row] = [roll.below(columns), roll.below(rows)];
      if (column !== refuge[0] || row !== refuge[1]) world.setBlocked(column, row, roll.chance(0.5));
    },
  };
  return [...Object.keys(deeds), 'kite', 'kite', 'hit', 'hit', 'door', 'door'].map((name) => [name, deeds[name]]);
}

function play(seed) {
  const roll = dice(seed);
  const dungeon = randomDungeon(roll);
  const world = createWorld(dungeon.pack, { seed, kernel: 'js' });
  const referee = new Referee(world);
  const deeds = deedsOf(world, referee, roll, dungeon);
  const step = (dt) => {
    world.step(dt);
    referee.check(`step(${dt})`);
  };
  const busyness = roll.pick([0.1, 0.5]);
  const savedAt = roll.below(STEPS);
  let twin: ReturnType<typeof restoreWorld>;
  for (let done = 0; done < STEPS; done++) {
    if (done === savedAt) {
      twin = restoreWorld(dungeon.pack, world.snapshot());
      world.onCommand((command) => twin.execute(command));
    }
    while (roll.chance(busyness)) {
      const [name, act] = roll.pick(deeds);
      act();
      referee.check(name);
    }
    step(roll.chance(0.9) ? 0.1 : roll.pick([0, 0.001, 1, 5]));
  }

  // Everyone hides where no route leads. Every resident's fight must end by itself, and every resident heal.
  for (const player of world.players()) {
    world.movePlayer(player, dungeon.pack.bounds.maxX + 30 * dungeon.cell, dungeon.pack.bounds.maxY);
  }
  for (let second = 0; second < 50; second++) step(1);
  for (const enemy of world.ids().map((id) => world.enemy(id))) {
    const atPeace = ['idle', 'wandering'].includes(enemy.state) && enemy.engagedBy.length === 0;
    referee.demand(!enemy.key || (atPeace && enemy.hp === enemy.maxHp && enemy.phase === 0), 'never settled', enemy.id);
  }
  expect(twin.hash()).toBe(world.hash());
}

test(
  'whatever players do in a random dungeon, its monsters stay out of walls and every state of theirs ends',
  () => {
    fc.assert(fc.property(fc.noBias(fc.nat()), play), { seed: 9, numRuns: CASES, endOnFailure: true });
  },
  6000 * CASES,
);
