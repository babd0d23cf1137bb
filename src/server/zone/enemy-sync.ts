import { type DespawnReason, type Enemy, EnemyFlag, type EnemyType, type World, type WorldEvent } from '../../index.js';
import { type EnemyPayloads, type EnemyTraits, sentStatus } from '../../wire/events.js';
import { FRAMES_PER_SECOND, List } from '../../wire/frame.js';
import type { Body, ZoneClient } from './body.js';
import { type Broadcaster, jsonClients } from './broadcaster.js';
import { type GameClock, REPORT_INTERVAL } from './clock.js';
import type { InterestManager, VisibilityListener } from './interest-manager.js';

type Move = Omit<EnemyPayloads['enemy:move'], 'enemyId' | 'x' | 'y' | 'z'>;

function spawnPayload(body: Body, traits: EnemyTraits | undefined): EnemyPayloads['enemy:spawn'] {
  const { id, typeId, name, level, health, maxHealth, x, y, z } = body;
  return { enemyId: id as number, templateId: typeId, name, level, health, maxHealth, x, y, z, ...traits };
}

/** Returns `undefined` for an enemy that is like any other of its type. */
function traitsOf({
  faction = 'enemies',
  owner,
  affixes,
  phase,
  statuses,
}: Partial<Enemy> = {}): EnemyTraits | undefined {
  const traits: EnemyTraits = {};
  if (faction !== 'enemies') traits.faction = faction;
  if (owner !== undefined) traits.ownerId = owner;
  if (affixes?.length) traits.affixes = affixes;
  if (phase) traits.phase = phase;
  if (statuses?.length) traits.statuses = statuses.map(sentStatus);
  return Object.keys(traits).length > 0 ? traits : undefined;
}

/** Sends the `enemy:*` events for each enemy to the clients that see it. */
export class EnemySync implements VisibilityListener {
  readonly #world: World;
  readonly #interest: InterestManager;
  readonly #broadcaster: Broadcaster;
  readonly #clock: GameClock;
  #typeIndex = new Map<string, number>();
  /**
   * The names of removed enemies, kept until the next `sample`, because a dead enemy may still be reported as a
   * player's killer.
   */
  readonly #departedNames = new Map<number, string>();

  constructor(world: World, interest: InterestManager, broadcaster: Broadcaster, clock: GameClock) {
    this.#world = world;
    this.#interest = interest;
    this.#broadcaster = broadcaster;
    this.#clock = clock;
    interest.listeners[List.enemies] = this;
    this.#indexTypes();
  }

  bodyOf(id: number): Body | undefined {
    return this.#interest.find(List.enemies, id);
  }

  nameOf(id: number): string {
    return this.bodyOf(id)?.name ?? this.#departedNames.get(id) ?? '';
  }

