import { aspdOfInterval, type CastResult, type CastTarget, LIMITS, type Player } from '../../index.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { Rejections } from '../net/rejections.js';
import type { RunningZone } from '../zone/zone.js';
import type { CastPayload } from './payloads.js';

const REFUSALS = {
  'unknown-enemy': 'Enemy not found',
  'enemy-dead': 'Enemy is already dead',
  'player-dead': 'You are dead',
  immune: 'Enemy cannot be attacked right now',
} as const;

const CAST_REFUSALS: Record<Exclude<CastResult, 'ok'>, string> = {
  cooldown: 'That skill is not ready',
  'out-of-range': 'The target is out of range',
  prevented: 'You cannot use that skill now',
  'unknown-skill': 'You do not have that skill',
};

/** Checks what a client asks its character to do in a fight, and answers it. */
export class CombatRequests {
  readonly #zone: RunningZone;
  readonly #ledgerQueue: LedgerQueue;
  readonly #rejections: Rejections;

  constructor(zone: RunningZone, ledgerQueue: LedgerQueue, rejections: Rejections) {
    this.#zone = zone;
    this.#ledgerQueue = ledgerQueue;
    this.#rejections = rejections;
  }

  attack(characterId: number, targetId: number): void {
    const { world, broadcaster, enemies } = this.#zone;
    if (this.#paused(characterId)) return;
    this.#zone.flush();
    const outcome = this.#hidden(characterId, targetId) ? 'unknown-enemy' : world.startAttack(characterId, targetId);
    this.#zone.flush();
    if (outcome !== 'ok') {
      this.refuse(characterId, REFUSALS[outcome]);
      return;
    }
    const { attackRange, attackInterval } = world.player(characterId) as Player;
    broadcaster.toPlayer(characterId, 'combat:auto_attack_started', {
      targetId,
      targetName: enemies.nameOf(targetId),
      isEnemy: true,
      attackRange,
      aspd: Math.round(aspdOfInterval(attackInterval) * 1000) / 1000,
      attackIntervalMs: Math.round(attackInterval * 1000),
    });
  }

  cast(characterId: number, request: CastPayload): CastResult {
    const { world, broadcaster } = this.#zone;
    const { skill } = request;
    if (this.#paused(characterId)) return 'prevented';
    this.#zone.flush();
    const aim = this.#aimOf(characterId, request);
    const result = aim === 'unseen' ? 'out-of-range' : world.cast(characterId, skill, aim);
    if (result === 'ok') {
      const cooldown = world.player(characterId)?.cooldowns[skill] ?? 0;
      broadcaster.toPlayer(characterId, 'combat:cast_accepted', { skill, cooldown });
    } else broadcaster.toPlayer(characterId, 'combat:error', { message: CAST_REFUSALS[result], skill, reason: result });
    this.#zone.flush();
    return result;
  }

  stopAttack(characterId: number): void {
    this.#zone.world.stopAttack(characterId);
    this.#zone.flush();
  }

  refuse(characterId: number, message: string): void {
    this.#zone.broadcaster.toPlayer(characterId, 'combat:error', { message });
  }

  /** A skill with no `range` reaches any distance, but a client may aim only at what it can see. */
  #aimOf(
    characterId: number,
    { x, y, target, targetEnemyId, targetCharacterId }: CastPayload,
  ): CastTarget | 'unseen' | undefined {
    const { world, broadcaster } = this.#zone;
    const enemyId = targetEnemyId ?? target;
    if (typeof enemyId === 'number') return this.#zone.sees(characterId, enemyId) ? { target: enemyId } : 'unseen';
    if (typeof targetCharacterId === 'number') {
      const watchers = world.player(targetCharacterId) && broadcaster.clients.get(targetCharacterId)?.body.watchers;
      return watchers?.some(({ body }) => body.id === characterId) ? { player: targetCharacterId } : 'unseen';
    }
    if (typeof x !== 'number' || typeof y !== 'number') return undefined;
    const caster = world.player(characterId) as Player;
    const inWorld = Math.max(Math.abs(x), Math.abs(y)) <= LIMITS.coordinate;
    return inWorld && Math.hypot(x - caster.x, y - caster.y) <= (world.pack.viewDistance ?? Infinity)
      ? { x, y }
      : 'unseen';
  }

  #hidden(characterId: number, enemyId: number): boolean {
    return this.#zone.world.enemy(enemyId) !== undefined && !this.#zone.sees(characterId, enemyId);
  }

  /** Returns true, and tells the client, if no more kills can wait for the database. */
  #paused(characterId: number): boolean {
    if (!this.#ledgerQueue.full) return false;
    this.#rejections.note('ledger_full');
    this.refuse(characterId, 'Attacks are paused until the server can save kills again');
    return true;
  }
}
