import type { HitCause, WorldEvent } from '../api/events.js';
import type { DamageOptions, DamageResult } from '../api/options.js';
import { FLASH_SECONDS } from '../api/views.js';
import { due } from '../state/clock.js';
import { valueOr } from '../state/columns.js';
import type { PlayerState } from '../state/players.js';
import { Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { addClaim } from './claims.js';
import { has, heightOf, hpOf, isAlive, maxHpOf, playerAt, rowOf, typeOf, xOf, yOf } from './combatant.js';
import { isImmune } from './enemy.js';
import { setHp } from './health.js';
import { rollSwing } from './swing.js';
import { noteBlowDealt, noteBlowTaken } from './threat.js';
import type { WorldState } from './world-state.js';

/** `command` is the game's own damage. */
export type Cause = HitCause | 'status' | 'command';

export interface Hit extends DamageOptions {
  readonly cause: Cause;
  /** The id of the combatant who dealt it, who may since have died, or `NOBODY`. */
  readonly source: number;
}

/** Seconds with no hit either way before a player regenerates. */
const REGEN_DELAY = 5;

/** Only swings meet `defense`. Only touches and missiles heed a player's `immunity`, and start it. */
function heedsImmunity(cause: Cause): boolean {
  return cause !== 'melee' && cause !== 'status' && cause !== 'command';
}

export function canBeHit(state: WorldState, row: number, cause: Cause): boolean {
  if (isImmune(state, row) || (cause !== 'command' && has(state, row, Trait.untargetable))) return false;
  return !heedsImmunity(cause) || due(state, valueOr(state.rows.immuneUntil, row, 0));
}

/**
 * Every hit comes through here, from any source to any combatant. Its stages are immunity, defence, threat, claims,
 * events and death. How the victim answers is left to later layers, as facts. A swing rolls its own `amount`.
 */
export function hit(state: WorldState, row: number, amount: number, blow: Hit): DamageResult {
  if (!isAlive(state, row)) return 'gone';
  if (!canBeHit(state, row, blow.cause) || !passesCooldown(state, row, blow)) return 'immune';
  const attacker = rowOf(state, blow.source);
  const swing = blow.cause === 'melee' ? rollSwing(state, attacker, row) : undefined;
  const rolled = swing ? swing.amount : amount;
  const dealt = Math.min(rolled, hpOf(state, row));
  const left = dealt === hpOf(state, row) ? 0 : hpOf(state, row) - dealt;

  const victim = playerAt(state, row);
  const striker = playerAt(state, attacker);
  if (!victim) {
    noteBlowTaken(state, row, attacker, dealt, left);
    state.facts.push({ kind: 'hit', row, attacker });
  }
  if (dealt > 0) {
    if (attacker >= 0) noteBlowDealt(state, attacker);
    if (striker && !victim) addClaim(state, row, blow.source, dealt);
    if (striker) striker.calmAt = state.values.time + REGEN_DELAY;
    if (victim) victim.calmAt = state.values.time + REGEN_DELAY;
    if (victim && heedsImmunity(blow.cause)) {
      allocateGroup(state.rows, 'immunity');
      state.rows.immuneUntil[row] = state.values.time + victim.immunity;
    }
  }

  const by = striker?.id ?? blow.by;
  const critical = swing?.critical ?? blow.critical ?? false;
  setHp(state, row, left, left === 0 ? { source: blow.source, by, tag: blow.tag } : undefined);
  if (victim) announceToPlayer(state, victim, rolled, critical, blow);
  else if (!blow.quiet) announce(state, row, Number.isFinite(rolled) ? rolled : dealt, critical, blow, by);
  if (left === 0) return 'killed';
  if (blow.knockback) state.facts.push({ kind: 'pushed', row, dx: blow.knockback.x, dy: blow.knockback.y });
  return 'hit';
}

/** False while an earlier hit with this tag protects the victim. Otherwise it starts this hit's cooldown. */
function passesCooldown(state: WorldState, row: number, { tag, cooldown }: Hit): boolean {
  if (tag === undefined) return true;
  const cooling = state.rows.tagCooldowns[row];
  if (cooling?.some((entry) => entry.tag === tag && !due(state, entry.until))) return false;
  if (cooldown) {
    const running = cooling?.filter((entry) => !due(state, entry.until)) ?? [];
    running.push({ tag, until: state.values.time + cooldown });
    allocateGroup(state.rows, 'tagCooldowns');
    state.rows.tagCooldowns[row] = running;
  }
  return true;
}

function announceToPlayer(state: WorldState, victim: PlayerState, amount: number, critical: boolean, blow: Hit): void {
  const { cause, source: id } = blow;
  if (cause === 'command' || cause === 'status') return;
  const player = victim.id;
  if (amount > 0) emit(state, 'playerHit', { player, id, amount, hp: hpOf(state, victim.row), critical, cause });
  else if (cause === 'melee') emit(state, 'playerMissed', { player, id, reason: 'miss' });
}

function announce(state: WorldState, row: number, amount: number, critical: boolean, blow: Hit, by: Hit['by']): void {
  const { rows, values } = state;
  const slot = rows.slot[row];
  if (amount > 0) state.crowd.edit(slot).flashUntil[slot] = values.time + FLASH_SECONDS;
  const event: WorldEvent<string, 'damaged'> = {
    kind: 'damaged',
    tick: values.tick,
    id: rows.id[row],
    type: typeOf(state, row).id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    amount,
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    critical,
  };
  if (by !== undefined) event.by = by;
  if (blow.tag !== undefined) event.tag = blow.tag;
  if (blow.cause === 'melee') event.swing = true;
  state.events.push(event);
}

export function regeneratePlayers(state: WorldState): void {
  for (let index = 0; index < state.players.length; index++) {
    const { row, regen, calmAt } = state.players[index];
    const seconds = Math.min(state.dt, state.values.time - calmAt);
    if (regen > 0 && seconds > 0 && isAlive(state, row)) setHp(state, row, hpOf(state, row) + regen * seconds);
  }
}
