import type { Socket } from 'socket.io-client';
import { checkKeys } from '../sim/api/checks.js';
import { FrameError } from '../wire/bytes.js';
import {
  type CastResult,
  type ClientPayloads,
  PING_EVENT,
  type Position,
  type ServerPayloads,
} from '../wire/events.js';
import { FRAME_EVENT, FRAMES_PER_SECOND, type PlayerId, type ZoneInfo } from '../wire/frame.js';
import { Connection } from './connection.js';
import { FrameApplier } from './frame-applier.js';
import { type Emit, MirrorState } from './mirror-state.js';
import { CONNECT_OPTIONS, ConnectError, type ConnectOptions } from './options.js';
import type { MirrorEvents, RemoteEnemy, RemotePlayer, RemoteProjectile, Self, Status } from './types.js';

/**
 * The default interpolation delays, in seconds. Each is one and a half times the interval between updates, so that a
 * late update causes no stutter.
 */
const COMPACT_DELAY = 0.15;
const EVENTS_DELAY = 0.3;
/**
 * How many sent positions are kept (three seconds' worth), so that the client recognises them when frames echo them
 * back.
 */
const REMEMBERED_REPORTS = 30;

/** Longer than the server lets a handler run, so that its own answer to one that hangs arrives first. */
const REQUEST_SECONDS = 15;

type Listener = (payload: never) => void;

/** What one character sees of a served world. `GameEvents` gives the payloads of a game's own events, by name. */
export class Mirror<GameEvents extends object = Record<never, never>> {
  readonly #state: MirrorState;
  readonly #frames: FrameApplier;
  readonly #connection: Connection;
  readonly #listeners = new Map<unknown, Set<Listener>>();
  readonly #delayMs: number;
  readonly #timer: ReturnType<typeof setInterval>;
  /** The positions that the client last sent or was corrected to, oldest first. */
  readonly #reports: Position[] = [];
  /** The pushes under way, each with the share of it that has been made. */
  readonly #pushes = new Set<ServerPayloads['player:pushed'] & { from: number; made: number }>();
  #moved = false;

