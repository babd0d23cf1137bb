import type { PackTables, ShockwaveColumns, ShotColumns } from '../index.js';
import { missileColor } from './appearance.js';
import type { StoreProjectile } from './types.js';

interface Binding {
  readonly id: number;
  readonly object: StoreProjectile;
  /** The number of the last refresh that found this projectile in the world. */
  lastSeenPass: number;
  /** The colour that the game gave it, if any. */
  readonly color: string | undefined;
}

/** The world's hostile shots, or its hostile shockwaves, as objects. */
export class ProjectileList {
  list: StoreProjectile[] = [];
  #bindings: Binding[] = [];
  readonly #byId = new Map<number, Binding>();
  #refreshes = 0;

  constructor(
    private readonly remove: (id: number) => void,
    private readonly colorField: string,
  ) {}

  /** Removes from the world each projectile that the game has set to inactive or taken out of the store's list. */
  pushWrites(entries: readonly StoreProjectile[]): void {
    const bindings = this.#bindings;
    const edited = entries !== this.list || entries.length !== bindings.length;
    const kept = edited ? new Set(entries.filter((entry) => entry.active).map((entry) => entry.id)) : undefined;
    for (let at = 0; at < bindings.length; at++) {
      const { id, object } = bindings[at];
      if (!object.active || kept?.has(id) === false) this.remove(id);
    }
    if (edited) this.list = bindings.map((binding) => binding.object);
  }

  /** `hostile` is by index in `pack.factions`. Those that are new to the list get `color`, if that is given. */
  refresh(
    columns: ShockwaveColumns & Partial<ShotColumns>,
    pack: PackTables,
    hostile: boolean[],
    color?: string,
  ): void {
    const pass = ++this.#refreshes;
    const { prevX = columns.x, prevY = columns.y } = columns;
    const known = this.#bindings.length;
    let seen = 0;
    for (let at = 0; at < columns.count; at++) {
      if (!hostile[columns.faction[at]]) continue;
      seen++;
      const binding = this.#byId.get(columns.id[at]) ?? this.#add(columns.id[at], color);
      const { object } = binding;
      binding.lastSeenPass = pass;
      object.x = columns.x[at];
      object.z = columns.y[at];
      object.prevX = prevX[at];
      object.prevZ = prevY[at];
      object.radius = columns.radius[at];
      object.damage = columns.damage[at];
      object.color = binding.color ?? missileColor(pack, columns.skill[at], columns.type[at], this.colorField);
    }
    if (known === seen && known === this.#bindings.length) return;
    for (const binding of this.#bindings) {
      if (binding.lastSeenPass === pass) continue;
      binding.object.active = false;
      this.#byId.delete(binding.id);
    }
    this.#bindings = this.#bindings.filter((binding) => binding.lastSeenPass === pass);
    this.list = this.#bindings.map((binding) => binding.object);
  }

  #add(id: number, color: string | undefined): Binding {
    const binding = {
      id,
      object: { id, x: 0, z: 0, prevX: 0, prevZ: 0, radius: 0, damage: 0, color: '', active: true },
      lastSeenPass: 0,
      color,
    };
    this.#bindings.push(binding);
    this.#byId.set(id, binding);
    return binding;
  }
}
