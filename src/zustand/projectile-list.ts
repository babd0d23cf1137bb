import type { EnemyType, ShockwaveColumns, ShotColumns } from '../index.js';
import type { StoreProjectile } from './types.js';

interface Link {
  readonly id: number;
  readonly object: StoreProjectile;
  /** The last refresh that found it in the world. */
  seenIn: number;
}

/** The world's shots, or its shockwaves, as objects. */
export class ProjectileList {
  list: StoreProjectile[] = [];
  #links: Link[] = [];
  readonly #byId = new Map<number, Link>();
  #refreshes = 0;

  constructor(
    private readonly remove: (id: number) => void,
    private readonly colorOf: (owner: EnemyType) => string,
  ) {}

  /** Removes those that the game has switched off, or left out of the list that the store now holds. */
  pushWrites(held: readonly StoreProjectile[]): void {
    const links = this.#links;
    const edited = held !== this.list || held.length !== links.length;
    const kept = edited ? new Set(held.filter((entry) => entry.active).map((entry) => entry.id)) : undefined;
    for (let at = 0; at < links.length; at++) {
      const { id, object } = links[at];
      if (!object.active || kept?.has(id) === false) this.remove(id);
    }
    if (edited) this.list = links.map((link) => link.object);
  }

  refresh(columns: ShockwaveColumns & Partial<ShotColumns>, types: readonly EnemyType[]): void {
    const pass = ++this.#refreshes;
    const { prevX = columns.x, prevY = columns.y } = columns;
    const known = this.#links.length;
    for (let at = 0; at < columns.count; at++) {
      const link = this.#byId.get(columns.id[at]) ?? this.#add(columns.id[at]);
      const { object } = link;
      link.seenIn = pass;
      object.x = columns.x[at];
      object.z = columns.y[at];
      object.prevX = prevX[at];
      object.prevZ = prevY[at];
      object.radius = columns.radius[at];
      object.damage = columns.damage[at];
      object.color = this.colorOf(types[columns.type[at]]);
    }
    if (known === columns.count && known === this.#links.length) return;
    for (const link of this.#links) {
      if (link.seenIn === pass) continue;
      link.object.active = false;
      this.#byId.delete(link.id);
    }
    this.#links = this.#links.filter((link) => link.seenIn === pass);
    this.list = this.#links.map((link) => link.object);
  }

  #add(id: number): Link {
    const link = {
      id,
      object: { id, x: 0, z: 0, prevX: 0, prevZ: 0, radius: 0, damage: 0, color: '', active: true },
      seenIn: 0,
    };
    this.#links.push(link);
    this.#byId.set(id, link);
    return link;
  }
}
