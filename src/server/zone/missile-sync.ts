import type { World } from '../../index.js';
import { List } from '../../wire/frame.js';
import { MISSILE_KINDS, type MissileKind } from '../../wire/missiles.js';
import type { Body, ZoneClient } from './body.js';
import type { Broadcaster } from './broadcaster.js';
import type { InterestManager, VisibilityListener } from './interest-manager.js';

/** The world's columns for each kind of missile. All kinds take their ids from one counter. */
const COLUMNS = { shot: 'shots', shockwave: 'shockwaves' } as const satisfies Record<MissileKind, keyof World>;

/**
 * Keeps compact clients up to date with the missiles in their view. The world has no event for a missile's start or
 * end, so each frame compares the world's missiles with those of the frame before.
 */
export class MissileSync implements VisibilityListener {
  readonly #world: World;
  readonly #interest: InterestManager;
  readonly #broadcaster: Broadcaster;

  constructor(world: World, interest: InterestManager, broadcaster: Broadcaster) {
    this.#world = world;
    this.#interest = interest;
    this.#broadcaster = broadcaster;
    interest.listeners[List.missiles] = this;
  }

  sample(): void {
    const interest = this.#interest;
    const stamp = interest.newStamp();
    for (const [kindCode, kind] of MISSILE_KINDS.entries()) {
      const { count, id, type, x, y, radius } = this.#world[COLUMNS[kind]];
      for (let i = 0; i < count; i++) {
        const body = interest.find(List.missiles, id[i]) ?? interest.add(List.missiles, id[i], x[i], y[i], radius[i]);
        body.type = type[i];
        body.kindCode = kindCode;
        body.moveTo(x[i], y[i], radius[i]);
        interest.table.stamp[body.slot] = stamp;
      }
    }
    for (const body of interest.all(List.missiles)) if (interest.table.stamp[body.slot] !== stamp) this.#remove(body);
  }

  clear(): void {
    for (const body of this.#interest.all(List.missiles)) this.#remove(body);
  }

  enter({ stream }: ZoneClient, body: Body): void {
    stream?.add(this.#broadcaster.enterNotice(body, stream.version));
  }

  exit({ stream }: ZoneClient, body: Body): void {
    stream?.add(this.#broadcaster.leaveNotice(body, stream.version));
  }

  #remove(body: Body): void {
    for (const client of body.watchers) this.exit(client, body);
    this.#interest.remove(body);
  }
}
