import type { Point } from 'mobwright';
import type { ClientPayloads, ServerPayloads } from 'mobwright/server';
import { io, type Socket } from 'socket.io-client';
import type { Identity } from './identity.js';
import type { Actor, Item, Link, News } from './model.js';
import { Track } from './track.js';

type Heard = { [Event in keyof ServerPayloads]: (payload: ServerPayloads[Event]) => void };
type Said = { [Event in keyof ClientPayloads]: (payload?: ClientPayloads[Event]) => void };

const POSITION_MS = 100;

/** A served zone as this tab knows it. Nothing else in the page knows of sockets or of the protocol. */
export class Mirror {
  readonly actors = new Map<number, Actor>();
  /** The tab's own character, which the page moves. */
  readonly self: Actor;
  link: Link = 'connecting';
  /** The enemy that the character is attacking. */
  target: number | undefined;
  xp = 0;
  inventory: Item[] = [];
  readonly #tracks = new Map<number, Track>();
  readonly #socket: Socket<Heard, Said>;
  #sent: Point = { x: 0, y: 0 };
  #lastKill: Point | undefined;

  constructor(
    zone: string,
    identity: Identity,
    private readonly tell: (news: News) => void,
    signal: AbortSignal,
  ) {
    this.self = { id: identity.characterId, name: identity.characterName, x: 0, y: 0, health: 1, maxHealth: 1 };
    this.#socket = io({ query: { zone }, forceNew: true, transports: ['websocket'], reconnectionDelayMax: 2000 });
    this.#socket.on('connect', () => this.#socket.emit('player:join', identity));
    this.#socket.on('disconnect', () => {
      // Socket.IO retries by itself, unless the server sent this client away.
      this.link = this.#socket.active ? 'lost' : 'dismissed';
      this.target = undefined;
    });
    this.#socket.on('connect_error', () => {
      this.link = this.#socket.active ? 'lost' : 'dismissed';
    });
    this.#hearPlayers();
    this.#hearEnemies();
    this.#hearCombat();
    const timer = setInterval(() => this.#sendPosition(), POSITION_MS);
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      this.#socket.close();
    });
  }

  /** Moves everyone else to where they should be drawn. `now` is `performance.now()`. */
  interpolate(now: number): void {
    for (const [id, track] of this.#tracks) Object.assign(this.actors.get(id) as Actor, track.at(now));
  }

  attack(id: number): void {
    if (this.link !== 'online' || this.self.health <= 0 || id === this.target) return;
    this.target = id;
    this.#socket.emit('combat:attack', { targetEnemyId: id });
  }

  stopAttack(): void {
    if (this.target !== undefined) this.#socket.emit('combat:stop_attack');
    this.target = undefined;
  }

  respawn(): void {
    if (this.link === 'online') this.#socket.emit('combat:respawn');
  }

  rejoin(): void {
    this.link = 'connecting';
    this.#socket.connect();
  }

  #sendPosition(): void {
    const { x, y } = this.self;
    if (this.link !== 'online' || (x === this.#sent.x && y === this.#sent.y)) return;
    this.#sent = { x, y };
    this.#socket.emit('player:position', this.#sent);
  }

  #add(actor: Actor): Actor {
    this.actors.set(actor.id, actor);
    this.#tracks.set(actor.id, new Track(actor));
    return actor;
  }

  #remove(id: number): Actor | undefined {
    const actor = this.actors.get(id);
    this.actors.delete(id);
    this.#tracks.delete(id);
    if (id === this.target) this.target = undefined;
    return actor;
  }

  #update(id: number, fields: Partial<Actor>): Actor | undefined {
    const actor = this.actors.get(id);
    return actor && Object.assign(actor, fields);
  }

  #jump(id: number, { x, y }: Point): void {
    this.#tracks.get(id)?.jump({ x, y });
    const actor = this.#update(id, { x, y });
    if (actor) this.tell({ kind: 'appeared', actor });
  }

  #hearPlayers(): void {
    const socket = this.#socket;
    socket.on('player:joined', (place) => {
      this.#tracks.clear();
      this.actors.clear();
      this.actors.set(this.self.id, this.self);
      this.link = 'online';
      this.#jump(this.self.id, place);
      socket.emit('inventory:load');
    });
    socket.on('player:join_error', ({ error }) => {
      this.tell({ kind: 'refused', message: error });
      socket.close();
    });
    socket.on('player:corrected', ({ x, y }) => this.#update(this.self.id, { x, y }));
    socket.on('player:moved', ({ characterId, characterName: name, x, y, health, maxHealth }) => {
      const id = Number(characterId);
      if (this.#update(id, { health, maxHealth })) this.#tracks.get(id)?.move({ x, y }, performance.now());
      else this.tell({ kind: 'arrived', actor: this.#add({ id, name, x, y, health, maxHealth }) });
    });
    socket.on('player:left', ({ characterId }) => {
      const actor = this.#remove(Number(characterId));
      if (actor) this.tell({ kind: 'left', actor });
    });
    socket.on('inventory:data', ({ exp, items }) => {
      this.xp = exp;
      this.inventory = items.map(({ name, item_type: type, quantity }) => ({ name, type, quantity }));
    });
    socket.on('loot:drop', (drop) => {
      const items = drop.items.map(({ itemName: name, itemType: type, quantity }) => ({ name, type, quantity }));
      this.tell({ kind: 'loot', from: this.#lastKill, items });
    });
  }

  #hearEnemies(): void {
    const socket = this.#socket;
    socket.on('enemy:spawn', ({ enemyId: id, templateId: type, name, level, x, y, health, maxHealth }) => {
      this.tell({ kind: 'appeared', actor: this.#add({ id, type, name, level, x, y, health, maxHealth }) });
    });
    socket.on('enemy:move', ({ enemyId, x, y, targetX, targetY = 0, teleport }) => {
      this.#update(enemyId, { goal: targetX === undefined ? undefined : { x: targetX, y: targetY } });
      if (teleport) this.#jump(enemyId, { x, y });
      else this.#tracks.get(enemyId)?.move({ x, y }, performance.now());
    });
    socket.on('enemy:health_update', ({ enemyId, health, maxHealth, inCombat }) => {
      this.#update(enemyId, { health, maxHealth, ...(!inCombat && { target: undefined }) });
    });
    socket.on('enemy:despawn', ({ enemyId }) => this.#remove(enemyId));
    socket.on('enemy:death', ({ enemyId, killerId, killerName, exp }) => {
      const victim = this.#remove(enemyId);
      if (!victim) return;
      if (killerId === this.self.id) this.#lastKill = victim;
      this.tell({ kind: 'died', victim, killer: killerName, xp: exp });
    });
  }

  #hearCombat(): void {
    const socket = this.#socket;
    const hit = (by: number, target: number, amount: number, critical: boolean): void => {
      const victim = this.actors.get(target);
      if (victim) this.tell({ kind: 'hit', attacker: this.#update(by, { target }), victim, amount, critical });
    };
    socket.on('combat:damage', (blow) => hit(blow.attackerId, blow.targetId, blow.damage, blow.isCritical));
    socket.on('enemy:attack', (blow) => hit(blow.enemyId, Number(blow.targetId), blow.damage, blow.isCritical));
    socket.on('combat:health_update', ({ characterId, health, maxHealth }) =>
      this.#update(Number(characterId), { health, maxHealth }),
    );
    socket.on('combat:death', ({ killedId, killerName }) => {
      const victim = this.#update(killedId, { health: 0 });
      if (victim) this.tell({ kind: 'died', victim, killer: killerName });
    });
    socket.on('combat:respawn', ({ characterId, health, maxHealth, x, y }) => {
      this.#update(Number(characterId), { health, maxHealth });
      this.#jump(Number(characterId), { x, y });
    });
    socket.on('combat:auto_attack_stopped', ({ reason }) => {
      if (reason === 'You died' || reason === 'Target lost') this.target = undefined;
    });
    socket.on('combat:error', ({ message }) => {
      this.target = undefined;
      this.tell({ kind: 'refused', message });
    });
  }
}
