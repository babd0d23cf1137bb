import { EnemyFlag, type Point } from 'mobwright';
import {
  type ConnectError,
  type Mirror as Connection,
  connect,
  type RemoteEnemy,
  type RemotePlayer,
} from 'mobwright/client';
import { clamp } from '../geometry.js';
import { Heartbeat } from './heartbeat.js';
import type { Identity } from './identity.js';
import type { Actor, ConnectionState, Hazard, Item, Projectile, ZoneEvent } from './model.js';

const RETRY_MS = 2000;
/** How far ahead of a moving enemy the overlay draws its goal, in radii. The server does not send the real goal. */
const GOAL_AHEAD_RADII = 5;

/** The protocol has this one message for every enemy that is out of harm's way. */
const NOT_ATTACKABLE = 'Enemy cannot be attacked right now';

function whyNotAttackable({ name, flags }: RemoteEnemy): string {
  if (flags & EnemyFlag.returning) return `${name} has given up, and cannot be hurt while it runs home`;
  if (flags & EnemyFlag.immune) return `${name} is immune to attacks for now`;
  return `${name} cannot be attacked: it is on your side, or has just become immune`;
}

/**
 * The connection to a served zone. It turns what `mobwright/client` reports into the page's own actors and events, and
 * is the only code in the page that uses the client.
 */
export class RemoteZone {
  readonly actors = new Map<number, Actor>();
  /** The tab's own character, which the page moves. */
  readonly self: Actor;
  /** The enemy that the character is attacking, from the moment of the click. */
  target: number | undefined;
  xp = 0;
  inventory: Item[] = [];
  #connection: ConnectionState = 'connecting';
  readonly #heartbeat: Heartbeat;
  #game: Connection | undefined;
  /** The position of `self` when it was last copied from the client. The page's movement is measured from here. */
  #syncedPosition: Point = { x: 0, y: 0 };
  /** The actor that was removed last. A death or a departure is reported just after the removal, and refers to it. */
  #lastRemoved: Actor | undefined;
  #lastKill: Point | undefined;

  constructor(
    private readonly zone: string,
    private readonly identity: Identity,
    private readonly emit: (event: ZoneEvent) => void,
    private readonly signal: AbortSignal,
  ) {
    this.self = { id: identity.characterId, name: identity.characterName, x: 0, y: 0, health: 1, maxHealth: 1 };
    signal.addEventListener('abort', () => this.#game?.close());
    this.#heartbeat = new Heartbeat(signal);
    this.rejoin();
  }

  get connection(): ConnectionState {
    return this.#connection === 'online' && this.#heartbeat.silent ? 'silent' : this.#connection;
  }

  /** Sends the player's movement, and interpolates every other actor for drawing. `now` is `performance.now()`. */
  interpolate(now: number): void {
    const game = this.#game;
    if (!game) return;
    // Send the movement as an offset, so that it adds to any correction that the server has made since.
    game.move(
      game.self.x + (this.self.x - this.#syncedPosition.x),
      game.self.y + (this.self.y - this.#syncedPosition.y),
    );
    this.#syncSelf(game);
    game.update(now);
    for (const { id, x, y, hp, maxHp } of [...game.enemies.values(), ...game.players.values()]) {
      this.#update(Number(id), { x, y, health: hp, maxHealth: maxHp });
    }
    for (const { id, x, y, moving, faceX, faceY, radius } of game.enemies.values()) {
      const goal = { x: x + faceX * radius * GOAL_AHEAD_RADII, y: y + faceY * radius * GOAL_AHEAD_RADII };
      this.#update(id, { goal: moving ? goal : undefined });
    }
  }

  get shots(): Iterable<Projectile> {
    return this.#game?.shots.values() ?? [];
  }

  get shockwaves(): Iterable<Projectile> {
    return this.#game?.shockwaves.values() ?? [];
  }

  /** `now` is `performance.now()`. */
  *hazards(now: number): Iterable<Hazard> {
    const game = this.#game;
    if (!game) return;
    for (const { x, y, radius, heading, outline, faction } of game.areas.values()) {
      const direction = { directionX: Math.cos(heading), directionY: Math.sin(heading) };
      if (outline) yield { shape: { ...outline, x, y, radius, ...direction }, friendly: faction === 'players' };
    }
    for (const { cast, faction } of [...game.enemies.values(), ...game.players.values(), game.self]) {
      if (!cast || cast.skill === 'melee') continue;
      const progress = clamp((now - cast.startedAt) / (cast.endsAt - cast.startedAt), 0, 1);
      yield { shape: cast.shape, friendly: faction === 'players', progress };
    }
  }

  attack(id: number): void {
    if (this.connection !== 'online' || this.self.health <= 0 || id === this.target) return;
    this.target = id;
    this.#game?.attack(id);
  }

  stopAttack(): void {
    if (this.target !== undefined) this.#game?.stopAttack();
    this.target = undefined;
  }

  respawn(): void {
    this.#game?.respawn();
  }

  rejoin(): void {
    this.#connection = 'connecting';
    this.#connect();
  }

  #connect(): void {
    if (this.signal.aborted) return;
    const socket = { transports: ['websocket'], reconnectionDelayMax: RETRY_MS };
    connect(location.origin, { ...this.identity, zone: this.zone, socket }).then(
      (game) => (this.signal.aborted ? game.close() : this.#onConnected(game)),
      (error: ConnectError) => {
        if (error.code !== 'unreachable' && error.code !== 'timeout') return this.#dismiss(error);
        this.#connection = 'lost';
        setTimeout(() => this.#connect(), RETRY_MS);
      },
    );
  }

  #dismiss(error: ConnectError | undefined): void {
    this.#connection = 'dismissed';
    if (error && error.code !== 'dismissed') this.emit({ kind: 'refused', message: error.message });
  }

  #onConnected(game: Connection): void {
    this.#game = game;
    game.socket.onAny(() => this.#heartbeat.heard());
    this.actors.set(this.self.id, this.self);
    this.#onJoined(game);
    game.on('status', ({ status, error }) => {
      this.target = undefined;
      if (status === 'joined') this.#onJoined(game);
      else if (status === 'closed') this.#dismiss(error);
      else this.#connection = 'lost';
    });
    this.#listenForPlayers(game);
    this.#listenForEnemies(game);
    this.#listenForCombat(game);
  }

  #onJoined(game: Connection): void {
    this.#connection = 'online';
    this.#syncSelf(game);
    this.emit({ kind: 'appeared', actor: this.self });
  }

  #syncSelf({ self: { x, y, hp, maxHp } }: Connection): void {
    this.#syncedPosition = { x, y };
    Object.assign(this.self, { x, y, health: hp, maxHealth: maxHp });
  }

  #add({ id, name, x, y, hp, maxHp }: RemoteEnemy | RemotePlayer, more: Partial<Actor> = {}): Actor {
    const actor = { id: Number(id), name, x, y, health: hp, maxHealth: maxHp, ...more };
    this.actors.set(actor.id, actor);
    return actor;
  }

