import type { World } from '../index.js';
import { EnemyBinding } from './enemy-binding.js';
import type { EnemyId, StoreEnemy } from './types.js';

/** The world's living enemies, as objects. */
export class EnemyList {
  /** The enemy objects, oldest first. The game holds this array, so the store replaces it and never mutates it. */
  list: StoreEnemy[] = [];
  /** The bindings in the order of `list`, followed by any that were added since the last refresh. */
  bindings: EnemyBinding[] = [];
  readonly byId = new Map<number, EnemyBinding>();
  readonly byName = new Map<string, EnemyBinding>();
  #refreshes = 0;
  /** True if `list` must be replaced, though it may have the same members. */
  changed = false;

  constructor(private readonly world: World) {}

  add(binding: EnemyBinding): EnemyBinding {
    this.bindings.push(binding);
    this.byId.set(binding.id, binding);
    this.byName.set(binding.name, binding);
    this.changed = true;
    return binding;
  }

  find(id: EnemyId): EnemyBinding | undefined {
    return this.byName.get(id as string) ?? this.byId.get(id as number);
  }

  /** True if `entries` holds exactly the bound objects, in the same order. */
  matches(entries: readonly StoreEnemy[]): boolean {
    const { bindings } = this;
    if (entries.length !== bindings.length) return false;
    for (let at = 0; at < bindings.length; at++) if (entries[at] !== bindings[at].object) return false;
    return true;
  }

  /** Replaces `list` with a new array of the bound objects. */
  rebuildList(): void {
    this.list = this.bindings.map((binding) => binding.object);
  }

  pushWrites(): void {
    const { bindings } = this;
    for (let at = 0; at < bindings.length; at++) bindings[at].pushWrites();
  }

  refresh(): void {
    const { world, bindings } = this;
    const { columns } = world;
    const { types } = world.pack;
    const pass = ++this.#refreshes;
    for (let at = 0, next = 0; at < columns.count; at++) {
      const id = columns.id[at];
      const type = types[columns.type[at]];
      // The columns have no guaranteed order, but usually match that of the bindings, which saves a map lookup.
      while (next < bindings.length && bindings[next].id < id) next++;
      let binding = next < bindings.length && bindings[next].id === id ? bindings[next] : this.byId.get(id);
      // The same id may now have another type: after a `restore`, or when a resident respawns as its rare type.
      if (binding?.type !== type) binding = this.add(new EnemyBinding(world, id, type));
      binding.lastSeenPass = pass;
      binding.refresh(columns, at);
    }
    if (this.changed || bindings.length !== columns.count) this.#dropUnseen(pass);
  }

  #dropUnseen(pass: number): void {
    for (const binding of this.bindings) {
      if (binding.lastSeenPass === pass) continue;
      if (this.byId.get(binding.id) === binding) this.byId.delete(binding.id);
      if (this.byName.get(binding.name) === binding) this.byName.delete(binding.name);
    }
    this.bindings = this.bindings.filter((binding) => binding.lastSeenPass === pass).sort((a, b) => a.id - b.id);
    this.changed = false;
    this.rebuildList();
  }
}
