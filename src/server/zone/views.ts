import type { PlayerId, World } from '../../index.js';
import { LISTS, List } from '../../wire/frame.js';
import type { Audience } from './audience.js';
import { Body, type Member } from './body.js';
import { BodyGrid } from './body-grid.js';
import { BodyTable } from './body-table.js';
import type { SlotList } from './slot-list.js';

/** A body leaves a view further out than it enters, so that one on the edge does not flicker. */
const LEAVING_SHARE = 1.1;
/** Stamps wrap, to stay small integers. */
const STAMPS = 2 ** 30;
const GUESSES = 2 ** 16;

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
  readonly #guesses = new Int32Array(GUESSES);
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

  /** As `slots` has it, or -1. Each frame asks for every enemy, so a guess by the id's low bits spares the search. */
  slotOfEnemy(id: number): number {
    const key = id & (GUESSES - 1);
    if (this.table.enemyId[this.#guesses[key]] === id) return this.#guesses[key];
    const slot = this.slots[List.enemies].get(id);
    if (slot !== undefined) this.#guesses[key] = slot;
    return slot ?? -1;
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

  /** For a new body, which only its own member may have seen. */
  show(body: Body): void {
    const reach = this.#reach;
    for (const member of this.#audience.members.values()) {
      if (member.body !== body && this.#within(member.body.slot, body.slot, reach)) this.#enter(member, body);
    }
  }

  /** The caller has told its watchers why. Their lists lose it at their next look. */
  remove(body: Body): void {
    body.watchers.length = 0;
    this.table.frameWatchers[body.slot] = 0;
    this.table.eventWatchers[body.slot] = 0;
    this.slots[body.list].delete(body.id);
    this.table.release(body.slot);
  }

  /** In the order in which its client heard of them. */
  seenBy(member: Member): Body[] {
    const slots = member.seen.flatMap(({ slots, length }) => [...slots.subarray(0, length)]);
    return slots.filter((slot) => this.table.used[slot]).map((slot) => this.bodies[slot]);
  }

  /** Shows a newcomer the bodies of one list: players in order of arrival, and enemies in order of id. */
  introduce(member: Member, list: typeof List.players | typeof List.enemies): void {
    const [eye, reach] = [member.body.slot, this.#reach];
    const near =
      list === List.enemies
        ? this.#enemiesNear(eye, reach)
        : [...this.slots[list].values()].filter((slot) => this.#within(eye, slot, reach));
    for (const slot of near) this.#enter(member, this.bodies[slot]);
  }

  /** Ends a member's view, and tells it nothing. */
  blind(member: Member): void {
    for (const body of this.seenBy(member)) this.#part(member, body);
    for (const list of member.seen) list.length = 0;
  }

  /** Brings every view up to date with the bodies' places. */
  refresh(): void {
    const members = [...this.#audience.members.values()];
    const reach = this.#reach;
    const eyes = members.map(({ body }) => body.slot);
    if (eyes.length > 0) this.#grid.build(this.table, eyes, reach);
    for (const member of members) this.#look(member, reach);
    this.table.recycle();
  }

  /** Only takes removed bodies off the members' lists. */
  tidy(): void {
    for (const member of this.#audience.members.values()) {
      for (const list of member.seen) this.#sift(member, list, Number.POSITIVE_INFINITY, 0);
    }
  }

  #enemiesNear(eye: number, reach: number): number[] {
    const { count, enemyId } = this.table;
    const near: number[] = [];
    for (let slot = 0; slot < count; slot++) if (enemyId[slot] >= 0 && this.#within(eye, slot, reach)) near.push(slot);
    return near.sort((a, b) => enemyId[a] - enemyId[b]);
  }

  #within(a: number, b: number, reach: number): boolean {
    const { x, y } = this.table;
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    return dx * dx + dy * dy <= reach * reach;
  }

  #look(member: Member, reach: number): void {
    const stamp = this.newStamp();
    for (const list of member.seen) if (list.length > 0) this.#sift(member, list, reach * LEAVING_SHARE, stamp);
    const { slots, length } = this.#grid.gather(this.table, member.body.slot, reach, stamp);
    for (let i = 0; i < length; i++) this.#enter(member, this.bodies[slots[i]]);
  }

  /** Keeps the bodies of one list that are within `reach`, and stamps them. */
  #sift(member: Member, list: SlotList, reach: number, stamp: number): void {
    const { used, x, y, stamp: stamps } = this.table;
    const { slots, length } = list;
    const eyeX = x[member.body.slot];
    const eyeY = y[member.body.slot];
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = slots[i];
      if (used[slot] === 0) continue;
      const dx = x[slot] - eyeX;
      const dy = y[slot] - eyeY;
      if (dx * dx + dy * dy <= reach * reach) {
        stamps[slot] = stamp;
        slots[kept++] = slot;
      } else {
        const body = this.bodies[slot];
        this.#part(member, body);
        this.heralds[body.list].exit(member, body);
      }
    }
    list.length = kept;
  }

  /** For a body that the member does not see. */
  #enter(member: Member, body: Body): void {
    const { list, slot } = body;
    const { table } = this;
    if (list >= List.shots && !member.stream) return;
    // What each kind of client was last told is kept up only while one of that kind watches.
    if (member.stream) {
      if (table.frameWatchers[slot]++ === 0) table.rebase(slot, this.#audience.scale.unit);
    } else if (table.eventWatchers[slot]++ === 0) {
      body.displaced = false;
      body.reportedMoving = false;
    }
    member.seen[list].push(slot);
    body.watchers.push(member);
    this.heralds[list].enter(member, body);
  }

  /** The caller takes it off the member's list. */
  #part(member: Member, body: Body): void {
    const { watchers } = body;
    watchers[watchers.indexOf(member)] = watchers[watchers.length - 1];
    watchers.pop();
    (member.stream ? this.table.frameWatchers : this.table.eventWatchers)[body.slot]--;
  }
}
