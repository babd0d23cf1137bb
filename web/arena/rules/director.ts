import type { Point, World, WorldEvent } from 'mobwright';
import { along, TURN } from '../../geometry.js';

const SURGE_SECONDS = 32;
const SURGE_SIZE = 48;
const MOST_BOSS_SCALING = 2;
const OPENING_SIZE = 90;
const GOLDEN_ANGLE = 2.39996;

/** Turns the pack's waves up to match a ship that keeps growing, and closes a ring round it now and then. */
export class Director {
  #nextSurge = SURGE_SECONDS / 4;
  #nextTuning = 0;

  constructor(
    private readonly world: World,
    private readonly ship: Point,
  ) {
    this.#tune();
    if (world.pack.waves) this.#open();
  }

  /** True if a surge came in this step. */
  step(): boolean {
    if (this.world.time >= this.#nextTuning) this.#tune();
    if (this.world.time < this.#nextSurge) return false;
    this.#nextSurge += SURGE_SECONDS;
    return this.surge();
  }

  surge(): boolean {
    return this.#ring(SURGE_SIZE, 72, Math.floor(this.world.time / SURGE_SECONDS));
  }

  /** Brings the pack's boss on at once, at the strength of the present waves. */
  callBoss(): void {
    const boss = this.world.pack.types.find((type) => type.boss);
    const scaling = this.world.waves.scaling;
    if (boss) this.world.spawn([{ type: boss.id, ...along(this.ship, -0.6, 60), scaling }]);
  }

  /** Keeps a boss from growing with the waves as far as the rest do, which would make a fight of many minutes. */
  greet({ id, type }: WorldEvent<string, 'spawned'>): void {
    const boss = this.world.pack.types.find((candidate) => candidate.boss && candidate.id === type);
    if (!boss) return;
    const maxHp = boss.hp * MOST_BOSS_SCALING;
    if ((this.world.enemy(id)?.maxHp ?? 0) > maxHp) this.world.updateEnemy(id, { maxHp });
  }

  /** A run opens in the thick of it: a spiral of fodder, a few of all else that the waves will bring, and an elite. */
  #open(): void {
    const { pack, waves } = this.world;
    const [fodder, ...others] = pack.types.filter(
      (type) => type.weight > 0 && type.movement !== 'sweep' && type.speed > 0,
    );
    const elite = pack.types.find((type) => type.protected && !type.boss);
    const requests = Array.from({ length: OPENING_SIZE }, (_, index) => {
      const other = index % 3 === 2 ? others[Math.floor(index / 3) % others.length] : undefined;
      const type = (index === OPENING_SIZE / 2 ? elite : other) ?? fodder;
      const place = along(this.ship, index * GOLDEN_ANGLE, 36 + index * 1.2);
      // They are for show: someone still finding the keys should outlive them.
      return type ? { type: type.id, ...place, scaling: { ...waves.scaling, damage: 0.15 } } : [];
    });
    this.world.spawn(requests.flat());
  }

  #tune(): void {
    const { waves } = this.world;
    const minutes = waves.time / 60;
    waves.rate = Math.max(2.6, 4.2 - minutes * 0.6);
    waves.scaling = {
      hp: 1 + minutes * 0.38,
      speed: Math.min(1.8, 1.25 + minutes * 0.06),
      damage: 0.55 + minutes * 0.055,
      xp: 1,
    };
    this.#nextTuning += 5;
  }

  #ring(count: number, radius: number, turn: number): boolean {
    const { pack, waves } = this.world;
    const chasers = pack.types.filter((type) => type.weight > 0 && type.behavior === 'chase');
    if (!pack.waves || chasers.length === 0) return false;
    const type = chasers[turn % chasers.length].id;
    const place = (index: number): Point => along(this.ship, (index * TURN) / count, radius);
    this.world.spawn(Array.from({ length: count }, (_, index) => ({ type, ...place(index), scaling: waves.scaling })));
    return true;
  }
}
