import type { Point } from 'mobwright';
import {
  type ConnectError,
  type Mirror as Connection,
  connect,
  type RemoteEnemy,
  type RemotePlayer,
} from 'mobwright/client';
import type { Identity } from './identity.js';
import type { Actor, Item, Link, News, Projectile } from './model.js';

const RETRY_MS = 2000;
/** How far ahead of a walker its course is drawn, in radii. A client is not told where an enemy is going. */
const COURSE = 5;

/** A served zone as the page's actors and news. Nothing else in the page knows of `mobwright/client`. */
export class Mirror {
  readonly actors = new Map<number, Actor>();
  /** The tab's own character, which the page moves. */
  readonly self: Actor;
  link: Link = 'connecting';
  /** The enemy that the character is attacking, from the moment of the click. */
  target: number | undefined;
  xp = 0;
  inventory: Item[] = [];
  #game: Connection | undefined;
  /** Where `self` was when the page last got it. */
  #handedOver: Point = { x: 0, y: 0 };
  /** The enemy last removed, whose death may be the next event. */
  #departed: Actor | undefined;
  #lastKill: Point | undefined;

  constructor(
    private readonly zone: string,
    private readonly identity: Identity,
    private readonly tell: (news: News) => void,
    private readonly signal: AbortSignal,
  ) {
    this.self = { id: identity.characterId, name: identity.characterName, x: 0, y: 0, health: 1, maxHealth: 1 };
    signal.addEventListener('abort', () => this.#game?.close());
    this.rejoin();
  }

  /** Passes on the page's move, and puts everyone where they should be drawn. `now` is `performance.now()`. */
  interpolate(now: number): void {
    const game = this.#game;
    if (!game) return;
    // As a stride, so that it adds to any correction that came meanwhile.
    game.move(game.self.x + (this.self.x - this.#handedOver.x), game.self.y + (this.self.y - this.#handedOver.y));
    this.#takeSelf(game);
    game.update(now);
    for (const { id, x, y, hp, maxHp } of [...game.enemies.values(), ...game.players.values()]) {
      this.#update(Number(id), { x, y, health: hp, maxHealth: maxHp });
    }
    for (const { id, x, y, moving, faceX, faceY, radius } of game.enemies.values()) {
      const goal = { x: x + faceX * radius * COURSE, y: y + faceY * radius * COURSE };
      this.#update(id, { goal: moving ? goal : undefined });
    }
  }

  get shots(): Iterable<Projectile> {
    return this.#game?.shots.values() ?? [];
  }

  get shockwaves(): Iterable<Projectile> {
    return this.#game?.shockwaves.values() ?? [];
  }

  attack(id: number): void {
    if (this.link !== 'online' || this.self.health <= 0 || id === this.target) return;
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
    this.link = 'connecting';
    this.#connect();
  }

  #connect(): void {
    if (this.signal.aborted) return;
    const socket = { transports: ['websocket'], reconnectionDelayMax: RETRY_MS };
    connect(location.origin, { ...this.identity, zone: this.zone, socket }).then(
      (game) => (this.signal.aborted ? game.close() : this.#adopt(game)),
      (error: ConnectError) => {
        if (error.code !== 'unreachable' && error.code !== 'timeout') return this.#dismiss(error);
        this.link = 'lost';
        setTimeout(() => this.#connect(), RETRY_MS);
      },
    );
  }

  #dismiss(error: ConnectError | undefined): void {
    this.link = 'dismissed';
    if (error && error.code !== 'dismissed') this.tell({ kind: 'refused', message: error.message });
  }

  #adopt(game: Connection): void {
    this.#game = game;
    this.actors.set(this.self.id, this.self);
    this.#arrive(game);
    game.on('status', ({ status, error }) => {
      this.target = undefined;
      if (status === 'joined') this.#arrive(game);
      else if (status === 'closed') this.#dismiss(error);
      else this.link = 'lost';
    });
    this.#hearPlayers(game);
    this.#hearEnemies(game);
    this.#hearCombat(game);
  }

  #arrive(game: Connection): void {
    this.link = 'online';
    this.#takeSelf(game);
    this.tell({ kind: 'appeared', actor: this.self });
  }

  #takeSelf({ self: { x, y, hp, maxHp } }: Connection): void {
    this.#handedOver = { x, y };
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
    if (actor) this.tell({ kind: 'appeared', actor });
  }

  #hearPlayers(game: Connection): void {
    game.on('playerAdded', (player) => this.tell({ kind: 'arrived', actor: this.#add(player) }));
    game.on('playerRemoved', ({ id }) => {
      this.#departed = this.#remove(Number(id));
    });
    game.on('player:left', () => this.#departed && this.tell({ kind: 'left', actor: this.#departed }));
    game.on('inventory:data', ({ exp, items }) => {
      this.xp = exp;
      this.inventory = items.map(({ name, item_type: type, quantity }) => ({ name, type, quantity }));
    });
    game.on('loot:drop', (drop) => {
      const items = drop.items.map(({ itemName: name, itemType: type, quantity }) => ({ name, type, quantity }));
      this.tell({ kind: 'loot', from: this.#lastKill, items });
    });
  }

  #hearEnemies(game: Connection): void {
    game.on('enemyAdded', (enemy) => {
      this.tell({ kind: 'appeared', actor: this.#add(enemy, { type: enemy.type, level: enemy.level }) });
    });
    game.on('enemyRemoved', ({ id }) => {
      this.#departed = this.#remove(id);
    });
    game.on('enemyJumped', ({ enemy, to }) => this.#appear(enemy.id, to));
    game.on('enemy:health_update', ({ enemyId, inCombat }) => inCombat || this.#update(enemyId, { target: undefined }));
    game.on('enemy:death', ({ killerId, killerName, exp }) => {
      const victim = this.#departed;
      if (!victim) return;
      if (killerId === this.self.id) this.#lastKill = victim;
      this.tell({ kind: 'died', victim, killer: killerName, xp: exp });
    });
  }

  #hearCombat(game: Connection): void {
    const hit = (by: number, target: number, amount: number, critical: boolean): void => {
      const victim = this.actors.get(target);
      if (victim) this.tell({ kind: 'hit', attacker: this.#update(by, { target }), victim, amount, critical });
    };
    game.on('combat:damage', (blow) => hit(blow.attackerId, blow.targetId, blow.damage, blow.isCritical));
    game.on('enemy:attack', (blow) => hit(blow.enemyId, Number(blow.targetId), blow.damage, blow.isCritical));
    game.on('enemy:miss', ({ enemyId, targetId }) => {
      const victim = this.actors.get(Number(targetId));
      const attacker = this.#update(enemyId, { target: victim?.id });
      if (attacker && victim) this.tell({ kind: 'missed', attacker, victim });
    });
    game.on('combat:death', ({ killedId, killerName }) => {
      const victim = this.#update(killedId, { health: 0 });
      if (victim) this.tell({ kind: 'died', victim, killer: killerName });
    });
    game.on('combat:respawn', (respawn) => {
      if (respawn.characterId === this.self.id) this.#arrive(game);
      else this.#appear(Number(respawn.characterId), respawn);
    });
    game.on('combat:auto_attack_stopped', ({ reason }) => {
      if (reason === 'You died' || reason === 'Target lost') this.target = undefined;
    });
    game.on('combat:error', ({ message }) => {
      this.target = undefined;
      this.tell({ kind: 'refused', message });
    });
  }
}
