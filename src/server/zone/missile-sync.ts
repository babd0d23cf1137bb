import { NO_TYPE, type World, type WorldEvent } from '../../index.js';
import type { ServerPayloads } from '../../wire/events.js';
import { FRAMES_PER_SECOND, List } from '../../wire/frame.js';
import { MISSILE_KINDS, type MissileKind } from '../../wire/missiles.js';
import type { Body, ZoneClient } from './body.js';
import type { Broadcaster } from './broadcaster.js';
import type { GameClock } from './clock.js';
import { Flight } from './flight.js';
import type { InterestManager, VisibilityListener } from './interest-manager.js';

/** The world's columns for each kind of missile. All kinds take their ids from one counter. */
const COLUMNS = { shot: 'shots', shockwave: 'shockwaves', area: 'areas' } as const satisfies Record<
  MissileKind,
  keyof World
>;

interface Missile {
  identity: Pick<ServerPayloads['missile:spawn'], 'missileId' | 'kind' | 'templateId' | 'skill' | 'faction'>;
  /** Its maker's index into `pack.types`, or `NO_TYPE`. */
  type: number;
  flight: Flight;
  /** It has one from the first frame after its course is known. */
  body?: Body;
}

/** Version 1 of the stream lists missiles, and moves them in each frame as it does other bodies. */
function listsMissiles({ stream }: ZoneClient): boolean {
  return stream?.version === 1;
}

/**
 * Tells clients of the missiles in their view: once as each appears, again only if it leaves its course, and when it
 * ends. The world has no event for any of that, so its missiles are compared after each step.
 */
export class MissileSync implements VisibilityListener {
  readonly #world: World;
  readonly #interest: InterestManager;
  readonly #broadcaster: Broadcaster;
  readonly #clock: GameClock;
  readonly #missiles = new Map<number, Missile>();
  readonly #newWatchers = new Map<Body, ZoneClient[]>();

  constructor(world: World, interest: InterestManager, broadcaster: Broadcaster, clock: GameClock) {
    this.#world = world;
    this.#interest = interest;
    this.#broadcaster = broadcaster;
    this.#clock = clock;
    interest.listeners[List.missiles] = this;
  }

  /** Call this after each step, so that a shot which hits between two frames is seen too. */
  observe(): void {
    const now = this.#clock.seconds;
    const { types, skills, factions } = this.#world.pack;
    for (const kind of this.#broadcaster.clients.size > 0 ? MISSILE_KINDS : []) {
      const columns = this.#world[COLUMNS[kind]];
      for (let at = 0; at < columns.count; at++) {
        const missileId = columns.id[at];
        const known = this.#missiles.get(missileId);
        known?.flight.observe(columns, at, now);
        if (known) continue;
        const type = columns.type[at];
        const [templateId, skill] = [types[type]?.id ?? '', skills[columns.skill[at]]?.id ?? ''];
        const identity = { missileId, kind, templateId, skill, faction: factions[columns.faction[at]].id };
        this.#missiles.set(missileId, { identity, type, flight: new Flight(columns, at, now) });
      }
    }
    for (const { flight } of this.#missiles.values()) if (flight.seenAt < now) flight.endedAt ??= now;
  }

  /** Call this once a frame, before the views are updated. */
  sample(): void {
    const now = this.#clock.seconds;
    for (const [missileId, missile] of this.#missiles) {
      const { flight, body } = missile;
      if (body && flight.endedAt !== undefined) this.#remove(missile);
      else if (flight.measured) {
        const corrected = flight.correct(this.#broadcaster.scale.unit);
        missile.body ??= this.#add(missile);
        missile.body.moveTo(flight.pose.x, flight.pose.y, flight.pose.radius);
        if (!body || !corrected) continue;
        const to = body.watchers.filter((client) => !listsMissiles(client));
        this.#broadcaster.send(to, 'missile:course', { missileId, ...flight.courseAt(now, 0) });
      }
    }
  }

  /** An area that goes off at once is never a missile. It is sent by its place, since its caster may be gone. */
  blast({ id, player, skill, faction, shape }: WorldEvent<string, 'blasted'>): void {
    this.#broadcaster.send(this.#interest.clientsNear(shape.x, shape.y, shape.radius), 'area:blast', {
      skill: this.#world.pack.skills[skill]?.id ?? '',
      faction,
      shape,
      byCharacterId: player,
      byEnemyId: id < 0 ? undefined : id,
    });
  }

  clear(): void {
    for (const missile of this.#missiles.values()) this.#remove(missile);
  }

  enter(client: ZoneClient, body: Body): void {
    const others = this.#newWatchers.get(body);
    if (listsMissiles(client)) client.stream?.add(this.#broadcaster.enterNotice(body, 1));
    else if (others) others.push(client);
    else this.#newWatchers.set(body, [client]);
  }

  /** Call this once the views have been updated. Each missile is encoded once, for all who have come to see it. */
  announce(): void {
    const now = this.#clock.seconds;
    for (const [body, clients] of this.#newWatchers) {
      const { identity, flight } = this.#missiles.get(body.id as number) as Missile;
      const course = flight.courseAt(now, flight.endedAt === undefined ? now - 1 / FRAMES_PER_SECOND : 0);
      this.#broadcaster.send(clients, 'missile:spawn', Object.assign(course, identity));
    }
    this.#newWatchers.clear();
  }

  exit(client: ZoneClient, body: Body): void {
    this.#end([client], body, 0);
  }

  #add({ identity: { missileId, kind }, type, flight: { pose } }: Missile): Body {
    const body = this.#interest.add(List.missiles, missileId, pose.x, pose.y, pose.radius);
    body.type = type;
    if (kind !== 'area' && type !== NO_TYPE) body.listInVersion1 = List.missiles + MISSILE_KINDS.indexOf(kind);
    return body;
  }

  #end(watchers: readonly ZoneClient[], body: Body, ago: number): void {
    const flying: ZoneClient[] = [];
    for (const client of watchers) {
      if (listsMissiles(client)) client.stream?.add(this.#broadcaster.leaveNotice(body, 1));
      else flying.push(client);
    }
    this.#broadcaster.send(flying, 'missile:end', { missileId: body.id as number, ago });
  }

  #remove({ identity, flight, body }: Missile): void {
    this.#missiles.delete(identity.missileId);
    if (!body) return;
    this.#end(body.watchers, body, this.#clock.seconds - (flight.endedAt ?? this.#clock.seconds));
    this.#interest.remove(body);
  }
}
