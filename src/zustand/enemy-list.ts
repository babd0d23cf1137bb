import type { World } from '../index.js';
import { EnemyLink } from './enemy-link.js';
import type { EnemyId, StoreEnemy } from './types.js';

/** The world's living enemies, as objects. */
export class EnemyList {
  /** Oldest first. The game holds this array, so it is replaced and never changed. */
  list: StoreEnemy[] = [];
  /** In the order of `list`, and after those any that were added since the last refresh. */
  links: EnemyLink[] = [];
  readonly byId = new Map<number, EnemyLink>();
  readonly byName = new Map<string, EnemyLink>();
  #refreshes = 0;
  #changed = false;

  constructor(private readonly world: World) {}

  add(link: EnemyLink): EnemyLink {
    this.links.push(link);
    this.byId.set(link.id, link);
    this.byName.set(link.name, link);
    this.#changed = true;
    return link;
  }

  find(id: EnemyId): EnemyLink | undefined {
    return this.byName.get(id as string) ?? this.byId.get(id as number);
  }

  /** True if `held` has exactly the objects of `links`, in their order. */
  matches(held: readonly StoreEnemy[]): boolean {
    const { links } = this;
    if (held.length !== links.length) return false;
    for (let at = 0; at < links.length; at++) if (held[at] !== links[at].object) return false;
    return true;
  }

  /** Makes the list anew, from the links. */
  relist(): void {
    this.list = this.links.map((link) => link.object);
  }

  pushWrites(): void {
    const { links } = this;
    for (let at = 0; at < links.length; at++) links[at].pushWrites();
  }

  refresh(): void {
    const { world, links } = this;
    const { columns } = world;
    const { types } = world.pack;
    const pass = ++this.#refreshes;
    for (let at = 0, next = 0; at < columns.count; at++) {
      const id = columns.id[at];
      const type = types[columns.type[at]];
      // The columns promise no order, but mostly come in that of the links, which saves a lookup.
      while (next < links.length && links[next].id < id) next++;
      let link = next < links.length && links[next].id === id ? links[next] : this.byId.get(id);
      // After a `restore`, or a resident's rare life, an id may stand for an enemy of another type.
      if (link?.type !== type) link = this.add(new EnemyLink(world, id, type));
      link.seenIn = pass;
      link.refresh(columns, at);
    }
    if (this.#changed || links.length !== columns.count) this.#dropUnseen(pass);
  }

  #dropUnseen(pass: number): void {
    for (const link of this.links) {
      if (link.seenIn === pass) continue;
      if (this.byId.get(link.id) === link) this.byId.delete(link.id);
      if (this.byName.get(link.name) === link) this.byName.delete(link.name);
    }
    this.links = this.links.filter((link) => link.seenIn === pass).sort((a, b) => a.id - b.id);
    this.#changed = false;
    this.relist();
  }
}
