import type { PlayerId, World } from '../../index.js';
import { LISTS, List } from '../../wire/frame.js';
import { Body, type ZoneClient } from './body.js';
import { BodyGrid } from './body-grid.js';
import { BodyTable } from './body-table.js';
import type { Broadcaster } from './broadcaster.js';
import type { SlotList } from './slot-list.js';

/**
 * A body leaves a view at this multiple of the distance at which it enters, so that one on the edge does not flicker.
 */
const EXIT_RANGE_FACTOR = 1.1;
/** Stamps wrap, to stay small integers. */
const MAX_STAMP = 2 ** 30;
const SLOT_CACHE_SIZE = 2 ** 16;

/** Tells a client that a body has come into its view or gone out of it. */
export interface VisibilityListener {
  enter(client: ZoneClient, body: Body): void;
  exit(client: ZoneClient, body: Body): void;
}

/**
 * Interest management: holds every body of a zone, and decides which clients see each. A client is in a body's
 * `watchers` exactly when the body is in that client's `visible` lists.
 */
export class InterestManager {
  readonly table = new BodyTable();
  /** By slot. */
  readonly bodies: Body[] = [];
  /** Each body's slot, by `List` and then by id. */
  readonly slots: readonly Map<PlayerId, number>[] = LISTS.map(() => new Map());
  /** By `List`. The enemy, player and missile syncs each register themselves here. */
  readonly listeners: VisibilityListener[] = [];
  readonly #world: World;
  readonly #broadcaster: Broadcaster;
  readonly #grid = new BodyGrid();
  readonly #slotCache = new Int32Array(SLOT_CACHE_SIZE);
  #stamp = 0;

  constructor(world: World, broadcaster: Broadcaster) {
    this.#world = world;
    this.#broadcaster = broadcaster;
  }

