import type { Namespace, Server, Socket } from 'socket.io';
import {
  ArgumentError,
  type Command,
  createWorld,
  type EventKind,
  type Pack,
  type Player,
  type PlayerId,
  restoreWorld,
  type World,
  type WorldEvent,
} from '../../index.js';
import { checkFunction, checkName } from '../../sim/api/checks.js';
import type { StreamRequest } from '../../wire/events.js';
import { FRAMES_PER_SECOND } from '../../wire/frame.js';
import { Broadcaster } from './broadcaster.js';
import { GameClock } from './clock.js';
import type { EnemySync } from './enemy-sync.js';
import { EVENT_KINDS } from './event-kinds.js';
import type { PlayerSync } from './player-sync.js';
import { Replicator } from './replicator.js';
import { withServedIds } from './served-pack.js';
import { Stepper } from './stepper.js';
import type { Zone, ZoneOptions, ZonePlayer } from './types.js';

type Listener = (event: WorldEvent) => void;

/** The most seconds that a zone catches up after a stall. Any more time is skipped. */
const MAX_CATCH_UP = 0.25;

/**
 * Steps a world in real time, and replicates it to the sockets that have joined. It does not listen to sockets or use a
 * database. Both `attachZone` and `startServer` are built on it.
 */
export class RunningZone implements Zone {
  readonly world: World;
  readonly name: string;
  readonly clock = new GameClock();
  readonly stepper: Stepper;
  readonly broadcaster: Broadcaster;
  readonly enemies: EnemySync;
  readonly players: PlayerSync;
  /** Called after the zone has broadcast each event. */
  afterEvent: Listener | undefined;
  /**
   * Called before every step and frame, which are skipped if it returns false. The zone's lease may have expired while
   * the process was frozen.
   */
  mayRun: () => boolean = () => true;
  /**
   * Called during a reload, to change the world before any client sees it. It gets a copy of the world, whose events
   * are discarded.
   */
  amendReload: ((world: World) => void) | undefined;
  readonly #replicator: Replicator;
  readonly #listeners = new Map<EventKind, Set<Listener>>();
  readonly #onError: (error: unknown) => void;
  readonly #unsubscribe: () => void;
  /** Enemies that a command may have changed without an event. */
  readonly #touched = new Set<number>();
  /** Players who have just started an attack, perhaps on an enemy that they do not see. */
  readonly #attackers = new Set<PlayerId>();
  /** Events given to `emitNear` for enemies whose spawn has not been broadcast yet. */
  readonly #deferredEmits = new Map<number, [event: string, payload: unknown][]>();
  #nextFrameAt = 0;
  #restores = 0;
  #flushing = false;
  #flushQueued = false;
  #closed = false;

  constructor(
    io: Server | Namespace,
    pack: Pack,
    { onError = console.error, decorate, ...options }: ZoneOptions,
    name = pack?.name,
  ) {
    this.world = createWorld(withServedIds(pack), options);
    this.name = name;
    this.broadcaster = new Broadcaster(io, decorate, onError);
    this.#replicator = new Replicator(this.world, this.broadcaster, this.clock);
    this.enemies = this.#replicator.enemies;
    this.players = this.#replicator.players;
    this.#onError = onError;
    this.#unsubscribe = this.world.onCommand((command) => this.#onCommand(command));
    const advance = (seconds: number): void => this.#guard(() => this.#advance(seconds));
    this.stepper = new Stepper(this.world, this.clock, { advance, onError });
    this.stepper.resume();
  }

  get pack(): Pack {
    return this.world.pack as Pack;
  }

