import type { PlayerId, World } from '../../index.js';
import { LISTS, List } from '../../wire/frame.js';
import type { Audience } from './audience.js';
import { Body, type Member } from './body.js';
import { BodyGrid } from './body-grid.js';
import { BodyTable } from './body-table.js';

/** A body leaves a view further out than it enters, so that one on the edge does not flicker. */
const LEAVING_SHARE = 1.1;
/** Stamps wrap, to stay small integers. */
const STAMPS = 2 ** 30;

/** Tells a member that a body of one list came into its view, or went out of it. */
export interface Herald {
  enter(member: Member, body: Body): void;
  exit(member: Member, body: Body): void;
}

/** Every body of a zone, and who sees which. A member is in a body's `watchers` when the body is in its `seen`. */
export class Views {
  readonly table = new BodyTable();
  /** By slot. */
  readonly bodies: Body[] = [];
  /** By `List`, then by id. */
  readonly slots: readonly Map<PlayerId, number>[] = LISTS.map(() => new Map());
  /** By `List`. Each feed puts itself here. */
  readonly heralds: Herald[] = [];
  readonly #world: World;
  readonly #audience: Audience;
  readonly #grid = new BodyGrid();
  #stamp = 0;

  constructor(world: World, audience: Audience) {
    this.#world = world;
    this.#audience = audience;
  }

  get #reach(): number {
    return this.#world.pack.viewDistance ?? Number.POSITIVE_INFINITY;
  }

  find(list: List, id: PlayerId): Body | undefined {
    const slot = this.slots[list].get(id);
    return slot === undefined ? undefined : this.bodies[slot];
  }

  all(list: List): Body[] {
    return Array.from(this.slots[list].values(), (slot) => this.bodies[slot]);
  }

  /** A mark that no body bears. */
  newStamp(): number {
    this.#stamp = (this.#stamp % STAMPS) + 1;
    return this.#stamp;
  }

  /** Those near it see it at the next `refresh`, or at once after `show`. */
  add(list: List, id: PlayerId, x: number, y: number, z: number): Body {
    const body = new Body(this.table, list, id);
    body.moveTo(x, y, z);
    body.displaced = false;
    this.bodies[body.slot] = body;
    this.slots[list].set(id, body.slot);
    return body;
  }

  show(body: Body): void {
    const reach = this.#reach;
    for (const member of this.#audience.members.values()) {
      if (this.#within(member.body.slot, body.slot, reach)) this.#enter(member, body);
    }
  }

  /** The caller has told its watchers why. */
  remove(body: Body): void {
    for (const member of body.watchers) this.#part(member, body);
    this.slots[body.list].delete(body.id);
    this.table.release(body.slot);
  }

  /** Shows a newcomer the bodies of one list, in order of id for enemies. */
  introduce(member: Member, list: List): void {
    const reach = this.#reach;
    const near: Body[] = [];
    for (const slot of this.slots[list].values()) {
      if (this.#within(member.body.slot, slot, reach)) near.push(this.bodies[slot]);
    }
    if (list === List.enemies) near.sort((a, b) => (a.id as number) - (b.id as number));
    for (const body of near) this.#enter(member, body);
  }

  /** Ends a member's view, and tells it nothing. */
  blind(member: Member): void {
    for (const slots of member.seen) for (const slot of slots) this.#part(member, this.bodies[slot]);
  }

  /** Brings every view up to date with the bodies' places. */
  refresh(): void {
    if (this.#audience.members.size === 0) return;
    const reach = this.#reach;
    this.#grid.build(this.table, reach);
    for (const member of this.#audience.members.values()) this.#look(member, reach);
  }

  #within(a: number, b: number, reach: number): boolean {
    const { x, y } = this.table;
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    return dx * dx + dy * dy <= reach * reach;
  }

  #look(member: Member, reach: number): void {
    const stamp = this.newStamp();
    const eye = member.body.slot;
    const stamps = this.table.stamp;
    for (const slots of member.seen) {
      for (const slot of slots) {
        stamps[slot] = stamp;
        if (this.#within(eye, slot, reach * LEAVING_SHARE)) continue;
        const body = this.bodies[slot];
        this.#part(member, body);
        this.heralds[body.list].exit(member, body);
      }
    }
    for (const slot of this.#grid.gather(this.table, eye, reach, stamp)) this.#enter(member, this.bodies[slot]);
  }

  #enter(member: Member, body: Body): void {
    const { list, slot } = body;
    const { table } = this;
    if (member.seen[list].has(slot) || (list >= List.shots && !member.stream)) return;
    // What each kind of client was last told is kept up only while one of that kind watches.
    if (member.stream) {
      if (table.frameWatchers[slot]++ === 0) table.rebase(slot, this.#audience.scale.unit);
    } else if (table.eventWatchers[slot]++ === 0) {
      body.displaced = false;
      body.reportedMoving = false;
    }
    member.seen[list].add(slot);
    body.watchers.add(member);
    this.heralds[list].enter(member, body);
  }

  #part(member: Member, body: Body): void {
    member.seen[body.list].delete(body.slot);
    body.watchers.delete(member);
    (member.stream ? this.table.frameWatchers : this.table.eventWatchers)[body.slot]--;
  }
}
