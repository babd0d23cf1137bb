import type { Socket } from 'socket.io';
import type { Player, PlayerId, World } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { StreamRequest } from '../../wire/events.js';
import { LISTS, List } from '../../wire/frame.js';
import type { Audience } from './audience.js';
import type { Body, Member } from './body.js';
import type { GameClock } from './clock.js';
import { CompactStream, scaleOf } from './compact-stream.js';
import { EnemyFeed } from './enemy-feed.js';
import { healthOf, PlayerBodies } from './player-bodies.js';
import { ProjectileFeed } from './projectile-feed.js';
import { SlotList } from './slot-list.js';
import { Views } from './views.js';

/** Keeps each member's picture of the world right. It only reads the world. */
export class Picture {
  readonly enemies: EnemyFeed;
  readonly players: PlayerBodies;
  readonly #world: World;
  readonly #audience: Audience;
  readonly #clock: GameClock;
  readonly #views: Views;
  readonly #shots: ProjectileFeed;
  readonly #shockwaves: ProjectileFeed;
  readonly #updates = new ByteWriter();
  readonly #batch = new ByteWriter();

  constructor(world: World, audience: Audience, clock: GameClock) {
    this.#world = world;
    this.#audience = audience;
    this.#clock = clock;
    this.#views = new Views(world, audience);
    this.enemies = new EnemyFeed(world, this.#views, audience, clock);
    this.players = new PlayerBodies(world, this.#views, audience, clock);
    this.#shots = new ProjectileFeed(List.shots, this.#views, audience);
    this.#shockwaves = new ProjectileFeed(List.shockwaves, this.#views, audience);
    audience.scale = scaleOf(world.pack);
  }

  get #timeMs(): number {
    return Math.round(this.#clock.seconds * 1000);
  }

  /** `greet` runs once the member can be sent to, before it hears of anything else. */
  admit(socket: Socket, player: Player, name: string, request?: StreamRequest, greet?: () => void): void {
    // The game may have taken its namesake out of the world directly, since the last frame.
    this.dismiss(player.id);
    const body = this.#views.add(List.players, player.id, player.x, player.y, player.z);
    const { health, maxHealth } = healthOf(player);
    body.name = name;
    body.setHealth(health, maxHealth);
    const member = this.#seat(socket, player, body, request, greet);
    this.players.add(member);
    this.#views.introduce(member, List.enemies);
  }

  /** As `admit`, but a member that has the same name keeps its body, so that bystanders notice nothing. */
  readmit(socket: Socket, player: Player, name: string, request?: StreamRequest, greet?: () => void): void {
    const former = this.#audience.members.get(player.id);
    if (former?.body.name !== name) {
      this.admit(socket, player, name, request, greet);
      return;
    }
    this.detach(player.id);
    this.players.sample(former, player);
    this.#views.blind(former);
    const member = this.#seat(socket, player, former.body, request, greet);
    this.#views.introduce(member, List.players);
    this.#views.introduce(member, List.enemies);
  }

  /** Parts a member from its socket. */
  detach(id: PlayerId): void {
    const member = this.#audience.members.get(id);
    if (!member?.socket) return;
    member.stream?.stop(this.#timeMs);
    member.socket = undefined;
  }

  dismiss(id: PlayerId): void {
    const member = this.#audience.members.get(id);
    if (!member) return;
    this.detach(id);
    this.#audience.members.delete(id);
    this.#views.blind(member);
    this.players.remove(member);
  }

  /**
   * Reads the world, moves the views, and sends a frame. Every event so far must have been broadcast.
   * Returns the members' players, as it read them.
   */
  refresh(): Player[] {
    const { members } = this.#audience;
    const players: Player[] = [];
    for (const [id, member] of members) {
      const player = this.#world.player(id);
      if (player) {
        this.players.sample(member, player);
        players.push(player);
      } else this.dismiss(id);
    }
    this.enemies.sample();
    this.#shots.sample(this.#world.shots);
    this.#shockwaves.sample(this.#world.shockwaves);
    this.#views.refresh();
    for (const member of members.values()) {
      if (member.socket && member.stream?.caughtUp) this.#restart(member);
    }
    this.#sendFrames();
    return players;
  }

  /** Follows a restore, after which anything may differ, the pack included. */
  reconcile(): void {
    const compact = [...this.#audience.members.values()].filter(({ stream }) => stream && !stream.paused);
    this.#shots.clear();
    this.#shockwaves.clear();
    // Until they start again, their table of types is the old pack's.
    for (const { stream } of compact) if (stream) stream.paused = true;
    this.enemies.reconcile();
    const { unit, firstId } = scaleOf(this.#world.pack);
    // Enemies keep their ids under a pack whose own start higher.
    const lowest = Math.min(firstId, this.#audience.scale.firstId, this.#world.ids()[0] ?? firstId);
    this.#audience.scale = { unit, firstId: lowest };
    const { table } = this.#views;
    for (let slot = 0; slot < table.count; slot++) table.rebase(slot, unit);
    for (const member of compact) this.#restart(member);
  }

  /** Sends what waits. From then on, whatever is sent to a player goes at once. */
  close(): void {
    this.#views.tidy();
    this.#sendFrames();
    for (const { stream } of this.#audience.members.values()) stream?.close();
  }

  #seat(socket: Socket, player: Player, body: Body, request?: StreamRequest, greet?: () => void): Member {
    const stream = CompactStream.requested(socket, request);
    const inventoryChanges = request?.inventoryChanges === true;
    const member: Member = { socket, body, stream, inventoryChanges, seen: LISTS.map(() => new SlotList()) };
    this.#audience.members.set(player.id, member);
    greet?.();
    stream?.start(this.#world.pack, this.#audience.scale, player);
    return member;
  }

  #restart(member: Member): void {
    const player = this.#world.player(member.body.id);
    if (!player) return;
    member.stream?.start(this.#world.pack, this.#audience.scale, player);
    for (const body of this.#views.seenBy(member)) this.#views.heralds[body.list].enter(member, body);
  }

  #sendFrames(): void {
    const { members, scale } = this.#audience;
    const { table } = this.#views;
    table.writeUpdates(this.#updates.reset(), scale.unit);
    const timeMs = this.#timeMs;
    const batch = this.#batch.reset();
    // All are made before any is sent: a system call between two would push the shared tables out of the cache.
    for (const { stream, seen } of members.values())
      stream?.compose(batch, timeMs, seen, this.#updates.bytes, table.updateAt);
    const frames = Buffer.from(batch.bytes.subarray(0, batch.length));
    for (const { socket, stream } of [...members.values()]) if (socket) stream?.send(frames);
  }
}
