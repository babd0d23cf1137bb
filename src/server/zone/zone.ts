import type { Server, Socket } from 'socket.io';
import {
  createWorld,
  definePack,
  type EventKind,
  type NewPlayer,
  type Pack,
  type PlayerId,
  type World,
  type WorldEvent,
  type WorldOptions,
} from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import { FIRST_SERVED_ENEMY_ID } from '../../wire/ids.js';
import { Audience } from './audience.js';
import { startClock } from './clock.js';
import { EnemyFeed } from './enemy-feed.js';

/** A served world. */
export interface Zone {
  /** As served: a `firstId` of 0 has become 2000001. */
  readonly pack: Pack;
  /** Commands on it are broadcast like anything else. The zone steps it and drains its events. */
  readonly world: World;
  /** Calls `listener` before each event of that kind is broadcast. Returns a function that removes it. */
  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<string, Kind>) => void): () => void;
  /** True if that player has been told of that enemy, and it is still alive and in view. */
  sees(playerId: PlayerId, enemyId: number): boolean;
  /** Takes an edited pack while running, and puts clients' pictures right. If it throws, nothing has changed. */
  reload(pack: Pack): void;
}

export interface ZoneOptions extends WorldOptions {
  /** Takes what a listener or a custom behaviour throws. The zone runs on. */
  onError(error: unknown): void;
}

/** What a layer above the zone does once the zone has had its say. */
export interface Follower {
  afterEvent(event: WorldEvent): void;
}

type Listener = (event: WorldEvent) => void;

function withServedIds(pack: Pack): Pack {
  if (pack.firstId !== 0) return pack;
  const behaviors = [...new Set(pack.types.flatMap((type) => type.steering ?? []))];
  return definePack({ ...pack.source, firstId: FIRST_SERVED_ENEMY_ID }, { behaviors });
}

/**
 * Steps a world in real time and sends its `enemy:*` events to the sockets that have joined. It listens to no socket
 * and knows no database.
 */
export class RunningZone implements Zone {
  readonly world: World;
  readonly audience: Audience;
  readonly enemies: EnemyFeed;
  afterEvent: Follower['afterEvent'] | undefined;
  follower: { afterSteps(): void; afterLeave(player: PlayerId): void } | undefined;
  readonly #listeners = new Map<EventKind, Set<Listener>>();
  readonly #onError: (error: unknown) => void;
  readonly #stopClock: () => void;
  #flushing = false;

  constructor(io: Server, pack: Pack, { onError, ...worldOptions }: ZoneOptions) {
    this.world = createWorld(withServedIds(pack), worldOptions);
    this.audience = new Audience(io);
    this.enemies = new EnemyFeed(this.world, this.audience);
    this.#onError = onError;
    this.#stopClock = startClock(this.world, (seconds) => this.#advance(seconds));
  }

  get pack(): Pack {
    return this.world.pack as Pack;
  }

  sees(playerId: PlayerId, enemyId: number): boolean {
    return this.audience.nameOf(playerId) !== undefined && this.world.enemy(enemyId) !== undefined;
  }

  reload(pack: Pack): void {
    this.flush();
    this.world.restore(this.world.snapshot(), { pack: withServedIds(pack) });
  }

  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<string, Kind>) => void): () => void {
    const listeners = this.#listeners.get(kind) ?? new Set();
    const call: Listener = (event) => listener(event as never);
    this.#listeners.set(kind, listeners.add(call));
    return () => void listeners.delete(call);
  }

  /** Adds a player. `greet` runs once that has worked, before the socket hears of any enemy. */
  join(
    socket: Socket,
    { name, ...player }: NewPlayer & { name: string },
    _stream: StreamRequest,
    greet?: () => void,
  ): void {
    this.flush();
    this.world.addPlayer(player);
    this.audience.add(player.id, socket, name);
    greet?.();
    this.enemies.introduce(player.id);
  }

  leave(player: PlayerId): void {
    this.flush();
    this.audience.remove(player);
    this.world.removePlayer(player);
    this.follower?.afterLeave(player);
  }

  /** Passes on the world's events now, and those that their listeners cause, in order. */
  flush(): void {
    if (this.#flushing) return;
    this.#flushing = true;
    for (let events = this.world.drainEvents(); events.length > 0; events = this.world.drainEvents()) {
      for (const event of events) this.#guard(() => this.#publish(event));
    }
    this.#flushing = false;
  }

  close(): void {
    this.#stopClock();
    this.flush();
  }

  #publish(event: WorldEvent): void {
    this.enemies.anticipate(event);
    for (const listener of this.#listeners.get(event.kind) ?? []) this.#guard(() => listener(event));
    this.enemies.broadcast(event);
    this.afterEvent?.(event);
  }

  #advance(seconds: number): void {
    this.#guard(() => {
      const steps = this.world.advance(seconds, () => this.flush());
      if (steps === 0) return;
      this.flush();
      this.enemies.sweep();
      this.follower?.afterSteps();
    });
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#onError(error);
    }
  }
}