  get #range(): number {
    return this.#world.pack.viewDistance ?? Number.POSITIVE_INFINITY;
  }

  find(list: List, id: PlayerId): Body | undefined {
    const slot = this.slots[list].get(id);
    return slot === undefined ? undefined : this.bodies[slot];
  }

  /**
   * Returns an enemy's slot, or -1. Every frame calls this for every enemy, so a cache keyed by the id's low bits
   * avoids the map lookup.
   */
  slotOfEnemy(id: number): number {
    const key = id & (SLOT_CACHE_SIZE - 1);
    if (this.table.enemyId[this.#slotCache[key]] === id) return this.#slotCache[key];
    const slot = this.slots[List.enemies].get(id);
    if (slot !== undefined) this.#slotCache[key] = slot;
    return slot ?? -1;
  }

  all(list: List): Body[] {
    return Array.from(this.slots[list].values(), (slot) => this.bodies[slot]);
  }

  /**
   * Returns a number that no body is stamped with. A scan stamps the bodies that it visits, so that no flags need
   * clearing afterwards.
   */
  newStamp(): number {
    this.#stamp = (this.#stamp % MAX_STAMP) + 1;
    return this.#stamp;
  }

  /** Adds a body. Nearby clients see it at the next `refresh`, or at once if `show` is called. */
  add(list: List, id: PlayerId, x: number, y: number, z: number): Body {
    const body = new Body(this.table, list, id);
    body.moveTo(x, y, z);
    body.moved = false;
    this.bodies[body.slot] = body;
    this.slots[list].set(id, body.slot);
    return body;
  }

  /** Shows a new body to the clients near it. Only its own client may have seen it so far. */
  show(body: Body): void {
    const range = this.#range;
    for (const client of this.#broadcaster.clients.values()) {
      if (client.body !== body && this.#inRange(client.body.slot, body.slot, range)) this.#enter(client, body);
    }
  }

  /**
   * Removes a body, whose watchers the caller has already told. It stays in their lists until their views are next
   * updated.
   */
  remove(body: Body): void {
    body.watchers.length = 0;
    this.table.compactWatchers[body.slot] = 0;
    this.table.jsonWatchers[body.slot] = 0;
    this.slots[body.list].delete(body.id);
    this.table.release(body.slot);
  }

  /** Returns the bodies that a client sees, in the order of its lists. */
  visibleTo(client: ZoneClient): Body[] {
    const slots = client.visible.flatMap(({ slots, length }) => [...slots.subarray(0, length)]);
    return slots.filter((slot) => this.table.used[slot]).map((slot) => this.bodies[slot]);
  }

  /** Shows a new client the nearby bodies of one list: players in order of arrival, and enemies in order of id. */
  showNearby(client: ZoneClient, list: typeof List.players | typeof List.enemies): void {
    const [viewer, range] = [client.body.slot, this.#range];
    const near =
      list === List.enemies
        ? this.#enemiesNear(viewer, range)
        : [...this.slots[list].values()].filter((slot) => this.#inRange(viewer, slot, range));
    for (const slot of near) this.#enter(client, this.bodies[slot]);
  }

  /** Returns the clients who have any of a circle within their view distance. */
  clientsNear(x: number, y: number, radius: number): ZoneClient[] {
    const { table } = this;
    const reach = (this.#range + radius) ** 2;
    const near: ZoneClient[] = [];
    for (const slot of this.slots[List.players].values()) {
      const inReach = (table.x[slot] - x) ** 2 + (table.y[slot] - y) ** 2 <= reach;
      const client = inReach && this.#broadcaster.clients.get(this.bodies[slot].id);
      if (client) near.push(client);
    }
    return near;
  }

  /** Empties a client's view without sending it anything. */
  clearView(client: ZoneClient): void {
    for (const body of this.visibleTo(client)) this.#unwatch(client, body);
    for (const list of client.visible) list.length = 0;
  }

  /** Updates every client's view from the bodies' current positions. */
  refresh(): void {
    const clients = [...this.#broadcaster.clients.values()];
    const range = this.#range;
    const viewers = clients.map(({ body }) => body.slot);
    if (viewers.length > 0) this.#grid.build(this.table, viewers, range);
    for (const client of clients) this.#updateView(client, range);
    this.table.recycle();
  }

  /** Takes removed bodies off the clients' lists, and makes no other change to their views. */
  pruneRemoved(): void {
    for (const client of this.#broadcaster.clients.values()) {
      for (const list of client.visible) this.#keepInRange(client, list, Number.POSITIVE_INFINITY, 0);
    }
  }

  #enemiesNear(viewer: number, range: number): number[] {
    const { count, enemyId } = this.table;
    const near: number[] = [];
    for (let slot = 0; slot < count; slot++)
      if (enemyId[slot] >= 0 && this.#inRange(viewer, slot, range)) near.push(slot);
    return near.sort((a, b) => enemyId[a] - enemyId[b]);
  }

  #inRange(a: number, b: number, range: number): boolean {
    const { x, y } = this.table;
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    return dx * dx + dy * dy <= range * range;
  }

  #updateView(client: ZoneClient, range: number): void {
    const stamp = this.newStamp();
    for (const list of client.visible)
      if (list.length > 0) this.#keepInRange(client, list, range * EXIT_RANGE_FACTOR, stamp);
    const { slots, length } = this.#grid.gather(this.table, client.body.slot, range, stamp);
    for (let i = 0; i < length; i++) this.#enter(client, this.bodies[slots[i]]);
  }

  /** Drops the bodies of one list that are removed or out of `range`, and stamps the rest. */
  #keepInRange(client: ZoneClient, list: SlotList, range: number, stamp: number): void {
    const { used, x, y, stamp: stamps } = this.table;
    const { slots, length } = list;
    const viewerX = x[client.body.slot];
    const viewerY = y[client.body.slot];
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = slots[i];
      if (used[slot] === 0) continue;
      const dx = x[slot] - viewerX;
      const dy = y[slot] - viewerY;
      if (dx * dx + dy * dy <= range * range) {
        stamps[slot] = stamp;
        slots[kept++] = slot;
      } else {
        const body = this.bodies[slot];
        this.#unwatch(client, body);
        this.listeners[body.list].exit(client, body);
      }
    }
    list.length = kept;
  }

  /** Adds a body to the view of a client that does not see it yet. */
  #enter(client: ZoneClient, body: Body): void {
    const { list, slot } = body;
    const { table } = this;
    const clientList = body.listFor(client.stream?.version);
    if (clientList === undefined) return;
    // The state last sent to each kind of client is updated only while one of that kind watches, so the first watcher
    // resets it.
    if (client.stream) {
      if (table.compactWatchers[slot]++ === 0) table.resetBaseline(slot, this.#broadcaster.scale.unit);
    } else if (table.jsonWatchers[slot]++ === 0) {
      body.moved = false;
      body.reportedMoving = false;
    }
    client.visible[clientList].push(slot);
    body.watchers.push(client);
    this.listeners[list].enter(client, body);
  }

  /** Removes a client from a body's watchers. The caller removes the body from the client's list. */
  #unwatch(client: ZoneClient, body: Body): void {
    const { watchers } = body;
    watchers[watchers.indexOf(client)] = watchers[watchers.length - 1];
    watchers.pop();
    (client.stream ? this.table.compactWatchers : this.table.jsonWatchers)[body.slot]--;
  }
}
