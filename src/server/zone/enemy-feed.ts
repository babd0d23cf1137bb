import { EnemyFlag, type EnemyType, type PlayerId, type World, type WorldEvent } from '../../index.js';
import type { EnemyPayloads, Place } from '../../wire/events.js';
import type { Audience } from './audience.js';

/** Seconds between reports of a moving enemy. */
const MOVE_INTERVAL = 0.2;

/** An enemy as clients last heard of it. */
interface Reported extends Place {
  hp: number;
  maxHp: number;
  moving: boolean;
  /** The first tick at which it may be reported on the move again. */
  nextMoveTick: number;
}

/** Turns what a world's enemies do into the `enemy:*` events. */
export class EnemyFeed {
  readonly #world: World;
  readonly #audience: Audience;
  readonly #types: ReadonlyMap<string, EnemyType>;
  readonly #reported = new Map<number, Reported>();
  /** Outlives a death by one `sweep`, since a dead enemy may still be named as a killer. */
  readonly #names = new Map<number, string>();
  readonly #departed: number[] = [];
  readonly #ticksPerMove: number;

  constructor(world: World, audience: Audience) {
    this.#world = world;
    this.#audience = audience;
    this.#types = new Map(world.pack.types.map((type) => [type.id, type]));
    this.#ticksPerMove = Math.max(1, Math.round(MOVE_INTERVAL * world.pack.tickRate));
  }

  nameOf(id: number): string {
    return this.#names.get(id) ?? '';
  }

  /** Tells a newcomer of every living enemy. */
  introduce(player: PlayerId): void {
    for (const id of this.#world.ids()) {
      const enemy = this.#world.enemy(id);
      if (enemy) this.#audience.toPlayer(player, 'enemy:spawn', this.#describe(enemy));
    }
  }

  /** Halts an enemy that died on the move, ahead of its death's own messages, which nothing may come between. */
  anticipate(event: WorldEvent): void {
    if (event.kind !== 'died' && !(event.kind === 'damaged' && event.hp === 0)) return;
    const reported = this.#reported.get(event.id);
    if (reported?.moving)
      this.#move(reported, { enemyId: event.id, x: event.x, y: event.y, z: event.z, isMoving: false });
  }

  broadcast(event: WorldEvent): void {
    switch (event.kind) {
      case 'spawned':
        this.#spawn(event);
        break;
      case 'teleported':
        this.#jump(event);
        break;
      case 'damaged':
        this.#health(event.id, event.hp, event.maxHp, event.hp > 0);
        break;
      case 'healed':
      case 'evaded':
        this.#health(event.id, event.hp, this.#world.enemy(event.id)?.maxHp, this.#inCombat(event.id));
        break;
      case 'playerHit':
        this.#audience.toAll('enemy:attack', {
          enemyId: event.id,
          targetId: event.player,
          damage: event.amount,
          isCritical: event.critical,
        });
        break;
      case 'died':
        this.#die(event);
        break;
      case 'despawned':
        this.#audience.toAll('enemy:despawn', { enemyId: event.id, reason: event.reason });
        this.#forget(event.id);
        break;
    }
  }

  /** Reports what changes with no event: walking, stopping, being pushed, and quiet hits. */
  sweep(): void {
    for (const id of this.#departed.splice(0)) if (!this.#reported.has(id)) this.#names.delete(id);

    const { tick, columns } = this.#world;
    const { count, id, x, y, hp, maxHp, flags } = columns;
    for (let i = 0; i < count; i++) {
      const reported = this.#reported.get(id[i]);
      if (!reported) continue;
      if (hp[i] !== reported.hp || maxHp[i] !== reported.maxHp) {
        this.#health(id[i], hp[i], maxHp[i], hp[i] < reported.hp || this.#inCombat(id[i]));
      }
      const moving = (flags[i] & EnemyFlag.moving) !== 0;
      const stopped = reported.moving && !moving;
      const displaced = moving || x[i] !== reported.x || y[i] !== reported.y;
      if (!stopped && !(displaced && tick >= reported.nextMoveTick)) continue;

      const move = { enemyId: id[i], x: x[i], y: y[i], z: reported.z, isMoving: moving };
      if (!stopped) reported.nextMoveTick = tick + this.#ticksPerMove;
      this.#move(reported, moving ? { ...move, ...this.#heading(i) } : move);
    }
  }

  /** Where the enemy in a row of `columns` is going; with no goal, where its last step leads by the next report. */
  #heading(row: number): { targetX: number; targetY: number } {
    const { id, x, y, prevX, prevY } = this.#world.columns;
    const goal = this.#world.enemy(id[row])?.goal;
    return {
      targetX: goal?.x ?? x[row] + (x[row] - prevX[row]) * this.#ticksPerMove,
      targetY: goal?.y ?? y[row] + (y[row] - prevY[row]) * this.#ticksPerMove,
    };
  }

  #describe(enemy: Place & { id: number; type: string; hp?: number; maxHp?: number }): EnemyPayloads['enemy:spawn'] {
    const { name, level, hp } = this.#types.get(enemy.type) as EnemyType;
    const { id, type, x, y, z } = enemy;
    return {
      enemyId: id,
      templateId: type,
      name,
      level,
      health: enemy.hp ?? hp,
      maxHealth: enemy.maxHp ?? hp,
      x,
      y,
      z,
    };
  }

  #spawn(event: WorldEvent<string, 'spawned'>): void {
    // It may be gone again by the time that its event is read.
    const spawn = this.#describe({ z: 0, ...this.#world.enemy(event.id), ...event });
    const { x, y, z, health, maxHealth } = spawn;
    this.#reported.set(event.id, { x, y, z, hp: health, maxHp: maxHealth, moving: false, nextMoveTick: 0 });
    this.#names.set(event.id, spawn.name);
    this.#audience.toAll('enemy:spawn', spawn);
  }

  #jump({ id, x, y }: WorldEvent<string, 'teleported'>): void {
    const reported = this.#reported.get(id);
    if (reported) this.#move(reported, { enemyId: id, x, y, z: reported.z, isMoving: false, teleport: true });
  }

  #move(reported: Reported, move: EnemyPayloads['enemy:move']): void {
    reported.x = move.x;
    reported.y = move.y;
    reported.moving = move.isMoving;
    this.#audience.toAll('enemy:move', move);
  }

  #health(enemyId: number, hp: number, maxHp: number | undefined, inCombat: boolean): void {
    const reported = this.#reported.get(enemyId);
    if (!reported) return;
    reported.hp = hp;
    reported.maxHp = maxHp ?? reported.maxHp;
    this.#audience.toAll('enemy:health_update', { enemyId, health: hp, maxHealth: reported.maxHp, inCombat });
  }

  #inCombat(id: number): boolean {
    const enemy = this.#world.enemy(id);
    return enemy !== undefined && (enemy.state === 'fighting' || enemy.engagedBy.length > 0);
  }

  #die({ id, by, xp }: WorldEvent<string, 'died'>): void {
    // A quiet killing hit had no event of its own.
    if (this.#reported.get(id)?.hp !== 0) this.#health(id, 0, undefined, false);
    this.#audience.toAll('enemy:death', {
      enemyId: id,
      enemyName: this.nameOf(id),
      killerId: by ?? 0,
      killerName: (by !== undefined && this.#audience.nameOf(by)) || '',
      isEnemy: true,
      isDead: true,
      exp: xp,
      timestamp: Date.now(),
    });
    this.#forget(id);
  }

  #forget(id: number): void {
    this.#reported.delete(id);
    this.#departed.push(id);
  }
}