  /** @internal */
  constructor(url: string, options: ConnectOptions) {
    const { compact = true, delay = compact ? COMPACT_DELAY : EVENTS_DELAY } = options;
    const emit: Emit = (event, payload) => this.#emit(event, payload);
    this.#delayMs = delay * 1000;
    this.#state = new MirrorState(options.characterId, emit);
    this.#frames = new FrameApplier(this.#state, emit);
    this.#connection = new Connection(url, options, {
      onStatus: (error) => this.#statusChanged(error),
      onEvent: (event, payload) => {
        if (this.status === 'closed') return;
        if (event === 'player:joined') this.#forgetMoves();
        if (event === FRAME_EVENT) this.#applyFrame(payload);
        else if (event !== PING_EVENT) this.#state.applyEvent(event, payload, performance.now());
        if (event === 'player:corrected') this.#rememberPosition();
        if (event === 'player:joined' && !compact) this.#connection.joined();
      },
    });
    this.on('player:pushed', (push) => {
      this.#pushes.add({ ...(push as ServerPayloads['player:pushed']), from: performance.now(), made: 0 });
      this.#applyPushes(performance.now());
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

  /** The enemies in view, by id. */
  get enemies(): ReadonlyMap<number, RemoteEnemy> {
    return this.#state.enemies;
  }

  /** The other players in view, by id. */
  get players(): ReadonlyMap<PlayerId, RemotePlayer> {
    return this.#state.players;
  }

  /** The shots in view, by id. */
  get shots(): ReadonlyMap<number, RemoteProjectile> {
    return this.#state.drawnMissiles.shot;
  }

  get shockwaves(): ReadonlyMap<number, RemoteProjectile> {
    return this.#state.drawnMissiles.shockwave;
  }

  /** The areas that stay for a time, such as pools, auras and beams. */
  get areas(): ReadonlyMap<number, RemoteProjectile> {
    return this.#state.drawnMissiles.area;
  }

  /**
   * The inventory is requested at every join and then kept up to date. It is `undefined` until the server has answered.
   */
  get inventory(): ServerPayloads['inventory:data'] | undefined {
    return this.#state.inventory;
  }

  /**
   * For sending a game's own requests. It is another one after a `zone:redirect`. Listen with `on`: events that come
   * inside frames never reach the socket.
   */
  get socket(): Socket {
    return this.#connection.socket;
  }

  /** Moves everything to where it should be drawn. Call it before drawing; without that, it runs ten times a second. */
  update(now: number = performance.now()): void {
    this.#state.interpolate(now - this.#delayMs);
    this.#applyPushes(now);
  }

  /** Adds a listener, which runs after the event has been applied to the mirror. Returns a function that removes it. */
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

  /**
   * Moves `self` at once. Call it as often as you like: the position is sent ten times a second. It is ignored while
   * the character is dead or disconnected.
   */
  move(x: number, y: number, z: number = this.self.z): void {
    if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) {
      throw new RangeError(`move: x, y and z must be finite numbers, not ${x}, ${y} and ${z}`);
    }
    const { self } = this;
    if (this.status !== 'joined' || !self.alive || (x === self.x && y === self.y && z === self.z)) return;
    this.#state.moveSelf({ x, y, z });
    this.#moved = true;
  }

  /** Swings at an enemy whenever it is in range. A refusal comes as `combat:error`. */
  attack(enemyId: number): void {
    this.#request('combat:attack', { targetEnemyId: enemyId });
  }

  /**
   * Uses one of the character's skills, and resolves to the server's answer. It is `prevented` while the client is not
   * joined.
   */
  async cast(skill: string, at?: Omit<ClientPayloads['combat:cast'], 'skill'>): Promise<CastResult> {
    // The server checks the range from the last place that it has heard of.
    this.#sendPosition();
    const answer = await this.request<{ result?: CastResult }>('combat:cast', { ...at, skill }).catch(() => undefined);
    return answer?.result ?? 'prevented';
  }

  stopAttack(): void {
    this.#request('combat:stop_attack');
  }

  /** Brings a dead character back at the zone's start. */
  respawn(): void {
    this.#request('combat:respawn');
  }

  /**
   * Sends one of the game's own requests, and resolves to the server's `reply`.
   * @throws Error if the client is not joined, the connection is lost, or no answer comes within `seconds`.
   */
  async request<Answer = unknown>(event: string, payload?: unknown, seconds = REQUEST_SECONDS): Promise<Answer> {
    if (this.status !== 'joined') throw new Error(`request: the client is ${this.status}`);
    return this.socket.timeout(1000 * seconds).emitWithAck(event, payload);
  }

  /** Leaves for good, and empties the mirror. */
  close(): void {
    this.#connection.close();
  }

  /** Drops requests made during an outage. Socket.IO would buffer them, and send them ahead of the next join. */
  #request(event: string, ...payload: object[]): void {
    if (this.status === 'joined') this.socket.emit(event, ...payload);
  }

  #forgetMoves(): void {
    this.#reports.length = 0;
    this.#pushes.clear();
  }

  #applyPushes(now: number): void {
    for (const push of this.#pushes) {
      const made = push.seconds > 0 ? Math.min(1, Math.max(push.made, (now - push.from) / (1000 * push.seconds))) : 1;
      this.move(this.self.x + push.dx * (made - push.made), this.self.y + push.dy * (made - push.made));
      push.made = made;
      if (made === 1) this.#pushes.delete(push);
    }
  }

  #sendPosition(): void {
    if (!this.#moved) return;
    this.#moved = false;
    const { x, y, z } = this.self;
    this.#request('player:position', { x, y, z });
    this.#rememberPosition();
  }

  /**
   * Records the current position as known to the server, so that a later frame which repeats it is not taken for a
   * teleport.
   */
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
    // If the character jumped to a position that the client never sent, the server has teleported it.
    const echoes = ({ x, y }: Position) => Math.abs(x - own.x) <= zone.unit && Math.abs(y - own.y) <= zone.unit;
    if (entering || (own.jumped && !this.#reports.some(echoes))) {
      if (!echoes(this.self)) this.#state.moveSelf({ x: own.x, y: own.y, z: own.third });
      else if (Math.abs(this.self.z - own.third) > zone.unit) this.#state.moveSelf({ z: own.third });
    }
    // Only a start completes the join. A server with state recovery may first replay old frames from before the outage.
    if (starts) this.#connection.joined();
  }

  #statusChanged(error: ConnectError | undefined): void {
    const { status } = this;
    if (status === 'joined') this.#request('inventory:load');
    else {
      this.#state.self.target = undefined;
      this.#forgetMoves();
    }
    if (status === 'closed') {
      clearInterval(this.#timer);
      this.#state.clear();
    }
    this.#emit('status', error ? { status, error } : { status });
  }

  /** Calls the game's listeners. An error from one is rethrown later, so that it cannot leave a frame half applied. */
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
