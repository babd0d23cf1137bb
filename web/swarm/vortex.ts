import { createWorld, type Pack, type Point, restoreWorld, type SpawnRequest, type World } from 'mobwright';
import { dampFactor, distance, pointAt, TAU } from '../geometry.js';
import { seededRandom } from '../random.js';

export type Kernel = World['kernel'];

const LURE = 1;
const CENTRE: Point = { x: 0, y: 0 };
/** Steps between passes that teleport arrived enemies back to the rim. */
const RECYCLE_STEPS = 6;

/**
 * An endless crowd that chases a lure. Enemies that reach it are teleported back to the rim. Each type has its own
 * entry point, and the entry points rotate round the rim, which winds the streams into a spiral.
 */
export class Vortex {
  world: World;
  readonly lure: Point = { x: 0, y: 0 };
  /** Where the pointer is leading the lure. If it is undefined, the lure drifts by itself. */
  aim: Point | undefined;
  readonly radius: number;
  /** An enemy within this distance of the lure has arrived. */
  readonly arrivalRadius: number;
  readonly #random: () => number;

  constructor(
    private readonly pack: Pack,
    seed: number | string,
    count: number,
    kernel: Kernel,
  ) {
    this.#random = seededRandom(seed);
    this.radius = 3.1 * Math.sqrt(count) * Math.max(0.5, ...pack.types.map((type) => type.radius));
    this.arrivalRadius = this.radius * 0.13;
    this.world = createWorld(pack, { seed, kernel });
    this.world.addPlayer({ id: LURE, ...this.lure, invulnerable: true });
    const requests: SpawnRequest[] = [];
    for (let index = 0; index < count; index++) {
      const type = index % pack.types.length;
      const travelled = this.#random() * (this.radius - this.arrivalRadius);
      requests.push({ type: pack.types[type].id, ...this.#placeInStream(type, travelled) });
    }
    this.world.spawn(requests);
    this.world.drainEvents();
  }

  /** Switches kernel by restoring a snapshot. Play continues unchanged, since the kernels agree bit for bit. */
  useKernel(kernel: Kernel): void {
    this.world = restoreWorld(this.pack, this.world.snapshot(), { kernel });
  }

  beforeStep(dt: number): void {
    const { world, lure, radius } = this;
    const drift = { x: Math.sin(world.time * 0.5) * radius * 0.16, y: Math.sin(world.time * 0.37) * radius * 0.12 };
    const goal = this.aim ?? drift;
    lure.x += (goal.x - lure.x) * dampFactor(14, dt);
    lure.y += (goal.y - lure.y) * dampFactor(14, dt);
    if (world.tick % RECYCLE_STEPS === 0) this.#recycle(RECYCLE_STEPS * dt);
    world.movePlayer(LURE, lure.x, lure.y);
    world.drainEvents();
  }

  #recycle(seconds: number): void {
    const { world, lure, arrivalRadius } = this;
    const { count, id, x, y, type } = world.columns;
    for (let at = 0; at < count; at++) {
      if ((x[at] - lure.x) ** 2 + (y[at] - lure.y) ** 2 > arrivalRadius * arrivalRadius) continue;
      const place = this.#placeInStream(type[at], this.#random() * seconds * this.pack.types[type[at]].speed);
      if (distance(place, lure) > arrivalRadius) world.teleport(id[at], place.x, place.y);
    }
  }

  /** Where an enemy of this type would be now if it had walked `travelled` units inward from its entry point. */
  #placeInStream(type: number, travelled: number): Point {
    const { types } = this.pack;
    const age = travelled / Math.max(1, types[type].speed);
    const entryPoint = type / types.length + ((this.world.time - age) * 44) / this.radius;
    const scatter = (this.#random() + this.#random() + this.#random() - 1.5) * 0.42;
    return pointAt(CENTRE, (entryPoint + scatter / types.length) * TAU, this.radius - travelled);
  }
}
