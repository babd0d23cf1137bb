import { createWorld, type Pack, type Player, type Point, type World, type WorldEvent } from 'mobwright';
import { seededRandom } from '../../random.js';
import { Director } from './director.js';
import type { ArenaEvent } from './events.js';
import { Pickups } from './pickups.js';
import { PLAYER, Ship } from './ship.js';
import { rollOffer, startingRanks, type UpgradeId, xpToNextLevel } from './upgrades.js';
import { Weapons } from './weapons.js';

/** Controls the ship: either the visitor's input or an autopilot. */
export interface Pilot {
  /** The direction to fly in, at most 1 long. */
  direction(run: Run): Point;
  /** Picks an upgrade at once. Without it, the run waits for `choose`. */
  pick?(run: Run, offer: UpgradeId[]): UpgradeId;
}

export type RunEvent = WorldEvent | ArenaEvent;

const REPAIR_CHANCE = 0.006;
const REPAIR_HP = 25;

/** The state and rules of one survivors run. It does no drawing. */
export class Run {
  readonly world: World;
  readonly ship: Ship;
  readonly weapons: Weapons;
  readonly director: Director;
  readonly pickups = new Pickups();
  readonly ranks = startingRanks();
  level = 1;
  xp = 0;
  kills = 0;
  /** The run is paused while either of these is set. Clear an outcome of `won` to keep playing. */
  offer: UpgradeId[] | undefined;
  outcome: 'won' | 'lost' | undefined;
  #events: RunEvent[] = [];
  readonly #random: () => number;

  constructor(pack: Pack, seed: number | string) {
    this.#random = seededRandom(seed);
    this.world = createWorld(pack, { seed });
    this.world.addPlayer({ id: PLAYER });
    this.ship = new Ship(pack.player.start);
    this.weapons = new Weapons(this.world, this.ship, this.ranks, this.#random, (event) => this.#events.push(event));
    this.director = new Director(this.world, this.ship);
  }

  get player(): Player {
    return this.world.player(PLAYER) as Player;
  }

  /** Runs the game's own rules before a step of `world.advance`. Returns false while the run is paused. */
  beforeStep(dt: number, pilot: Pilot): boolean {
    const { world, ship, ranks } = this;
    this.#drainWorldEvents();
    if (!this.offer && this.xp >= xpToNextLevel(this.level)) this.#levelUp();
    if (this.offer && pilot.pick) this.choose(pilot.pick(this, this.offer));
    if (this.offer || this.outcome) return false;

    ship.fly(dt, pilot.direction(this), world.pack.player.speed * (1 + 0.08 * ranks.thrust), world.pack.bounds);
    world.movePlayer(PLAYER, ship.x, ship.y);
    if (ranks.hull > 0) world.healPlayer(PLAYER, 0.4 * ranks.hull * dt);
    if (this.director.step()) this.#events.push({ kind: 'surge' });
    this.weapons.step(dt);
    for (const { kind, xp } of this.pickups.step(dt, ship, 22 * (1 + 0.4 * ranks.magnet))) {
      this.xp += xp;
      if (kind === 'repair') world.healPlayer(PLAYER, REPAIR_HP);
      if (kind === 'magnet') this.pickups.attractAllGems();
      this.#events.push({ kind: 'collected', pickup: kind });
    }
    return true;
  }

  choose(id: UpgradeId): void {
    if (!this.offer?.includes(id)) return;
    this.offer = undefined;
    this.ranks[id]++;
    const { maxHp } = this.player;
    if (id === 'hull') this.world.updatePlayer(PLAYER, { maxHp: maxHp + 25 });
    this.world.healPlayer(PLAYER, id === 'repair' ? maxHp / 2 : id === 'hull' ? 35 : 10);
    this.#events.push({ kind: 'levelled' });
  }

  /** Returns the world's and the game's events since the last call, in order. */
  drainEvents(): RunEvent[] {
    this.#drainWorldEvents();
    const events = this.#events;
    this.#events = [];
    return events;
  }

  #levelUp(): void {
    this.xp -= xpToNextLevel(this.level++);
    this.offer = rollOffer(this.ranks, this.#random);
  }

  #drainWorldEvents(): void {
    for (const event of this.world.drainEvents()) {
      this.#events.push(event);
      if (event.kind === 'playerDied') this.outcome = 'lost';
      if (event.kind === 'spawned') this.director.capBossHp(event);
      if (event.kind === 'died') this.#reward(event);
    }
  }

  #reward(death: WorldEvent<string, 'died'>): void {
    const type = this.world.pack.types.find(({ id }) => id === death.type);
    this.kills++;
    if (death.xp > 0) this.pickups.drop('gem', death, death.xp);
    if (type?.protected) this.pickups.drop('magnet', { x: death.x + 4, y: death.y });
    if (type?.protected || this.#random() < REPAIR_CHANCE) this.pickups.drop('repair', { x: death.x - 4, y: death.y });
    if (type?.boss) this.outcome ??= 'won';
  }
}
