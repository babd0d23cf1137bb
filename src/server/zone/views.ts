import type { PlayerId, World } from '../../index.js';
import { LISTS, List } from '../../wire/frame.js';
import type { Audience } from './audience.js';
import type { Body, Member } from './body.js';
import { BodyGrid } from './body-grid.js';

/** A body leaves a view further out than it enters, so that one on the edge does not flicker. */
const LEAVING_SHARE = 1.1;
/** Stamps wrap, to stay small integers. */
const STAMPS = 2 ** 30;

/** Tells a member that a body of one list came into its view, or went out of it. */
export interface Herald {
  enter(member: Member, body: Body): void;
  exit(member: Member, body: Body): void;
}

function within(a: Body, b: Body, reach: number): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return dx * dx + dy * dy <= reach * reach;
}

/** Every body of a zone, and who sees which. A member is in a body's `watchers` when the body is in its `seen`. */
export class Views {
  /** By `List`, then by id. */
  readonly bodies: readonly Map<PlayerId, Body>[] = LISTS.map(() => new Map());
  /** By `List`. Each feed puts itself here. */
  readonly heralds: Herald[] = [];
  readonly #world: World;
  readonly #audience: Audience;
  readonly #grid = new BodyGrid();
  readonly #all: Body[] = [];
  #stamp = 0;

  constructor(world: World, audience: Audience) {
    this.#world = world;
    this.#audience = audience;
  }

  get #reach(): number {
    return this.#world.pack.viewDistance ?? Number.POSITIVE_INFINITY;
  }

  /** A mark that no body bears. */
  newStamp(): number {
    this.#stamp = (this.#stamp % STAMPS) + 1;
    return this.#stamp;
  }

  /** Those near it see it at the next `refresh`, or at once after `show`. */
  add(body: Body): void {
    this.bodies[body.list].set(body.id, body);
  }

  show(body: Body): void {
    const reach = this.#reach;
    for (const member of this.#audience.members.values()) {
      if (within(member.body, body, reach)) this.#enter(member, body);
    }
  }

  /** The caller has told its watchers why. */
  remove(body: Body): void {
    for (const member of body.watchers) member.seen[body.list].delete(body);
    body.watchers.clear();
    this.bodies[body.list].delete(body.id);
  }

  /** Shows a newcomer the bodies of one list, in order of id for enemies. */
  introduce(member: Member, list: List): void {
    const reach = this.#reach;
    const near: Body[] = [];
    for (const body of this.bodies[list].values()) if (within(member.body, body, reach)) near.push(body);
    if (list === List.enemies) near.sort((a, b) => (a.id as number) - (b.id as number));
    for (const body of near) this.#enter(member, body);
  }

  /** Ends a member's view, and tells it nothing. */
  blind(member: Member): void {
    for (const bodies of member.seen) {
      for (const body of bodies) body.watchers.delete(member);
      bodies.clear();
    }
  }

  /** Brings every view up to date with the bodies' places. */
  refresh(): void {
    if (this.#audience.members.size === 0) return;
    const reach = this.#reach;
    let count = 0;
    for (const bodies of this.bodies) for (const body of bodies.values()) this.#all[count++] = body;
    this.#all.length = count;
    this.#grid.build(this.#all, reach);
    for (const member of this.#audience.members.values()) this.#look(member, reach);
  }

  #look(member: Member, reach: number): void {
    const stamp = this.newStamp();
    const eye = member.body;
    for (const bodies of member.seen) {
      for (const body of bodies) {
        body.stamp = stamp;
        if (within(eye, body, reach * LEAVING_SHARE)) continue;
        bodies.delete(body);
        body.watchers.delete(member);
        this.heralds[body.list].exit(member, body);
      }
    }
    const found: Body[] = [];
    this.#grid.gather(eye.x, eye.y, reach, stamp, found);
    for (const body of found) this.#enter(member, body);
  }

  #enter(member: Member, body: Body): void {
    const seen = member.seen[body.list];
    if (seen.has(body) || (body.list >= List.shots && !member.stream)) return;
    // Only watched bodies are coded from frame to frame.
    if (body.watchers.size === 0) body.rebase(this.#audience.scale.unit);
    seen.add(body);
    body.watchers.add(member);
    this.heralds[body.list].enter(member, body);
  }
}