  get closed(): boolean {
    return this.#closed;
  }

  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<string, Kind>) => void): () => void {
    checkName(kind, 'on: kind', EVENT_KINDS);
    checkFunction(listener, 'on: listener');
    const listeners = this.#listeners.get(kind) ?? new Set();
    const call: Listener = (event) => listener(event as never);
    this.#listeners.set(kind, listeners.add(call));
    return () => void listeners.delete(call);
  }

  /** Adds a player. `onJoined` runs once the player is in the world, before anything is sent to its socket. */
  join(socket: Socket, { name, ...player }: ZonePlayer, stream?: StreamRequest, onJoined?: () => void): void {
    if (this.#closed) throw new ArgumentError('join: the zone is closed');
    this.flush();
    this.world.addPlayer(player);
    this.#replicator.addClient(
      socket,
      this.world.player(player.id) as Player,
      String(name ?? player.id),
      stream,
      onJoined,
    );
  }

  /** Gives a new socket to a player who is already in the world. */
  rejoin(socket: Socket, playerId: PlayerId, name: string, stream?: StreamRequest, onJoined?: () => void): void {
    if (this.#closed) throw new ArgumentError('join: the zone is closed');
    this.flush();
    const player = this.world.player(playerId);
    if (!player) throw new ArgumentError(`join: player ${playerId} is not in the world`);
    this.#replicator.reconnectClient(socket, player, name, stream, onJoined);
  }

  /** Stops sending to a player's socket. The player stays in the world, and in others' views, until `leave`. */
  detach(playerId: PlayerId): void {
    this.flush();
    this.#replicator.detach(playerId);
  }

  leave(playerId: PlayerId): void {
    this.flush();
    this.#replicator.removeClient(playerId);
    if (this.world.player(playerId)) this.world.removePlayer(playerId);
  }

  sees(playerId: PlayerId, enemyId: number): boolean {
    const client = this.broadcaster.clients.get(playerId);
    return client !== undefined && (this.enemies.bodyOf(enemyId)?.watchers.includes(client) ?? false);
  }

  emitNear(enemyId: number, event: string, payload?: unknown): void {
    if (this.#closed) return;
    const body = this.enemies.bodyOf(enemyId);
    if (body) this.broadcaster.relay(body.watchers, event, payload);
    else this.#deferredEmits.set(enemyId, [...(this.#deferredEmits.get(enemyId) ?? []), [event, payload]]);
  }

  emitTo(playerId: PlayerId, event: string, payload?: unknown): void {
    const client = this.broadcaster.clients.get(playerId);
    if (client?.stream?.waiting) this.broadcaster.relay([client], event, payload);
    else client?.socket?.emit(event, payload);
  }

  reload(pack: Pack): void {
    const served = withServedIds(pack);
    if (this.#flushing) throw new ArgumentError('reload: call it outside a listener, or events would be lost');
    this.stepper.wake();
    this.flush();
    // Sync positions first, or every enemy that has walked since the last frame would seem to have teleported.
    this.enemies.sample();
    let bytes = this.world.snapshot();
    if (this.amendReload) {
      const copy = restoreWorld(served, bytes, { allowPackChange: true, systems: this.world.systems });
      this.amendReload(copy);
      bytes = copy.snapshot();
    }
    this.world.restore(bytes, { pack: served });
  }

  /** Broadcasts the world's pending events in order, including any that their listeners cause. */
  flush(): void {
    if (this.#flushing || this.#closed) return;
    this.#flushing = true;
    for (const id of this.#attackers)
      if (this.broadcaster.clients.has(id)) this.#stopAttackIfUnseen(this.world.player(id));
    this.#attackers.clear();
    for (let events = this.world.drainEvents(); events.length > 0; events = this.world.drainEvents()) {
      const restores = this.#restores;
      // If a listener restores the world, the remaining events belong to the old state and are dropped.
      for (const event of events) if (restores === this.#restores) this.#guard(() => this.#publish(event));
    }
    for (const id of this.#touched) this.enemies.check(id);
    this.#touched.clear();
    this.#deferredEmits.clear();
    this.#flushing = false;
  }

  close(): void {
    if (this.#closed) return;
    this.stepper.pause();
    this.#unsubscribe();
    this.flush();
    this.#replicator.close();
    this.#closed = true;
  }

  #onCommand({ call, args }: Command): void {
    switch (call) {
      case 'step':
        this.clock.seconds += args[0];
        this.#replicator.missiles.observe();
        return;
      case 'skip':
        this.clock.seconds += args[0];
        break;
      case 'movePlayer':
        return;
      case 'restore':
        this.#restores++;
        this.#replicator.reconcile();
        return;
      case 'startAttack':
        this.#attackers.add(args[0]);
        break;
      case 'damage':
      case 'push':
      case 'updateEnemy':
        this.#touched.add(args[0]);
        break;
    }
    // Flush in a microtask, so that what the game does right after a command, such as an `emitNear`, is sent before the
    // command's own events.
    if (this.#flushQueued) return;
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      this.flush();
    });
  }

  #stopAttackIfUnseen(player: Player | undefined): void {
    if (player?.target === undefined || this.sees(player.id, player.target)) return;
    // If the enemy's spawn has not been broadcast yet, it is checked again at the next frame.
    if (this.enemies.bodyOf(player.target)) this.world.stopAttack(player.id);
  }

  #publish(event: WorldEvent): void {
    const restores = this.#restores;
    this.enemies.stopBeforeDeath(event);
    for (const listener of this.#listeners.get(event.kind) ?? []) this.#guard(() => listener(event));
    if (restores !== this.#restores) return;
    if (event.kind === 'blasted') this.#replicator.missiles.blast(event);
    this.#replicator.fights.broadcast(event);
    this.enemies.broadcast(event);
    if (event.kind === 'spawned') {
      const deferredEmits = this.#deferredEmits.get(event.id) ?? [];
      this.#deferredEmits.delete(event.id);
      for (const [name, payload] of deferredEmits) this.emitNear(event.id, name, payload);
    }
    this.afterEvent?.(event);
  }

  #advance(seconds: number): void {
    const mayStep = (): boolean => {
      this.flush();
      return !this.#closed && this.mayRun();
    };
    // If a custom behaviour throws, the world finishes that step and then rethrows. Advancing one step at a time keeps
    // the error from skipping the other steps.
    const tick = 1 / this.pack.tickRate;
    for (let left = Math.min(seconds, MAX_CATCH_UP); left > 0; left -= tick) {
      this.#guard(() => this.world.advance(Math.min(left, tick), mayStep));
    }
    this.flush();
    if (this.#closed || !this.clock.reached(this.#nextFrameAt) || !this.mayRun()) return;
    this.#nextFrameAt = this.clock.nextMultiple(1 / FRAMES_PER_SECOND);
    for (const player of this.#replicator.refresh()) this.#stopAttackIfUnseen(player);
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#onError(error);
    }
  }
}