  enter(client: ZoneClient, body: Body): void {
    const traits = body.plain ? undefined : traitsOf(this.#world.enemy(body.id as number));
    const { stream } = client;
    if (stream)
      stream.add(this.#broadcaster.enterNotice(body, stream.version, traits, () => spawnPayload(body, traits)));
    else this.#broadcaster.send([client], 'enemy:spawn', spawnPayload(body, traits));
  }

  exit(client: ZoneClient, body: Body): void {
    this.#broadcaster.send([client], 'enemy:despawn', { enemyId: body.id as number, reason: 'out of view' });
  }

  /**
   * If an enemy died while moving, sends its final `enemy:move`. That must go before the messages about its death,
   * which clients expect to be consecutive.
   */
  stopBeforeDeath(event: WorldEvent): void {
    if (event.kind !== 'died' && !(event.kind === 'damaged' && event.hp === 0)) return;
    const body = this.bodyOf(event.id);
    if (!body?.reportedMoving) return;
    body.moveTo(event.x, event.y, event.z);
    this.#report(body, { isMoving: false });
  }

  broadcast(event: WorldEvent): void {
    if (event.kind === 'spawned') {
      // The enemy may already be gone from the world, so the event's own fields are used too.
      this.#interest.show(this.#add({ ...this.#world.enemy(event.id), ...event }));
      return;
    }
    const body = 'id' in event && event.id !== undefined && this.bodyOf(event.id);
    if (!body) return;
    switch (event.kind) {
      case 'teleported':
        this.#jump(body, event.x, event.y, event.z ?? body.z);
        break;
      case 'traversing': {
        const { id: enemyId, link, fromX, fromY, fromZ, x, y, z, seconds } = event;
        this.#broadcaster.send(body.watchers, 'enemy:traverse', {
          enemyId,
          link,
          fromX,
          fromY,
          fromZ,
          x,
          y,
          z,
          seconds,
        });
        break;
      }
      case 'damaged':
        this.#health(body, event.hp, event.maxHp, event.hp > 0);
        break;
      case 'healed':
      case 'evaded':
        this.#health(body, event.hp, this.#world.enemy(event.id)?.maxHp ?? body.maxHealth, this.#inCombat(event.id));
        break;
      case 'phaseChanged':
        body.plain = false;
        this.#broadcaster.send(body.watchers, 'enemy:phase', { enemyId: event.id, phase: event.phase });
        break;
      case 'transformed':
        this.#broadcaster.send(body.watchers, 'enemy:transform', { enemyId: event.id, templateId: event.type });
        this.#interest.show(this.#add({ x: body.x, y: body.y, z: body.z, ...this.#world.enemy(event.id), ...event }));
        break;
      case 'playerMissed':
        this.#broadcaster.send(body.watchers, 'enemy:miss', {
          enemyId: event.id,
          targetId: event.player,
          reason: event.reason,
        });
        break;
      case 'died':
        this.#die(body, event);
        break;
      case 'despawned':
        this.#despawn(body, event.reason);
        break;
    }
  }

  /** Syncs one enemy after a command that raises no event, such as a quiet hit, a push or a change of stats. */
  check(id: number): void {
    const body = this.bodyOf(id);
    const enemy = this.#world.enemy(id);
    if (!body || !enemy) return;
    body.moveTo(enemy.x, enemy.y, enemy.z);
    this.#compareHealth(body, enemy.hp, enemy.maxHp);
  }

  /** Syncs the changes that raise no event: walking, stopping, being pushed, and burning. It runs once a frame. */
  sample(): void {
    this.#departedNames.clear();
    // Count from when this frame was due. Counted from a late frame, the next report would just miss its frame and wait
    // for another.
    const nextReportAt = this.#clock.nextMultiple(1 / FRAMES_PER_SECOND) - 1 / FRAMES_PER_SECOND + REPORT_INTERVAL;
    const interest = this.#interest;
    const { table, bodies } = interest;
    const { columns, pack } = this.#world;
    const { count, id, x, y, prevX, prevY, hp, maxHp, flags } = columns;
    // Only on a mesh does a height change by itself, and a column is filled only if it is read.
    const z = pack.navmesh && columns.z;
    for (let i = 0; i < count; i++) {
      const slot = interest.slotOfEnemy(id[i]);
      if (slot < 0) continue;
      const moved = x[i] !== table.x[slot] || y[i] !== table.y[slot] || (z !== undefined && z[i] !== table.z[slot]);
      if (z) table.z[slot] = z[i];
      table.x[slot] = x[i];
      table.y[slot] = y[i];
      table.flags[slot] = flags[i];
      const hurt = hp[i] !== table.health[slot] || maxHp[i] !== table.maxHealth[slot];
      if (hurt) this.#compareHealth(bodies[slot], hp[i], maxHp[i]);
      if (table.jsonWatchers[slot] === 0) continue;

      const body = bodies[slot];
      body.moved ||= moved;
      const moving = (flags[i] & EnemyFlag.moving) !== 0;
      if (body.reportedMoving && !moving) this.#report(body, { isMoving: false });
      else if ((moving || body.moved) && this.#clock.reached(body.nextReportAt)) {
        body.nextReportAt = nextReportAt;
        if (moving) this.#reportMoving(body, x[i] - prevX[i], y[i] - prevY[i]);
        else this.#report(body, { isMoving: false });
      }
    }
  }

  /** Sends clients the differences between the old world and a restored one. A restore raises no events. */
  reconcile(): void {
    this.#indexTypes();
    for (const body of this.#interest.all(List.enemies)) {
      const enemy = this.#world.enemy(body.id as number);
      const index = this.#typeIndex.get(body.typeId) ?? -1;
      const type = this.#world.pack.types[index];
      // A JSON client cannot be told that a status or an affix has gone, other than by sending the enemy anew.
      const marked = !body.plain || traitsOf(enemy) !== undefined;
      if (
        marked ||
        enemy?.type !== body.typeId ||
        type.name !== body.name ||
        type.level !== body.level ||
        (enemy.z !== body.z && !this.#world.pack.navmesh)
      ) {
        this.#despawn(body, 'removed');
        continue;
      }
      body.type = index;
      if (enemy.x !== body.x || enemy.y !== body.y || enemy.z !== body.z) this.#jump(body, enemy.x, enemy.y, enemy.z);
      this.#compareHealth(body, enemy.hp, enemy.maxHp);
    }
    for (const id of this.#world.ids()) {
      if (!this.bodyOf(id)) this.#interest.show(this.#add(this.#world.enemy(id) as Enemy));
    }
  }

  #indexTypes(): void {
    this.#typeIndex = new Map(this.#world.pack.types.map(({ id }, index) => [id, index]));
  }

  #add(enemy: Pick<Enemy, 'id' | 'type' | 'x' | 'y'> & Partial<Enemy>): Body {
    const stale = this.bodyOf(enemy.id);
    if (stale) this.#despawn(stale, 'removed');
    const body = this.#interest.add(List.enemies, enemy.id, enemy.x, enemy.y, enemy.z ?? 0);
    body.type = this.#typeIndex.get(enemy.type) as number;
    const { name, level, hp }: EnemyType = this.#world.pack.types[body.type];
    body.typeId = enemy.type;
    body.name = name;
    body.level = level;
    body.plain = traitsOf(enemy) === undefined;
    body.setHealth(enemy.hp ?? hp, enemy.maxHp ?? hp);
    return body;
  }

  #jump(body: Body, x: number, y: number, z: number): void {
    body.moveTo(x, y, z);
    body.markJump();
    this.#report(body, { isMoving: false, teleport: true });
  }

  /**
   * Reports a moving enemy. Its target is its goal or, if it has none, the point that it will reach by the next report.
   */
  #reportMoving(body: Body, dx: number, dy: number): void {
    body.moved = false;
    body.reportedMoving = true;
    const to = jsonClients(body.watchers);
    const { x, y, z } = body;
    const enemyId = body.id as number;
    const steps = REPORT_INTERVAL * this.#world.pack.tickRate;
    const goal = this.#world.enemy(enemyId)?.goal ?? { x: x + dx * steps, y: y + dy * steps };
    this.#broadcaster.send(to, 'enemy:move', { enemyId, x, y, z, isMoving: true, targetX: goal.x, targetY: goal.y });
  }

  #report(body: Body, move: Move): void {
    body.moved = false;
    body.reportedMoving = move.isMoving;
    const { id, x, y, z } = body;
    this.#broadcaster.send(jsonClients(body.watchers), 'enemy:move', { enemyId: id as number, x, y, z, ...move });
  }

  #compareHealth(body: Body, hp: number, maxHp: number): void {
    if (hp === body.health && maxHp === body.maxHealth) return;
    this.#health(body, hp, maxHp, hp < body.health || this.#inCombat(body.id as number));
  }

  #health(body: Body, health: number, maxHealth: number, inCombat: boolean): void {
    body.setHealth(health, maxHealth);
    const enemyId = body.id as number;
    this.#broadcaster.send(body.watchers, 'enemy:health_update', { enemyId, health, maxHealth, inCombat });
  }

  #inCombat(id: number): boolean {
    const enemy = this.#world.enemy(id);
    return enemy !== undefined && (enemy.state === 'fighting' || enemy.engagedBy.length > 0);
  }

  #die(body: Body, { id, by, xp }: WorldEvent<string, 'died'>): void {
    // A quiet killing hit raised no `damaged` event, so clients have not been told the final health.
    if (body.health !== 0) this.#health(body, 0, body.maxHealth, false);
    this.#broadcaster.send(body.watchers, 'enemy:death', {
      enemyId: id,
      enemyName: body.name,
      killerId: by ?? 0,
      killerName: (by !== undefined && this.#broadcaster.nameOf(by)) || '',
      isEnemy: true,
      isDead: true,
      exp: xp,
      timestamp: Date.now(),
    });
    this.#forget(body);
  }

  #despawn(body: Body, reason: DespawnReason): void {
    // Version 1 of the stream has a fixed list of reasons.
    const why = reason === 'arrived' ? ({ reason: 'removed', arrived: true } as const) : { reason };
    this.#broadcaster.send(body.watchers, 'enemy:despawn', { enemyId: body.id as number, ...why });
    this.#forget(body);
  }

  #forget(body: Body): void {
    this.#departedNames.set(body.id as number, body.name);
    this.#interest.remove(body);
  }
}
