import { createWorld, type Pack, type Player, type Point, type World } from 'mobwright';
import { type Pilot, type Progress, type Ship, survivors, type UpgradeId } from 'mobwright/games';
import { pointAt } from '../geometry.js';

const PLAYER = 1;

/** One survivors run. Its rules are in the world, as skills and a system: this only flies the ship and waits for choices. */
export class Run {
  readonly world: World;
  readonly ship: Ship;
  /** Where the ship was before the last step. */
  previous: Point;
  /** The upgrades that the run waits for the visitor to choose among. */
  offer: UpgradeId[] | undefined;
  #chosenAt = -1;
  #fliesOn = false;

  constructor(pack: Pack, seed: number | string) {
    this.world = createWorld(survivors.withWeapons(pack), { seed, systems: survivors.systems });
    this.world.addPlayer({ id: PLAYER });
    this.ship = new survivors.Ship(this.world, PLAYER);
    this.previous = this.player;
  }

  get player(): Player {
    return this.world.player(PLAYER) as Player;
  }

  get progress(): Progress {
    return survivors.progressOf(this.world) as Progress;
  }

  /** The run is paused while it has one. */
  get outcome(): 'won' | 'lost' | undefined {
    if (!this.player.alive) return 'lost';
    return this.progress.won && !this.#fliesOn ? 'won' : undefined;
  }

  /** Flies the ship for a step. With `asks`, it returns false at a new level, until `choose` is called. */
  beforeStep(dt: number, pilot: Pilot, asks: boolean): boolean {
    const { offer, level } = this.progress;
    this.offer = asks && offer.length > 0 && this.#chosenAt !== level ? (this.offer ?? [...offer]) : undefined;
    if (this.offer || this.outcome) return false;
    const { player } = this;
    this.previous = player;
    this.ship.fly(pilot(this.world, player), dt);
    return true;
  }

  choose(id: UpgradeId): void {
    this.offer = undefined;
    this.#chosenAt = this.progress.level;
    this.world.signal('choose', id);
  }

  flyOn(): void {
    this.#fliesOn = true;
  }

  /** Spawns the pack's boss now, with the waves' present scaling. */
  callBoss(): void {
    const { world } = this;
    const boss = world.pack.types.find((type) => type.boss);
    if (boss) world.spawn([{ type: boss.id, ...pointAt(this.player, -0.6, 60), scaling: world.waves.scaling }]);
  }
}
