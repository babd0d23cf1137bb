import type { Socket } from 'socket.io';
import type { Player, PlayerId, World } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { StreamRequest } from '../../wire/events.js';
import { LISTS, List, listCount } from '../../wire/frame.js';
import type { Body, ZoneClient } from './body.js';
import type { Broadcaster } from './broadcaster.js';
import type { GameClock } from './clock.js';
import { CompactStream, scaleOf } from './compact-stream.js';
import { EnemySync } from './enemy-sync.js';
import { FightSync } from './fight-sync.js';
import { InterestManager } from './interest-manager.js';
import { MissileSync } from './missile-sync.js';
import { healthOf, isPlain, PlayerSync, usualStats } from './player-sync.js';
import { SlotList } from './slot-list.js';

/**
 * Replicates the world to a zone's clients: it manages their views and sends their frames. It never changes the world.
 */
export class Replicator {
  readonly enemies: EnemySync;
  readonly players: PlayerSync;
  readonly missiles: MissileSync;
  readonly fights: FightSync;
  readonly #world: World;
  readonly #broadcaster: Broadcaster;
  readonly #clock: GameClock;
  readonly #interest: InterestManager;
  readonly #updates = new ByteWriter();
  readonly #batch = new ByteWriter();

  constructor(world: World, broadcaster: Broadcaster, clock: GameClock) {
    this.#world = world;
    this.#broadcaster = broadcaster;
    this.#clock = clock;
    this.#interest = new InterestManager(world, broadcaster);
    this.enemies = new EnemySync(world, this.#interest, broadcaster, clock);
    this.players = new PlayerSync(world, this.#interest, broadcaster, clock);
    this.missiles = new MissileSync(world, this.#interest, broadcaster, clock);
    this.fights = new FightSync(this.enemies, this.players, broadcaster);
    broadcaster.scale = scaleOf(world.pack);
  }

  get #timeMs(): number {
    return Math.round(this.#clock.seconds * 1000);
  }

  /** Adds a client. `onJoined` runs once the client can be sent to, before anything else is sent. */
  addClient(socket: Socket, player: Player, name: string, request?: StreamRequest, onJoined?: () => void): void {
    // The game may have removed a player with this id from the world directly, since the last frame.
    this.removeClient(player.id);
    const body = this.#interest.add(List.players, player.id, player.x, player.y, player.z);
    const { health, maxHealth } = healthOf(player);
    body.name = name;
    body.plain = isPlain(player);
    body.setHealth(health, maxHealth);
    const client = this.#createClient(socket, player, body, request, onJoined);
    this.players.add(client);
    this.#interest.showNearby(client, List.enemies);
  }

  /**
   * Like `addClient`, but a player whose name has not changed keeps its body, so that other clients see no leave or
   * join.
   */
  reconnectClient(socket: Socket, player: Player, name: string, request?: StreamRequest, onJoined?: () => void): void {
    const previous = this.#broadcaster.clients.get(player.id);
    if (previous?.body.name !== name) {
      this.addClient(socket, player, name, request, onJoined);
      return;
    }
    this.detach(player.id);
    this.players.sample(previous, player);
    this.#interest.clearView(previous);
    const client = this.#createClient(socket, player, previous.body, request, onJoined);
    this.#interest.showNearby(client, List.players);
    this.#interest.showNearby(client, List.enemies);
  }

  /** Stops sending to a client's socket. Its player stays visible. */
  detach(id: PlayerId): void {
    const client = this.#broadcaster.clients.get(id);
    if (!client?.socket) return;
    client.stream?.stop(this.#timeMs);
    client.socket = undefined;
  }

  removeClient(id: PlayerId): void {
    const client = this.#broadcaster.clients.get(id);
    if (!client) return;
    this.detach(id);
    this.#broadcaster.clients.delete(id);
    this.#interest.clearView(client);
    this.players.remove(client);
  }

  /**
   * Reads the world, updates the views, and sends a frame. All of the world's events must have been broadcast first.
   * Returns the clients' players.
   */
  refresh(): Player[] {
    const { clients } = this.#broadcaster;
    const players: Player[] = [];
    for (const [id, client] of clients) {
      const player = this.#world.player(id);
      if (player) {
        this.players.sample(client, player);
        players.push(player);
      } else this.removeClient(id);
    }
    this.enemies.sample();
    this.missiles.sample();
    this.#interest.refresh();
    for (const client of clients.values()) {
      if (client.socket && client.stream?.caughtUp) this.#restart(client);
    }
    this.missiles.announce();
    this.#sendFrames();
    return players;
  }

  /** Brings clients up to date after a restore, which may have changed anything, including the pack. */
  reconcile(): void {
    const compact = [...this.#broadcaster.clients.values()].filter(({ stream }) => stream && !stream.paused);
    this.missiles.clear();
    // Pause compact streams until they restart below, because their clients still have the old pack's types.
    for (const { stream } of compact) if (stream) stream.paused = true;
    this.enemies.reconcile();
    const { unit, firstId } = scaleOf(this.#world.pack);
    // Living enemies keep their ids even if the new pack has a higher `firstId`, and ids are encoded as offsets from
    // the lowest.
    const lowest = Math.min(firstId, this.#broadcaster.scale.firstId, this.#world.ids()[0] ?? firstId);
    this.#broadcaster.scale = { unit, firstId: lowest };
    const { table } = this.#interest;
    for (let slot = 0; slot < table.count; slot++) table.resetBaseline(slot, unit);
    for (const client of compact) this.#restart(client);
  }

  /** Sends a last frame. After this, events for a single player are sent at once. */
  close(): void {
    this.#interest.pruneRemoved();
    this.#sendFrames();
    for (const { stream } of this.#broadcaster.clients.values()) stream?.close();
  }

  #createClient(
    socket: Socket,
    player: Player,
    body: Body,
    request?: StreamRequest,
    onJoined?: () => void,
  ): ZoneClient {
    const stream = CompactStream.requested(socket, request, this.#broadcaster.log);
    const inventoryChanges = request?.inventoryChanges === true;
    const visible = Array.from(
      { length: Math.max(LISTS.length, stream ? listCount(stream.version) : 0) },
      () => new SlotList(),
    );
    const client: ZoneClient = { socket, body, stream, inventoryChanges, visible, stats: usualStats(player) };
    this.#broadcaster.clients.set(player.id, client);
    onJoined?.();
    stream?.start(this.#world.pack, this.#broadcaster.scale, player);
    return client;
  }

  #restart(client: ZoneClient): void {
    const player = this.#world.player(client.body.id);
    if (!player) return;
    client.stats = usualStats(player);
    client.stream?.start(this.#world.pack, this.#broadcaster.scale, player);
    for (const body of this.#interest.visibleTo(client)) this.#interest.listeners[body.list].enter(client, body);
  }

  #sendFrames(): void {
    const { clients, scale } = this.#broadcaster;
    const { table } = this.#interest;
    table.writeUpdates(this.#updates.reset(), scale.unit);
    const timeMs = this.#timeMs;
    const batch = this.#batch.reset();
    // Build every frame before sending any, because the system call for a send would evict the shared tables from the
    // processor's cache.
    for (const { stream, visible } of clients.values())
      stream?.compose(batch, timeMs, visible, this.#updates.bytes, table.updateAt);
    this.#broadcaster.log.clear();
    const frames = Buffer.from(batch.bytes.subarray(0, batch.length));
    for (const { socket, stream } of [...clients.values()]) if (socket) stream?.send(frames);
  }
}
