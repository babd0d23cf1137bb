import { createWorld, type Pack, type Point, restoreWorld, type SpawnRequest, type World } from 'mobwright';
import { along, distance, easing, TURN } from '../geometry.js';
import { seededRandom } from '../random.js';

export type Kernel = World['kernel'];

const LURE = 1;
const CENTRE: Point = { x: 0, y: 0 };
/** Steps between rounds of sending arrivals back to the rim. */
const ROUND = 6;

/**
 * A crowd that pours toward a lure and never runs dry: those who arrive are sent back to the rim. Each type re-enters
 * by its own gate, and the gates circle the rim, which winds the streams into a spiral.
 */
export class Vortex {
  world: World;
  readonly lure: Point = { x: 0, y: 0 };
  /** Where the lure is wanted. Without it, it drifts. */
  aim: Point | undefined;
  readonly radius: number;
  /** Those who come this near the lure have arrived. */
  readonly eye: number;
  readonly #random: () => number;

  constructor(
    private readonly pack: Pack,
    seed: number | string,
    count: number,
    kernel: Kernel,
  ) {
    this.#random = seededRandom(seed);
    this.radius = 3.1 * Math.sqrt(count) * Math.max(0.5, ...pack.types.map((type) => type.radius));
    this.eye = this.radius * 0.13;
    this.world = createWorld(pack, { seed, kernel });
    this.world.addPlayer({ id: LURE, ...this.lure, invulnerable: true });
    const requests: SpawnRequest[] = [];
    for (let index = 0; index < count; index++) {
      const type = index % pack.types.length;
      const travelled = this.#random() * (this.radius - this.eye);
      requests.push({ type: pack.types[type].id, ...this.#placeInStream(type, travelled) });
    }
    this.world.spawn(requests);
    this.world.drainEvents();
  }

  /** The same crowd goes on from the same moment: the kernels agree bit for bit. */
  useKernel(kernel: Kernel): void {
    this.world = restoreWorld(this.pack, this.world.snapshot(), { kernel });
  }

  beforeStep(dt: number): void {
    const { world, lure, radius } = this;
    const drift = { x: Math.sin(world.time * 0.5) * radius * 0.16, y: Math.sin(world.time * 0.37) * radius * 0.12 };
    const goal = this.aim ?? drift;
    lure.x += (goal.x - lure.x) * easing(14, dt);
    lure.y += (goal.y - lure.y) * easing(14, dt);
    if (world.tick % ROUND === 0) this.#sendBack(ROUND * dt);
    world.movePlayer(LURE, lure.x, lure.y);
    world.drainEvents();
  }

  #sendBack(seconds: number): void {
    const { world, lure, eye } = this;
    const { count, id, x, y, type } = world.columns;
    for (let at = 0; at < count; at++) {
      if ((x[at] - lure.x) ** 2 + (y[at] - lure.y) ** 2 > eye * eye) continue;
      const place = this.#placeInStream(type[at], this.#random() * seconds * this.pack.types[type[at]].speed);
      if (distance(place, lure) > eye) world.teleport(id[at], place.x, place.y);
    }
  }

  /** Where one of a type would be by now, had it come `travelled` units straight in from its gate. */
  #placeInStream(type: number, travelled: number): Point {
    const { types } = this.pack;
    const age = travelled / Math.max(1, types[type].speed);
    const gate = type / types.length + ((this.world.time - age) * 44) / this.radius;
    const scatter = (this.#random() + this.#random() + this.#random() - 1.5) * 0.42;
    return along(CENTRE, (gate + scatter / types.length) * TURN, this.radius - travelled);
  }
}
