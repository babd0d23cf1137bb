import { createWorld, type Pack, type Player, type Point, type World, type WorldEvent } from 'mobwright';
import { seededRandom } from '../../random.js';
import { Arsenal } from './arsenal.js';
import type { Cue } from './cues.js';
import { Director } from './director.js';
import { Pickups } from './pickups.js';
import { PLAYER, Ship } from './ship.js';
import { drawOffer, startingRanks, type UpgradeId, xpToLeave } from './upgrades.js';

/** Whoever flies the ship. */
export interface Pilot {
  /** The direction to fly in, at most 1 long. */
  course(run: Run): Point;
  /** Picks an upgrade at once. Without it, the run waits for `choose`. */
  pick?(run: Run, offer: UpgradeId[]): UpgradeId;
}

export type Happening = WorldEvent | Cue;

const REPAIR_CHANCE = 0.006;
const REPAIR_HP = 25;

/** One survivors run: every rule of the game, and nothing of how it looks. */
export class Run {
  readonly world: World;
  readonly ship: Ship;
  readonly arsenal: Arsenal;
  readonly director: Director;
  readonly pickups = new Pickups();
  readonly ranks = startingRanks();
  level = 1;
  xp = 0;
  kills = 0;
  /** The run stands still while there is an offer or an outcome. Clearing a `won` plays on. */
  offer: UpgradeId[] | undefined;
  outcome: 'won' | 'lost' | undefined;
  #happenings: Happening[] = [];
  readonly #random: () => number;

  constructor(pack: Pack, seed: number | string) {
    this.#random = seededRandom(seed);
    this.world = createWorld(pack, { seed });
    this.world.addPlayer({ id: PLAYER });
    this.ship = new Ship(pack.player.start);
    this.arsenal = new Arsenal(this.world, this.ship, this.ranks, this.#random, (cue) => this.#happenings.push(cue));
    this.director = new Director(this.world, this.ship);
  }

  get player(): Player {
    return this.world.player(PLAYER) as Player;
  }

  /** The game's part of a step, for `world.advance`. False while the run stands still. */
  beforeStep(dt: number, pilot: Pilot): boolean {
    const { world, ship, ranks } = this;
    this.#hearWorld();
    if (!this.offer && this.xp >= xpToLeave(this.level)) this.#levelUp();
    if (this.offer && pilot.pick) this.choose(pilot.pick(this, this.offer));
    if (this.offer || this.outcome) return false;

    ship.fly(dt, pilot.course(this), world.pack.player.speed * (1 + 0.08 * ranks.thrust), world.pack.bounds);
    world.movePlayer(PLAYER, ship.x, ship.y);
    if (ranks.hull > 0) world.healPlayer(PLAYER, 0.4 * ranks.hull * dt);
    if (this.director.step()) this.#happenings.push({ kind: 'surge' });
    this.arsenal.step(dt);
    for (const { kind, xp } of this.pickups.step(dt, ship, 22 * (1 + 0.4 * ranks.magnet))) {
      this.xp += xp;
      if (kind === 'repair') world.healPlayer(PLAYER, REPAIR_HP);
      if (kind === 'magnet') this.pickups.drawAllGems();
      this.#happenings.push({ kind: 'collected', pickup: kind });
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
    this.#happenings.push({ kind: 'levelled' });
  }

  /** Everything since the last call, in order. */
  takeHappenings(): Happening[] {
    this.#hearWorld();
    const happenings = this.#happenings;
    this.#happenings = [];
    return happenings;
  }

  #levelUp(): void {
    this.xp -= xpToLeave(this.level++);
    this.offer = drawOffer(this.ranks, this.#random);
  }

  #hearWorld(): void {
    for (const event of this.world.drainEvents()) {
      this.#happenings.push(event);
      if (event.kind === 'playerDied') this.outcome = 'lost';
      if (event.kind === 'spawned') this.director.greet(event);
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
