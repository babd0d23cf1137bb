import type { Position, ServerPayloads, Subject } from '../wire/events.js';
import type { PlayerId } from '../wire/frame.js';
import { MISSILE_KINDS, type MissileKind } from '../wire/missiles.js';
import { MovingBody } from './entities.js';
import { fightHandlers, type Handlers } from './fight-events.js';
import type { Missile } from './missile.js';
import type { Fighter, MirrorEvents, RemoteEnemy, RemotePlayer, Self, Writable } from './types.js';

export type MirroredEnemy = MovingBody & Writable<RemoteEnemy>;
export type MirroredPlayer = MovingBody & Writable<RemotePlayer>;
export type Emit = <Event extends keyof MirrorEvents>(event: Event, payload: MirrorEvents[Event]) => void;

/** The character's side of a fight as it joins, before the server has said otherwise. */
const UNTOUCHED = { statuses: [], cast: undefined, faction: 'players', speedFactor: 1, readyAt: {} };
/** A wind-up whose end was never sent, as when its caster gave up, is forgotten this many milliseconds late. */
const CAST_GRACE_MS = 200;

/** A game's own server may reuse the protocol's event names with other fields, so positions must be checked. */
function hasPosition({ x, y, z }: Position): boolean {
  return [x, y, z].every(Number.isFinite);
}

/** What a client knows of its zone, and how each event of the protocol changes that. */
export class MirrorState {
  readonly enemies = new Map<number, MirroredEnemy>();
  readonly players = new Map<PlayerId, MirroredPlayer>();
  /** Every missile that the server has told of, including those that the time being drawn has not reached yet. */
  readonly missiles = new Map<number, Missile>();
  /** The missiles that exist at the time being drawn, by kind and then by id. */
  readonly drawnMissiles = Object.fromEntries(MISSILE_KINDS.map((kind) => [kind, new Map()])) as Record<
    MissileKind,
    Map<number, Missile>
  >;
  readonly self: Writable<Self>;
  inventory: ServerPayloads['inventory:data'] | undefined;
  readonly #emit: Emit;
  /** The inventory as built from `inventory:changes` events, by `inventory_id`. */
  readonly #stacks = new Map<number, ServerPayloads['inventory:data']['items'][number]>();

