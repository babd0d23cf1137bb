import { defineSystem, type Player, type SystemContext, type World, type WorldEvent } from '../../index.js';
import { capBossHp, SURGE_SECONDS, spawnOpeningCrowd, surge, tuneWaves } from './difficulty.js';
import { drop, gather, type Pickup } from './pickups.js';
import {
  isWeapon,
  type Ranks,
  rollOffer,
  startingRanks,
  type UpgradeId,
  usualPick,
  xpToNextLevel,
} from './upgrades.js';
import { PERKS } from './weapons.js';

/** How a survivors run stands. The world saves and hashes it. */
export interface Progress {
  level: number;
  xp: number;
  kills: number;
  ranks: Ranks;
  /** Upgrades to choose from, with `world.signal('choose', id)`. If the next step finds no choice, it makes its own. */
  offer: UpgradeId[];
  pickups: Pickup[];
  /** True once a boss has fallen. */
  won: boolean;
  /** World times. */
  nextSurge: number;
  nextTuning: number;
}

const NAME = 'survivors';
const TUNING_SECONDS = 5;
const REPAIR_CHANCE = 0.006;
const REPAIR_HP = 25;

/** The run that this world plays; `undefined` if it plays none. */
export function progressOf(world: World): Progress | undefined {
  return world.systems.some(({ name }) => name === NAME) ? world.system<Progress>(NAME) : undefined;
}

function reward(world: World, run: Progress, death: WorldEvent<string, 'died'>, { random }: SystemContext): void {
  const { x, y, xp } = death;
  const type = world.pack.types.find(({ id }) => id === death.type);
  run.kills++;
  if (xp > 0) drop(run.pickups, 'gem', x, y, xp);
  if (type?.protected) drop(run.pickups, 'magnet', x + 4, y);
  if (type?.protected || random() < REPAIR_CHANCE) drop(run.pickups, 'repair', x - 4, y);
  if (type?.boss) run.won = true;
}

function upgrade(world: World, run: Progress, ship: Player, id: UpgradeId): void {
  const rank = ++run.ranks[id];
  run.offer = [];
  if (isWeapon(id)) {
    const skills = [...ship.skills.filter((skill) => skill !== `${id}-${rank - 1}`), `${id}-${rank}`];
    world.updatePlayer(ship.id, { skills, cooldowns: { [`${id}-${rank}`]: ship.cooldowns[`${id}-${rank - 1}`] ?? 0 } });
  }
  if (id === 'might') world.updatePlayer(ship.id, { damage: world.pack.player.damage * (1 + 0.18 * rank) });
  if (id === 'hull') world.updatePlayer(ship.id, { maxHp: ship.maxHp + 25 });
  world.healPlayer(ship.id, id === 'repair' ? ship.maxHp / 2 : id === 'hull' ? 35 : 10);
  world.signal('upgraded', id);
}

/** Gives the ship the stacks that it lacks, after an upgrade or after a death has taken them away. */
function keepPerks(world: World, { ranks }: Progress, ship: Player): void {
  for (const kind of Object.keys(PERKS) as (keyof typeof PERKS)[]) {
    const stacks = ranks[kind] - (ship.statuses.find((status) => status.kind === kind)?.stacks ?? 0);
    if (stacks > 0) world.applyPlayerStatus(ship.id, { kind, stacks });
  }
}

function collect(world: World, run: Progress, ship: Player, dt: number): void {
  for (const { kind, xp } of gather(run.pickups, ship, 22 * (1 + 0.4 * run.ranks.magnet), dt)) {
    run.xp += xp;
    if (kind === 'repair') world.healPlayer(ship.id, REPAIR_HP);
    if (kind === 'magnet') for (const other of run.pickups) if (other.kind === 'gem') other.speed ||= 1;
    world.signal('collected', kind);
  }
}

function raiseDifficulty(world: World, run: Progress, ship: Player): void {
  if (world.time >= run.nextTuning) {
    tuneWaves(world);
    if (run.nextTuning === 0) spawnOpeningCrowd(world, ship);
    run.nextTuning = world.time + TUNING_SECONDS;
  }
  if (world.time < run.nextSurge) return;
  run.nextSurge = world.time + SURGE_SECONDS;
  surge(world, ship);
}

/** Gems, levels, upgrades and rising difficulty, for a world's first player. */
export const rules = defineSystem<Progress>({
  name: NAME,
  version: 1,
  state: {
    level: 1,
    xp: 0,
    kills: 0,
    ranks: startingRanks(),
    offer: [],
    pickups: [],
    won: false,
    nextSurge: SURGE_SECONDS / 4,
    nextTuning: 0,
  },

  step(world, run, context) {
    let choice: UpgradeId | undefined;
    for (const event of context.events) {
      if (event.kind === 'spawned') capBossHp(world, event);
      if (event.kind === 'died') reward(world, run, event, context);
      if (event.kind === 'signalled' && event.name === 'choose') choice = run.offer.find((id) => id === event.data);
    }
    const ship = world.player(world.players()[0]);
    if (!ship?.alive) return;
    if (run.offer.length > 0)
      upgrade(world, run, ship, choice ?? usualPick(run.ranks, run.offer, ship.hp < 0.6 * ship.maxHp));
    keepPerks(world, run, ship);
    if (run.ranks.hull > 0) world.healPlayer(ship.id, 0.4 * run.ranks.hull * context.dt);
    raiseDifficulty(world, run, ship);
    collect(world, run, ship, context.dt);
    if (run.xp < xpToNextLevel(run.level)) return;
    run.xp -= xpToNextLevel(run.level++);
    run.offer = rollOffer(run.ranks, context.random);
  },
});