  #remove(id: number): Actor | undefined {
    const actor = this.actors.get(id);
    this.actors.delete(id);
    if (id === this.target) this.target = undefined;
    return actor;
  }

  #update(id: number, fields: Partial<Actor>): Actor | undefined {
    const actor = this.actors.get(id);
    return actor && Object.assign(actor, fields);
  }

  #appear(id: number, { x, y }: Point): void {
    const actor = this.#update(id, { x, y });
    if (actor) this.emit({ kind: 'appeared', actor });
  }

  #listenForPlayers(game: Connection): void {
    game.on('playerAdded', (player) => this.emit({ kind: 'arrived', actor: this.#add(player) }));
    game.on('playerRemoved', ({ id }) => {
      this.#lastRemoved = this.#remove(Number(id));
    });
    game.on('player:left', () => this.#lastRemoved && this.emit({ kind: 'left', actor: this.#lastRemoved }));
    game.on('inventory:data', ({ exp, items }) => {
      this.xp = exp;
      this.inventory = items.map(({ name, item_type: type, quantity }) => ({ name, type, quantity }));
    });
    game.on('loot:drop', (drop) => {
      const items = drop.items.map(({ itemName: name, itemType: type, quantity }) => ({ name, type, quantity }));
      this.emit({ kind: 'loot', from: this.#lastKill, items });
    });
  }

  #listenForEnemies(game: Connection): void {
    game.on('enemyAdded', (enemy) => {
      this.emit({ kind: 'appeared', actor: this.#add(enemy, { type: enemy.type, level: enemy.level }) });
    });
    game.on('enemyRemoved', ({ id }) => {
      this.#lastRemoved = this.#remove(id);
    });
    game.on('enemyJumped', ({ enemy, to }) => this.#appear(enemy.id, to));
    game.on('enemy:health_update', ({ enemyId, inCombat }) => inCombat || this.#update(enemyId, { target: undefined }));
    game.on('enemy:death', ({ killerId, killerName, exp }) => {
      const victim = this.#lastRemoved;
      if (!victim) return;
      if (killerId === this.self.id) this.#lastKill = victim;
      this.emit({ kind: 'died', victim, killer: killerName, xp: exp });
    });
  }

  #listenForCombat(game: Connection): void {
    const hit = (by: number, target: number, amount: number, critical: boolean): void => {
      const victim = this.actors.get(target);
      if (victim) this.emit({ kind: 'hit', attacker: this.#update(by, { target }), victim, amount, critical });
    };
    game.on('combat:damage', (swing) => hit(swing.attackerId, swing.targetId, swing.damage, swing.isCritical));
    game.on('enemy:attack', (swing) => hit(swing.enemyId, Number(swing.targetId), swing.damage, swing.isCritical));
    game.on('area:blast', ({ shape, faction }) =>
      this.emit({ kind: 'blasted', shape, friendly: faction === 'players' }),
    );
    game.on('enemy:miss', ({ enemyId, targetId }) => {
      const victim = this.actors.get(Number(targetId));
      const attacker = this.#update(enemyId, { target: victim?.id });
      if (attacker && victim) this.emit({ kind: 'missed', attacker, victim });
    });
    game.on('combat:death', ({ killedId, killerName }) => {
      const victim = this.#update(killedId, { health: 0 });
      if (victim) this.emit({ kind: 'died', victim, killer: killerName });
    });
    game.on('combat:respawn', (respawn) => {
      if (respawn.characterId === this.self.id) this.#onJoined(game);
      else this.#appear(Number(respawn.characterId), respawn);
    });
    game.on('combat:auto_attack_stopped', ({ reason }) => {
      if (reason === 'You died' || reason === 'Target lost') this.target = undefined;
    });
    game.on('combat:error', ({ message }) => {
      const enemy = game.enemies.get(this.target ?? -1);
      this.target = undefined;
      this.emit({ kind: 'refused', message: enemy && message === NOT_ATTACKABLE ? whyNotAttackable(enemy) : message });
    });
  }
}
