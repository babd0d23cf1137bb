import type { HitCause, HitDetails, PlayerId, WorldEvent } from '../../index.js';
import { type FightPayloads, type Subject, sentStatus } from '../../wire/events.js';
import type { Broadcaster } from './broadcaster.js';
import type { EnemySync } from './enemy-sync.js';
import type { PlayerSync } from './player-sync.js';

/** The hits that an enemy deals with a motion of its own, which a client animates on `enemy:attack`. */
const ATTACKS: readonly HitCause[] = ['melee', 'contact', 'shot', 'shockwave', 'skill'];

/** The fields of a payload besides the two that name its subject. */
type About<Event extends keyof FightPayloads> = Omit<FightPayloads[Event], keyof Subject>;

function detailsOf({ skill, status, element, absorbed }: HitDetails): HitDetails {
  return { skill, status, element, absorbed };
}

/** Sends the events of casts, hits, statuses and sides, for enemies and players alike, to those who see them. */
export class FightSync {
  readonly #enemies: EnemySync;
  readonly #players: PlayerSync;
  readonly #broadcaster: Broadcaster;

  constructor(enemies: EnemySync, players: PlayerSync, broadcaster: Broadcaster) {
    this.#enemies = enemies;
    this.#players = players;
    this.#broadcaster = broadcaster;
  }

  /** It runs before the event's `enemy:health_update`, as `combat:damage` does. */
  broadcast(event: WorldEvent): void {
    switch (event.kind) {
      case 'telegraphed': {
        const { ability: skill, x, y, seconds, shape } = event;
        this.#send(event, 'cast:started', { skill, x, y, seconds, shape });
        break;
      }
      case 'fired':
        this.#send(event, 'cast:released', { skill: event.ability, x: event.x, y: event.y });
        break;
      case 'interrupted':
        this.#send(event, 'cast:interrupted', { skill: event.ability, cause: event.cause });
        break;
      case 'statusAdded':
        this.#mark(event);
        this.#send(
          event,
          'status:added',
          sentStatus({ kind: event.status, stacks: event.stacks, seconds: event.seconds }),
        );
        break;
      case 'statusRemoved':
        this.#send(event, 'status:removed', { kind: event.status });
        break;
      case 'factionChanged':
        this.#mark(event);
        this.#send(event, 'faction:changed', { faction: event.faction });
        break;
      case 'damaged':
        this.#enemyHit(event);
        break;
      case 'playerHit':
        this.#playerHit(event);
        break;
    }
  }

  /** A hit that the game dealt with `world.damage` is the game's to announce, and a swing is `combat:damage`. */
  #enemyHit(hit: WorldEvent<string, 'damaged'>): void {
    if (hit.swing || (hit.skill ?? hit.status ?? hit.byEnemy) === undefined) return;
    const by = { byCharacterId: hit.by, byEnemyId: hit.byEnemy };
    this.#send(hit, 'combat:hit', { damage: hit.amount, isCritical: hit.critical, ...by, ...detailsOf(hit) });
  }

  #playerHit(hit: WorldEvent<string, 'playerHit'>): void {
    const { id, player, by } = hit;
    const blow = { damage: hit.amount, isCritical: hit.critical, ...detailsOf(hit) };
    const attacker = ATTACKS.includes(hit.cause) && this.#enemies.bodyOf(id);
    if (attacker) this.#broadcaster.send(attacker.watchers, 'enemy:attack', { enemyId: id, targetId: player, ...blow });
    else this.#send({ player }, 'combat:hit', { ...blow, byCharacterId: by, byEnemyId: id < 0 ? undefined : id });
  }

  #mark({ id, player }: { id?: number; player?: PlayerId }): void {
    const body =
      player === undefined ? this.#enemies.bodyOf(id as number) : this.#broadcaster.clients.get(player)?.body;
    if (body) body.plain = false;
  }

  #send<Event extends keyof FightPayloads>(
    { id, player }: { id?: number; player?: PlayerId },
    event: Event,
    fields: About<Event>,
  ): void {
    const body = id === undefined ? undefined : this.#enemies.bodyOf(id);
    if (body) this.#broadcaster.send(body.watchers, event, { enemyId: id, ...fields } as never);
    else if (player !== undefined) this.#players.toWatchers(player, event, { characterId: player, ...fields } as never);
  }
}
