import type { EventFields, HitDetails, WorldEvent } from '../api/events.js';
import type { DamageResult } from '../api/options.js';
import { FLASH_SECONDS } from '../api/views.js';
import type { PlayerId } from '../pack/values.js';
import { due, NEVER } from '../state/clock.js';
import { valueOr } from '../state/columns.js';
import type { PlayerState } from '../state/players.js';
import type { Blame } from '../state/rows.js';
import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { emit } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { addClaim } from './claims.js';
import {
  baseStatsOf,
  has,
  heightOf,
  hpOf,
  isAlive,
  isPlayer,
  maxHpOf,
  playerAt,
  playerWithId,
  rowOf,
  typeOf,
  xOf,
  yOf,
} from './combatant.js';
import { isImmune, kitOf } from './enemy.js';
import { loyaltyOf } from './factions.js';
import { setHp } from './health.js';
import { defended } from './stats.js';
import { absorb, endStatuses, resistanceOf, rulesOfStatus, statusFactor, statusSum } from './statuses.js';
import { rollSwing } from './swing.js';
import { noteBlowDealt, noteBlowTaken } from './threat.js';
import type { WorldState } from './world-state.js';

/** Seconds with no hit either way before a player regenerates. */
const REGEN_DELAY = 5;

/** A player is safe from these for its `immunity` after each. Enemies have none. */
function heedsImmunity(cause: Blow['cause']): boolean {
  return cause === 'contact' || cause === 'shot' || cause === 'shockwave';
}

export function canBeHit(state: WorldState, row: number, cause: Blow['cause']): boolean {
  if (isImmune(state, row) || (cause !== 'command' && cause !== 'status' && has(state, row, Trait.untargetable)))
    return false;
  return !heedsImmunity(cause) || due(state, valueOr(state.rows.immuneUntil, row, 0));
}

/** A hit of this combatant's own, by no skill. */
export function blowBy(state: WorldState, row: number, cause: Blow['cause']): Blow {
  const element = baseStatsOf(state, row).element || undefined;
  return { cause, source: state.rows.id[row], credit: loyaltyOf(state, row), skill: -1, element };
}

/** What is left of an amount after a combatant's resistance to its element. */
export function resisted(state: WorldState, row: number, amount: number, element: string | undefined): number {
  // Infinite damage that is wholly resisted is none.
  return element === undefined ? amount : amount * (1 - resistanceOf(state, row, element)) || 0;
}

/** What the last hit took from its victim's HP, without overkill. */
export const lastDealt = new Float64Array(1);

/**
 * Every hit comes through here, from any source to any combatant. Its stages are immunity, defence, resistance,
 * absorption, threat, claims, events and death. How the victim answers is left to later layers, as facts. A swing rolls
 * its own `amount`.
 */
export function hit(state: WorldState, row: number, amount: number, blow: Blow): DamageResult {
  lastDealt[0] = 0;
  if (!isAlive(state, row)) return 'gone';
  if (!canBeHit(state, row, blow.cause) || !passesCooldown(state, row, blow.tag, blow.cooldown)) return 'immune';

  const attacker = rowOf(state, blow.source);
  const swing = blow.cause === 'melee' ? rollSwing(state, attacker, row) : undefined;
  let rolled = swing ? swing.amount : amount;
  if (blow.defended) rolled = Math.min(rolled < 1 ? rolled : NEVER, defended(state, row, rolled));
  let taken = resisted(state, row, rolled, blow.element);
  let absorbed = 0;
  if (state.rows.statuses[row]) {
    taken = taken * statusFactor(state, row, 'damageTaken') || 0;
    absorbed = absorb(state, row, taken);
    taken -= absorbed;
    if (taken > 0)
      endStatuses(state, row, ({ kind }) => kind !== blow.status && rulesOfStatus(state, kind).endsOnHit === true);
  }
  const dealt = Math.min(taken, hpOf(state, row));
  const left = dealt === hpOf(state, row) ? 0 : hpOf(state, row) - dealt;
  const victim = playerAt(state, row);
  const striker = playerWithId(state, blow.credit);

  if (!victim) noteBlowTaken(state, row, attacker, dealt, left);
  state.facts.push({ kind: 'hit', row, depth: state.depth, attacker, blow, dealt });
  if (dealt > 0 && striker && !victim) addClaim(state, row, blow.credit, dealt);
  if (dealt > 0 && striker && blow.source === blow.credit) striker.calmAt = state.values.time + REGEN_DELAY;
  if (victim && dealt + absorbed > 0) woundPlayer(state, victim, dealt, blow);

  const critical = swing?.critical ?? blow.critical ?? false;
  setHp(state, row, left, blow);
  if (victim) announceToPlayer(state, victim, rolled, taken, absorbed, critical, blow);
  else if (!blow.quiet) announce(state, row, Number.isFinite(taken) ? taken : dealt, absorbed, critical, blow);
  // All who touch a player make one hit between them, and `contact.ts` gives each its own part of this.
  if (attacker >= 0 && rolled > 0 && !(victim && blow.cause === 'contact'))
    landBlow(state, attacker, row, dealt + absorbed, blow);
  lastDealt[0] = dealt;
  if (left === 0) return 'killed';
  if (blow.knockback)
    state.facts.push({ kind: 'pushed', row, depth: state.depth, dx: blow.knockback.x, dy: blow.knockback.y });
  return 'hit';
}

