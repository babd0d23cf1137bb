// The effects that need only a few lines each.

import { setPhase } from '../bodies/casting.js';
import { hasBody, isAlive, isInRange, isPlayer, maxHpOf, playerAt, sees, typeOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { isAllyOf, isFairGame } from '../bodies/factions.js';
import { weakestAlly } from '../bodies/foes.js';
import { heal, setHp } from '../bodies/health.js';
import { blowBy, canBeHit, hit, lastDealt } from '../bodies/hit.js';
import { applyStatus, endStatuses } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { scaled } from '../pack/scaling.js';
import { amountWithin, roll } from '../state/random.js';
import type { EffectContext } from '../state/rows.js';
import { NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { casterFields, selfOr } from './context.js';

export const PLAIN_EFFECTS = {
  swing,
  damage,
  heal: healEffect,
  healAlly,
  status,
  cleanse,
  stance,
  enrage,
  signal,
  phase,
  die,
};

/** After a wind-up, a swing misses a target who has left its range or its sight. */
function swing(state: WorldState, _: Effect<'swing'>, { caster, target }: EffectContext): void {
  if (!isFairGame(state, caster, target)) return;
  const player = playerAt(state, target);
  if (isInRange(state, caster, target, typeOf(state, caster).attackRange) && sees(state, caster, target)) {
    hit(state, target, 0, blowBy(state, caster, 'melee'));
  } else if (player) emit(state, 'playerMissed', { player: player.id, id: state.rows.id[caster], reason: 'dodged' });
}

/** The sum of an effect's `amount`, `factor` and `share`. A share of endless HP is nothing. */
function amountOf(
  state: WorldState,
  { amount, factor = 0, share = 0 }: Effect<'damage' | 'heal'>,
  context: EffectContext,
  row: number,
  power: number,
): number {
  const whole = maxHpOf(state, row);
  const fixed = amount ? scaled(amountWithin(state.streams.combat, amount), power) : 0;
  return fixed + (factor * context.damage || 0) + (Number.isFinite(whole) ? share * whole : 0);
}

function damage(state: WorldState, effect: Effect<'damage'>, context: EffectContext): void {
  const { caster, target, source, credit, skill, cause } = context;
  if (!isAlive(state, target)) return;
  const { element, tag, defense: defended, drain } = effect;
  hit(state, target, amountOf(state, effect, context, target, context.power), {
    cause,
    source,
    credit,
    skill,
    element,
    tag,
    defended,
  });
  if (drain && isAlive(state, caster)) heal(state, caster, drain * lastDealt[0]);
}

/** What helps goes to the target only if that is an ally, or if the effect says so. */
function helped(
  state: WorldState,
  { to }: Effect<'heal' | 'cleanse'>,
  { caster, target, faction }: EffectContext,
): number {
  return hasBody(state, target) && (to || isAllyOf(state, faction, target)) ? target : caster;
}

function healEffect(state: WorldState, effect: Effect<'heal'>, context: EffectContext): void {
  const row = helped(state, effect, context);
  if (isAlive(state, row)) heal(state, row, amountOf(state, effect, context, row, 1));
}

function healAlly(state: WorldState, { share }: Effect<'healAlly'>, { caster }: EffectContext): void {
  const ally = hasBody(state, caster) ? weakestAlly(state, caster) : NOBODY;
  if (ally >= 0) heal(state, ally, maxHpOf(state, ally) * share || 0);
}

function status(state: WorldState, effect: Effect<'status'>, context: EffectContext): void {
  const { caster, target, faction, power } = context;
  if (!isAlive(state, target) || (effect.chance !== undefined && !roll(state.streams.combat, effect.chance))) return;
  const hostile = target !== caster && !isAllyOf(state, faction, target);
  if (!hostile || canBeHit(state, target, 'skill'))
    applyStatus(state, target, effect, context, hostile, hostile ? power : 1);
}

function cleanse(state: WorldState, effect: Effect<'cleanse'>, context: EffectContext): void {
  const row = helped(state, effect, context);
  const kinds = [effect.kind].flat();
  if (hasBody(state, row)) endStatuses(state, row, ({ kind }) => effect.kind === true || kinds.includes(kind));
}

function stance(state: WorldState, effect: Effect<'stance'>, context: EffectContext): void {
  const row = selfOr(effect, context);
  if (!hasBody(state, row)) return;
  allocateGroup(state.rows, 'stance');
  state.rows.stance[row] = effect.name;
}

/** Each factor replaces that of an earlier enrage, so that repeating never compounds. A factor of 1 leaves it. */
function enrage(state: WorldState, { speed, damage }: Effect<'enrage'>, { caster }: EffectContext): void {
  if (!hasBody(state, caster) || isPlayer(state, caster)) return;
  const rows = edit(state, caster, 'rage');
  rows.traits[caster] |= Trait.enraged;
  if (speed !== 1) rows.rageSpeed[caster] = speed;
  if (damage !== 1) rows.rageDamage[caster] = damage;
}

function signal(state: WorldState, { name, data }: Effect<'signal'>, { source }: EffectContext): void {
  emit(state, 'signalled', { ...casterFields(state, source), name, ...(data !== undefined && { data }) });
}

function phase(state: WorldState, effect: Effect<'phase'>, { caster }: EffectContext): void {
  setPhase(state, caster, effect.phase);
}

function die(state: WorldState, effect: Effect<'die'>, context: EffectContext): void {
  const { source, credit, skill } = context;
  const row = selfOr(effect, context);
  if (!effect.now || !isAlive(state, row) || (row !== context.caster && !canBeHit(state, row, 'skill'))) return;
  setHp(state, row, 0, { cause: 'skill', source, credit: row === context.caster ? NOBODY : credit, skill });
  // The effects after this one outlive it.
  if (row === context.caster) context.detached = true;
}
