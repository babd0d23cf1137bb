import type { Socket } from 'socket.io-client';
import { checkKeys } from '../sim/commands/checks.js';
import { FrameError } from '../wire/bytes.js';
import { PING_EVENT, type Position, type ServerPayloads } from '../wire/events.js';
import { FRAME_EVENT, FRAMES_PER_SECOND, type PlayerId, type ZoneInfo } from '../wire/frame.js';
import { Connection } from './connection.js';
import { FrameApplier } from './frame-applier.js';
import { type Emit, MirrorState } from './mirror-state.js';
import { CONNECT_OPTIONS, ConnectError, type ConnectOptions } from './options.js';
import type { MirrorEvents, RemoteEnemy, RemotePlayer, RemoteProjectile, Self, Status } from './types.js';

/** Seconds: one and a half times the gap between reports, so that a late one leaves no gap. */
const COMPACT_DELAY = 0.15;
const EVENTS_DELAY = 0.3;
/** How many of its own reports the client knows again when the server's picture echoes one: three seconds' worth. */
const REMEMBERED_REPORTS = 30;

type Listener = (payload: never) => void;

/** What one character sees of a served world. `GameEvents` gives the payloads of a game's own events, by name. */
export class Mirror<GameEvents extends object = Record<never, never>> {
  readonly #state: MirrorState;
  readonly #frames: FrameApplier;
  readonly #connection: Connection;
  readonly #listeners = new Map<unknown, Set<Listener>>();
  readonly #delayMs: number;
  readonly #timer: ReturnType<typeof setInterval>;
  /** The places last sent or corrected to, oldest first. */
  readonly #reports: Position[] = [];
  #moved = false;