  readonly #handlers: Handlers = {
    ...fightHandlers(this),
    'player:joined': ({ characterId = this.self.id, ...position }) => {
      this.clear();
      this.self.id = characterId;
      this.self.target = undefined;
      this.moveSelf(position);
    },
    'player:corrected': (position) => this.moveSelf(position),
    'player:moved': (moved, at) => {
      if (!hasPosition(moved)) return;
      const player = this.players.get(moved.characterId);
      if (player) player.addSample(at, moved.x, moved.y, moved.z, false);
      else this.addPlayer(moved, at);
    },
    'player:left': ({ characterId }) => this.#removePlayer(characterId),
    'enemy:spawn': (spawn, at) => this.addEnemy(spawn, 0, at),
    'enemy:move': (move, at) => {
      const enemy = this.enemies.get(move.enemyId);
      if (enemy) this.moveEnemy(enemy, at, move.x, move.y, move.z, move.teleport === true);
    },
    'enemy:health_update': ({ enemyId, health, maxHealth }) => {
      const enemy = this.enemies.get(enemyId);
      if (enemy) Object.assign(enemy, { hp: health, maxHp: maxHealth });
    },
    'enemy:phase': ({ enemyId, phase }) => Object.assign(this.enemies.get(enemyId) ?? {}, { phase }),
    'enemy:attack': ({ enemyId, targetId }) => this.#onAttack(enemyId, targetId),
    'enemy:miss': ({ enemyId, targetId }) => this.#onAttack(enemyId, targetId),
    'enemy:death': ({ enemyId }) => this.#onEnemyGone(enemyId),
    'enemy:despawn': ({ enemyId }) => this.#onEnemyGone(enemyId),
    'combat:damage': ({ attackerId, targetX, targetY }) => this.players.get(attackerId)?.face(targetX, targetY),
    'combat:auto_attack_started': ({ targetId }) => {
      this.self.target = targetId;
    },
    'combat:auto_attack_stopped': () => {
      this.self.target = undefined;
    },
    'combat:health_update': ({ characterId, health, maxHealth }) => this.setHealth(characterId, health, maxHealth),
    'combat:respawn': (respawn, at) => {
      if (respawn.characterId === this.self.id) this.moveSelf(respawn);
      else if (hasPosition(respawn))
        this.players.get(respawn.characterId)?.addSample(at, respawn.x, respawn.y, respawn.z, true);
      this.setHealth(respawn.characterId, respawn.health, respawn.maxHealth);
    },
    'inventory:data': (inventory) => {
      this.inventory = inventory;
    },
    'inventory:changes': ({ exp, items, reset, more }) => {
      if (reset) this.#stacks.clear();
      for (const stack of items) {
        if (stack.quantity === 0) this.#stacks.delete(stack.inventory_id);
        else this.#stacks.set(stack.inventory_id, stack);
      }
      if (!more) this.applyEvent('inventory:data', { exp, items: [...this.#stacks.values()] }, 0);
    },
  };

  constructor(id: PlayerId, emit: Emit) {
    this.self = { id, x: 0, y: 0, z: 0, hp: 0, maxHp: 0, alive: true, target: undefined, ...UNTOUCHED };
    this.#emit = emit;
  }

  /** Applies an event to the state, then passes it to the game's listeners. */
  applyEvent(event: string, payload: unknown, at: number): void {
    const known = Object.hasOwn(this.#handlers, event) && typeof payload === 'object' && payload !== null;
    if (known) this.#handlers[event as keyof Handlers]?.(payload as never, at);
    if (event !== 'enemy:move' && event !== 'player:moved') this.#emit(event as never, payload as never);
  }

  /**
   * Moves the client's own character. A missing coordinate is left as it was, since a game's own server may omit it.
   */
  moveSelf({ x, y, z }: Partial<Position>): void {
    const { self } = this;
    Object.assign(self, { x: x ?? self.x, y: y ?? self.y, z: z ?? self.z });
  }

  fighter({ enemyId, characterId }: Subject): Writable<Fighter> | undefined {
    if (enemyId !== undefined) return this.enemies.get(enemyId);
    return characterId === this.self.id ? this.self : this.players.get(characterId);
  }

  setHealth(id: PlayerId, hp: number, maxHp: number): void {
    if (hp === undefined) return;
    if (id === this.self.id) Object.assign(this.self, { hp, maxHp, alive: hp !== 0 });
    else Object.assign(this.players.get(id) ?? {}, { hp, maxHp });
  }

  addEnemy(spawn: ServerPayloads['enemy:spawn'], radius: number, at: number, flags = 0): void {
    const { enemyId: id, templateId: type, name, level, health: hp, maxHealth: maxHp } = spawn;
    this.#removeEnemy(id);
    const { faction = 'enemies', ownerId: owner, affixes = [], phase = 0, statuses = [] } = spawn;
    const traits = { faction, owner, affixes, phase, statuses };
    const enemy = Object.assign(new MovingBody(at, spawn), { id, type, name, level, radius, hp, maxHp, flags }, traits);
    this.enemies.set(id, enemy);
    this.#emit('enemyAdded', enemy);
  }

  moveEnemy(enemy: MirroredEnemy, at: number, x: number, y: number, z: number, jump: boolean): void {
    const from = jump && { ...enemy.latest };
    enemy.addSample(at, x, y, z, jump);
    if (from) this.#emit('enemyJumped', { enemy, from, to: { x, y, z } });
  }

  addPlayer(moved: Omit<ServerPayloads['player:moved'], 'timestamp'>, at: number): void {
    const { characterId: id, characterName: name, health: hp, maxHealth: maxHp } = moved;
    this.#removePlayer(id);
    const player = Object.assign(new MovingBody(at, moved), { id, name, hp, maxHp, faction: 'players' });
    this.players.set(id, player);
    this.#emit('playerAdded', player);
  }

  /** Moves every body to where it was at time `at`. */
  interpolate(at: number): void {
    const endStaleCast = (fighter: Writable<Fighter>): void => {
      if (fighter.cast && at > fighter.cast.endsAt + CAST_GRACE_MS) fighter.cast = undefined;
    };
    endStaleCast(this.self);
    for (const bodies of [this.enemies, this.players]) {
      for (const body of bodies.values()) {
        body.interpolate(at);
        endStaleCast(body);
      }
    }
    for (const [id, missile] of this.missiles) {
      if (at >= missile.until) {
        this.missiles.delete(id);
        this.drawnMissiles[missile.kind].delete(id);
      } else if (at >= missile.from) {
        this.drawnMissiles[missile.kind].set(id, missile);
        missile.interpolate(at);
      }
    }
  }

  clear(): void {
    for (const id of this.enemies.keys()) this.#removeEnemy(id);
    for (const id of this.players.keys()) this.#removePlayer(id);
    Object.assign(this.self, UNTOUCHED);
    this.missiles.clear();
    for (const kind of MISSILE_KINDS) this.drawnMissiles[kind].clear();
  }

  /** A swing has no `cast:released`, so its wind-up ends here. */
  #onAttack(enemyId: number, targetId: PlayerId): void {
    const enemy = this.enemies.get(enemyId);
    if (enemy?.cast?.skill === 'melee') enemy.cast = undefined;
    const target = targetId === this.self.id ? this.self : this.players.get(targetId)?.latest;
    if (target) enemy?.face(target.x, target.y);
  }

  /** The server sends no `combat:auto_attack_stopped` when the target dies, so the target is cleared here. */
  #onEnemyGone(id: number): void {
    if (this.self.target === id) this.self.target = undefined;
    this.#removeEnemy(id);
  }

  #removeEnemy(id: number): void {
    const enemy = this.enemies.get(id);
    if (enemy && this.enemies.delete(id)) this.#emit('enemyRemoved', enemy);
  }

  #removePlayer(id: PlayerId): void {
    const player = this.players.get(id);
    if (player && this.players.delete(id)) this.#emit('playerRemoved', player);
  }
}