/** What comes back to an attacker whose hit has landed: the end of its helplessness, thorns, and its `strike` reactions. */
export function landBlow(state: WorldState, attacker: number, victim: number, amount: number, blow: Blow): void {
  if (attacker === victim) return;
  noteBlowDealt(state, attacker);
  if (blow.cause === 'status' || blow.cause === 'reflect') return;
  const thorns = amount * statusSum(state, victim, 'reflect');
  if (thorns > 0) hit(state, attacker, thorns, { ...blowBy(state, victim, 'reflect'), element: blow.element });
  if (isPlayer(state, attacker) || kitOf(state, attacker).on.strike.length === 0) return;
  if (state.striking || state.rules.skills[blow.skill]?.on === 'strike') return;
  state.facts.push({ kind: 'trigger', row: attacker, depth: state.depth, on: 'strike', other: victim, blow });
}

function woundPlayer(state: WorldState, victim: PlayerState, dealt: number, { cause }: Blow): void {
  const { values, pack } = state;
  victim.calmAt = values.time + REGEN_DELAY;
  if (pack.waves?.director) {
    // A game that keeps health itself is judged by the pack's.
    const whole = [maxHpOf(state, victim.row), pack.player.hp, 100].find(Number.isFinite) as number;
    values.director.hurt += Math.min(1, dealt / whole) / state.players.length;
  }
  if (!heedsImmunity(cause)) return;
  allocateGroup(state.rows, 'immunity');
  state.rows.immuneUntil[victim.row] = values.time + victim.immunity;
}

/** False while an earlier hit with this tag protects the victim. Otherwise it starts this hit's cooldown. */
export function passesCooldown(
  state: WorldState,
  row: number,
  tag: string | undefined,
  cooldown: number | undefined,
): boolean {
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

/** The id that events give for the skill behind a hit. The short forms have none, since a hit's cause names those. */
export function skillIdOf(state: WorldState, { skill }: Blame): string | undefined {
  return skill >= 0 && state.rules.skills[skill].target ? state.rules.skills[skill].id : undefined;
}

/** The player who is credited with a hit. For the game's own damage, that may be one who has left. */
export function creditedWith(state: WorldState, blow: Blow): PlayerId | undefined {
  return playerWithId(state, blow.credit)?.id ?? blow.by;
}

function addDetails(state: WorldState, event: HitDetails & { by?: PlayerId }, absorbed: number, blow: Blow): void {
  const by = creditedWith(state, blow);
  const skill = skillIdOf(state, blow);
  if (by !== undefined) event.by = by;
  if (skill !== undefined) event.skill = skill;
  if (blow.status !== undefined) event.status = blow.status;
  if (blow.element !== undefined) event.element = blow.element;
  if (absorbed > 0) event.absorbed = absorbed;
}

function announceToPlayer(
  state: WorldState,
  victim: PlayerState,
  rolled: number,
  amount: number,
  absorbed: number,
  critical: boolean,
  blow: Blow,
): void {
  const { cause } = blow;
  if (cause === 'command') return;
  const [player, id] = [victim.id, Math.max(NOBODY, blow.source)];
  if (amount + absorbed > 0) {
    const fields: EventFields['playerHit'] = { player, id, amount, hp: hpOf(state, victim.row), critical, cause };
    addDetails(state, fields, absorbed, blow);
    emit(state, 'playerHit', fields);
  } else if (cause === 'melee' && rolled === 0) emit(state, 'playerMissed', { player, id, reason: 'miss' });
}

function announce(
  state: WorldState,
  row: number,
  amount: number,
  absorbed: number,
  critical: boolean,
  blow: Blow,
): void {
  const { rows, values } = state;
  const slot = rows.slot[row];
  if (amount > 0 && blow.cause !== 'status') state.crowd.edit(slot).flashUntil[slot] = values.time + FLASH_SECONDS;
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
  addDetails(state, event, absorbed, blow);
  if (blow.source >= 0) event.byEnemy = blow.source;
  else if (blow.cause === 'melee') event.swing = true;
  if (blow.tag !== undefined) event.tag = blow.tag;
  state.events.push(event);
}
