import type { Point, World, WorldEvent } from 'mobwright';
import { pointAt, TAU } from '../../geometry.js';

const SURGE_SECONDS = 32;
const SURGE_SIZE = 48;
const MAX_BOSS_SCALING = 2;
const OPENING_SIZE = 90;
const GOLDEN_ANGLE = 2.39996;

/** Sets the difficulty: it scales the pack's waves up as the ship grows, and periodically spawns a ring round it. */
export class Director {
  #nextSurge = SURGE_SECONDS / 4;
  #nextTuning = 0;

  constructor(
    private readonly world: World,
    private readonly ship: Point,
  ) {
    this.#updateDifficulty();
    if (world.pack.waves) this.#spawnOpeningCrowd();
  }

  /** Returns true if a surge spawned in this step. */
  step(): boolean {
    if (this.world.time >= this.#nextTuning) this.#updateDifficulty();
    if (this.world.time < this.#nextSurge) return false;
    this.#nextSurge += SURGE_SECONDS;
    return this.surge();
  }

  surge(): boolean {
    return this.#spawnRing(SURGE_SIZE, 72, Math.floor(this.world.time / SURGE_SECONDS));
  }

  /** Spawns the pack's boss now, with the waves' current scaling. */
  callBoss(): void {
    const boss = this.world.pack.types.find((type) => type.boss);
    const scaling = this.world.waves.scaling;
    if (boss) this.world.spawn([{ type: boss.id, ...pointAt(this.ship, -0.6, 60), scaling }]);
  }

  /** Caps a new boss's HP. With the waves' full scaling, the fight would last many minutes. */
  capBossHp({ id, type }: WorldEvent<string, 'spawned'>): void {
    const boss = this.world.pack.types.find((candidate) => candidate.boss && candidate.id === type);
    if (!boss) return;
    const maxHp = boss.hp * MAX_BOSS_SCALING;
    if ((this.world.enemy(id)?.maxHp ?? 0) > maxHp) this.world.updateEnemy(id, { maxHp });
  }

  /**
   * Spawns the opening crowd, so that a run starts with action: a spiral of fodder, a few of each other wave type, and
   * an elite.
   */
  #spawnOpeningCrowd(): void {
    const { pack, waves } = this.world;
    const [fodder, ...others] = pack.types.filter(
      (type) => type.weight > 0 && type.movement !== 'sweep' && type.speed > 0,
    );
    const elite = pack.types.find((type) => type.protected && !type.boss);
    const requests = Array.from({ length: OPENING_SIZE }, (_, index) => {
      const other = index % 3 === 2 ? others[Math.floor(index / 3) % others.length] : undefined;
      const type = (index === OPENING_SIZE / 2 ? elite : other) ?? fodder;
      const place = pointAt(this.ship, index * GOLDEN_ANGLE, 36 + index * 1.2);
      // They do little damage, so that someone who is still finding the keys survives them.
      return type ? { type: type.id, ...place, scaling: { ...waves.scaling, damage: 0.15 } } : [];
    });
    this.world.spawn(requests.flat());
  }

  #updateDifficulty(): void {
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

  #spawnRing(count: number, radius: number, turn: number): boolean {
    const { pack, waves } = this.world;
    const chasers = pack.types.filter((type) => type.weight > 0 && type.behavior === 'chase');
    if (!pack.waves || chasers.length === 0) return false;
    const type = chasers[turn % chasers.length].id;
    const place = (index: number): Point => pointAt(this.ship, (index * TAU) / count, radius);
    const requests = Array.from({ length: count }, (_, index) => ({ type, ...place(index), scaling: waves.scaling }));
    return this.world.spawn(requests).refused < count / 2;
  }
}
