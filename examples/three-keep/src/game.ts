// The rules of the game. Nothing here draws, and all of it is in Mobwright's axes, where z is up.
import { createWorld, type Place, type Player, type RouteCorner } from 'mobwright';
import pack from './pack.generated';

export { pack };

const HERO = 1;
export const PULSE = { every: 0.6, radius: 3.5, damage: 1, knockback: 1.2 };
export const BEACONS: readonly Place[] = [
  { x: 0, y: -6, z: 0 },
  { x: -20, y: -15, z: 4.5 },
  { x: 0, y: -17, z: 9 },
];

export class Game {
  readonly world;
  readonly lit = new Set<Place>();
  kills = 0;
  pulsedAt = 0;
  /** Where the hero was before the last step, to draw between the two. */
  previous: Place;
  /** The corners that the hero has yet to walk to, after a click. */
  route: RouteCorner[] = [];
  #spareSeconds = 0;

  constructor(seed: number) {
    this.world = createWorld(pack, { seed });
    this.world.addPlayer({ id: HERO });
    this.previous = this.hero;
  }

  get hero(): Player {
    return this.world.player(HERO) as Player;
  }

  /** How far the clock is between the last step and the next. */
  get alpha(): number {
    return this.#spareSeconds * pack.tickRate;
  }

  get gatesAreShut(): boolean {
    return this.world.isBlocked('west');
  }

  toggleGates(): void {
    const shut = !this.gatesAreShut;
    for (const gate of ['west', 'east']) this.world.setBlocked(gate, shut);
    const goal = this.route.at(-1);
    if (goal) this.walkTo(goal);
  }

  /** The hero uses the monsters' own routes, ladders and jumps included. */
  walkTo(goal: Place): void {
    if (!this.#isOnLink) this.route = this.world.route(this.hero, goal)?.slice(1) ?? [];
  }

  get #isOnLink(): boolean {
    return this.route[0]?.link !== undefined;
  }

  /** Plays whole steps, so that the game is the same at any frame rate. `stick` is at most 1 long. */
  advance(seconds: number, stick: { x: number; y: number }): void {
    const step = 1 / pack.tickRate;
    for (this.#spareSeconds += Math.min(seconds, 0.25); this.#spareSeconds >= step; this.#spareSeconds -= step) {
      this.#move(step, stick);
      this.#fight();
      this.world.step();
      for (const event of this.world.drainEvents()) if (event.kind === 'died') this.kills++;
    }
  }

  #move(seconds: number, stick: { x: number; y: number }): void {
    const { world, hero } = this;
    const stride = hero.speed * seconds;
    let to: Place = { x: hero.x + stick.x * stride, y: hero.y + stick.y * stride, z: hero.z };
    if ((stick.x || stick.y) && !this.#isOnLink) this.route = [];
    const [corner] = this.route;
    if (corner) {
      const share = Math.min(1, stride / Math.hypot(corner.x - hero.x, corner.y - hero.y, corner.z - hero.z));
      const toward = (axis: keyof Place): number => hero[axis] + (corner[axis] - hero[axis]) * share;
      to = { x: toward('x'), y: toward('y'), z: toward('z') };
      if (share === 1) this.route.shift();
    }
    // This is all the physics that the game has: the nearest ground follows ramps, and slides along walls and ledges.
    if (!corner?.link) to = world.nearestGround(to);
    this.previous = hero;
    world.movePlayer(HERO, to.x, to.y, to.z);
    for (const beacon of BEACONS) {
      if (Math.hypot(beacon.x - to.x, beacon.y - to.y, beacon.z - to.z) < 1.5) this.lit.add(beacon);
    }
  }

  #fight(): void {
    const { world, hero } = this;
    if (world.time < this.pulsedAt + PULSE.every) return;
    this.pulsedAt = world.time;
    // With a height, the query leaves out whoever is on another storey.
    for (const id of world.inCircle(hero.x, hero.y, PULSE.radius, { z: hero.z })) {
      const enemy = world.enemy(id);
      if (!enemy) continue;
      const push = PULSE.knockback / (Math.hypot(enemy.x - hero.x, enemy.y - hero.y) || 1);
      world.damage(id, PULSE.damage, {
        by: HERO,
        knockback: { x: (enemy.x - hero.x) * push, y: (enemy.y - hero.y) * push },
      });
    }
  }
}