  /** @internal */
  constructor(url: string, options: ConnectOptions) {
    const { compact = true, delay = compact ? COMPACT_DELAY : EVENTS_DELAY } = options;
    const emit: Emit = (event, payload) => this.#emit(event, payload);
    this.#delayMs = delay * 1000;
    this.#state = new MirrorState(options.characterId, emit);
    this.#frames = new FrameApplier(this.#state, emit);
    this.#connection = new Connection(url, options, (error) => this.#statusChanged(error));
    this.#connection.socket.onAny((event: string, payload: unknown) => {
      if (this.status === 'closed') return;
      if (event === FRAME_EVENT) this.#applyFrame(payload);
      else if (event !== PING_EVENT) this.#state.applyEvent(event, payload, performance.now());
      if (event === 'player:corrected') this.#rememberPosition();
      if (event === 'player:joined' && !compact) this.#connection.joined();
    });
    this.#timer = setInterval(() => {
      this.#sendPosition();
      this.update();
    }, 1000 / FRAMES_PER_SECOND);
  }

  /** Each change is a `status` event. */
  get status(): Status {
    return this.#connection.status;
  }

  /** The zone's name, bounds and types, and the character's speed and range. Needs the compact stream. */
  get zone(): ZoneInfo | undefined {
    return this.#frames.zone;
  }

  /** The client's own character, changed in place. */
  get self(): Self {
    return this.#state.self;
  }

  /** Those in view, by id. */
  get enemies(): ReadonlyMap<number, RemoteEnemy> {
    return this.#state.enemies;
  }

  /** The others. */
  get players(): ReadonlyMap<PlayerId, RemotePlayer> {
    return this.#state.players;
  }

  /** Needs the compact stream, as do `shockwaves`. */
  get shots(): ReadonlyMap<number, RemoteProjectile> {
    return this.#state.drawnMissiles.shot;
  }

  get shockwaves(): ReadonlyMap<number, RemoteProjectile> {
    return this.#state.drawnMissiles.shockwave;
  }

  /** Asked for at every join, and kept up to date. `undefined` until the answer has come. */
  get inventory(): ServerPayloads['inventory:data'] | undefined {
    return this.#state.inventory;
  }

  /** For sending a game's own requests. Listen with `on`: events that come inside frames never reach the socket. */
  get socket(): Socket {
    return this.#connection.socket;
  }

  /** Moves everything to where it should be drawn. Call it before drawing; without that, it runs ten times a second. */
  update(now: number = performance.now()): void {
    this.#state.interpolate(now - this.#delayMs);
  }

  /** Listeners run once the mirror has taken the event in. Returns a function that removes the listener. */
  on<Event extends keyof (MirrorEvents & GameEvents)>(
    event: Event,
    listener: (payload: (MirrorEvents & GameEvents)[Event]) => void,
  ): () => void {
    const listeners = this.#listeners.get(event) ?? new Set();
    const call: Listener = (payload) => listener(payload);
    this.#listeners.set(event, listeners.add(call));
    if (event === 'enemyAdded') for (const enemy of this.enemies.values()) call(enemy as never);
    if (event === 'playerAdded') for (const player of this.players.values()) call(player as never);
    return () => void listeners.delete(call);
  }

  /** Moves `self` at once, as often as you like. The server hears ten times a second. Ignored while dead or away. */
  move(x: number, y: number, z: number = this.self.z): void {
    if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) {
      throw new RangeError(`move: x, y and z must be finite numbers, not ${x}, ${y} and ${z}`);
    }
    const { self } = this;
    if (this.status !== 'joined' || !self.alive || (x === self.x && y === self.y && z === self.z)) return;
    this.#state.position({ x, y, z });
    this.#moved = true;
  }

  /** Swings at an enemy whenever it is in range. A refusal comes as `combat:error`. */
  attack(enemyId: number): void {
    this.#request('combat:attack', { targetEnemyId: enemyId });
  }

  stopAttack(): void {
    this.#request('combat:stop_attack');
  }

  /** Brings a dead character back at the zone's start. */
  respawn(): void {
    this.#request('combat:respawn');
  }

  /** Leaves for good, and empties the mirror. */
  close(): void {
    this.#connection.close();
  }

  /** Socket.IO would keep a request made during an outage, and send it ahead of the next join. */
  #request(event: string, ...payload: object[]): void {
    if (this.status === 'joined') this.socket.emit(event, ...payload);
  }

  #sendPosition(): void {
    if (!this.#moved) return;
    this.#moved = false;
    const { x, y, z } = this.self;
    this.#request('player:position', { x, y, z });
    this.#rememberPosition();
  }

  /** Notes that the server has `self` where it is now, so that a frame which says so later moves nothing. */
  #rememberPosition(): void {
    const { x, y, z } = this.self;
    if (this.#reports.push({ x, y, z }) > REMEMBERED_REPORTS) this.#reports.shift();
  }

  #applyFrame(payload: unknown): void {
    const frames = this.#frames;
    const entering = this.status !== 'joined' || !frames.zone;
    let starts: boolean | undefined;
    try {
      if (!(payload instanceof ArrayBuffer || payload instanceof Uint8Array)) throw new FrameError('it is not binary');
      starts = frames.applyFrame(payload instanceof ArrayBuffer ? new Uint8Array(payload) : payload, performance.now());
    } catch (cause) {
      if (!(cause instanceof FrameError)) throw cause;
      this.#connection.close(new ConnectError('protocol', `The server sent a bad frame: ${cause.message}.`, { cause }));
      return;
    }
    const { own, zone } = frames;
    if (starts === undefined || !own || !zone) return;
    // A jump to a place that the client did not ask for is the server's doing, such as a warp.
    const echoes = ({ x, y }: Position) => Math.abs(x - own.x) <= zone.unit && Math.abs(y - own.y) <= zone.unit;
    if (entering || (own.jumped && !this.#reports.some(echoes))) {
      if (!echoes(this.self)) this.#state.position({ x: own.x, y: own.y, z: own.third });
      else if (Math.abs(this.self.z - own.third) > zone.unit) this.#state.position({ z: own.third });
    }
    // Frames that a server with state recovery replays after an outage are no answer to the new join.
    if (starts) this.#connection.joined();
  }

  #statusChanged(error: ConnectError | undefined): void {
    const { status } = this;
    if (status === 'joined') this.#request('inventory:load');
    else {
      this.#state.self.target = undefined;
      this.#reports.length = 0;
    }
    if (status === 'closed') {
      clearInterval(this.#timer);
      this.#state.clear();
    }
    this.#emit('status', error ? { status, error } : { status });
  }

  /** What a listener throws surfaces as any uncaught error does, but only once the frame is whole. */
  #emit(event: unknown, payload: unknown): void {
    for (const listener of this.#listeners.get(event) ?? []) {
      try {
        listener(payload as never);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/**
 * Joins a zone as a character, and resolves to a mirror of what it sees. From then on, it reconnects by itself.
 * @throws ConnectError if the server cannot be reached, or refuses.
 */
export function connect<GameEvents extends object = Record<never, never>>(
  url: string,
  options: ConnectOptions,
): Promise<Mirror<GameEvents>> {
  return new Promise((resolve, reject) => {
    if (typeof options === 'object' && options !== null) checkKeys(options, CONNECT_OPTIONS, 'connect: options');
    if (typeof url !== 'string' || options?.characterId === undefined) {
      throw new TypeError('connect takes an address and a character, as in connect(url, { characterId: 1 })');
    }
    const mirror = new Mirror(url, options);
    const stop = mirror.on('status', ({ status, error }) => {
      stop();
      if (status === 'joined') resolve(mirror as Mirror<GameEvents>);
      else reject(error);
    });
  });
}
