// Running lists of effects, with their waits, repeats and picks.

import { skillNamed } from '../bodies/casting.js';
import { hasBody, idOf, rowOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { factionOf, isFoeOf } from '../bodies/factions.js';
import type { EffectTable, WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import { due } from '../state/clock.js';
import { amountWithin, pickWeighted } from '../state/random.js';
import type { Blame, EffectContext, Frame, Sequence } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { namedBy, redirect } from './context.js';
import { intern } from './scripts.js';

type Running = Frame<readonly Effect[]>;

/** Counts work against the limits on chains. False once either is reached, and then the work must be dropped. */
export function spend(state: WorldState, { skill }: Blame, amount = 1): boolean {
  state.budget -= amount;
  if (state.budget >= 0 && state.depth <= LIMITS.chain) return true;
  noteCut(state, skill);
  return false;
}

export function noteCut(state: WorldState, skill: number): void {
  if (state.values.cutAt === state.values.tick) return;
  state.values.cutAt = state.values.tick;
  emit(state, 'chainCut', { ability: state.rules.skills[skill]?.id ?? 'perform' });
}

function frameOf(effects: readonly Effect[], turn: number, times = 1, every = 0, rotate = 0): Running {
  return { effects, next: 0, left: times - 1, every, rotate, turn };
}

/** Runs effects in order, and stores those that must wait. False if none of them did anything. */
export function runEffects(state: WorldState, effects: readonly Effect[], context: EffectContext): boolean {
  return run(state, [frameOf(effects, context.turn)], context, state.values.time);
}

/** The same, as one more link in the chain that is running. */
export function runLinked(
  state: WorldState,
  effects: readonly Effect[],
  context: EffectContext,
  depth = state.depth + 1,
): boolean {
  const outer = state.depth;
  state.depth = depth;
  const acted = runEffects(state, effects, context);
  state.depth = outer;
  return acted;
}

/** `clock` is the moment that the sequence has got to. Waits add to it, so that those shorter than a step keep their pace. */
function run(state: WorldState, frames: Running[], context: EffectContext, clock: number): boolean {
  let acted = false;
  while (frames.length > 0) {
    const frame = frames[frames.length - 1];
    const finished = frame.next === frame.effects.length;
    if (finished && frame.left === 0) {
      context.turn = frame.turn;
      frames.pop();
      continue;
    }
    // A summon into a full pool may evict the caster itself.
    if (!(context.detached || hasBody(state, context.caster)) || !spend(state, context)) break;
    const effect = finished ? undefined : frame.effects[frame.next];
    const castEnds = effect?.effect === 'use' && !context.detached ? castInTheWay(state, effect, context) : undefined;
    if (castEnds !== undefined) {
      store(state, frames, context, castEnds);
      return true;
    }
    frame.next++;
    if (!effect) {
      frame.left--;
      frame.next = 0;
      context.turn += frame.rotate;
      clock += frame.every;
    } else if (effect.effect === 'wait') clock += effect.seconds;
    else if (effect.effect === 'repeat') {
      frames.push(
        frameOf(effect.do, context.turn, amountWithin(state.streams.combat, effect.times), effect.every, effect.rotate),
      );
    } else if (effect.effect === 'pick') {
      frames.push(
        frameOf(pickWeighted(state.streams.combat, effect.from, ({ weight }) => weight)?.do ?? [], context.turn),
      );
    } else if (apply(state, effect, context)) acted = true;
    if (due(state, clock)) continue;
    store(state, frames, context, clock);
    return true;
  }
  return acted;
}

/**
 * When the cast ends that a `use` of a skill with a wind-up must wait for. Each row waits once at a time, so that a
 * flurry of hits does not queue up a cast for each.
 */
function castInTheWay(
  state: WorldState,
  { skill: id }: Effect<'use'>,
  { caster, skill }: EffectContext,
): number | undefined {
  const cast = state.rows.cast[caster];
  if (!cast || state.rows.sequences[caster]?.some(({ context }) => context.skill === skill)) return undefined;
  const wanted = skillNamed(state, caster, id);
  return wanted?.target && wanted.telegraph ? cast.endsAt : undefined;
}

function apply(state: WorldState, effect: Effect<keyof EffectTable>, context: EffectContext): boolean {
  if (!context.detached) {
    context.fromX = xOf(state, context.caster);
    context.fromY = yOf(state, context.caster);
    context.fromZ = zOf(state, context.caster);
  }
  const perform = state.effects[effect.effect] as (...parts: unknown[]) => unknown;
  if (!('to' in effect && effect.to)) return perform(state, effect, context) !== false;
  for (const row of namedBy(state, context, effect.to)) {
    if (hasBody(state, row) && spend(state, context)) perform(state, effect, redirect(state, context, row));
  }
  return true;
}

/** A sequence stays with its caster's row, and so ends with that life, unless it is detached. */
function store(state: WorldState, frames: Running[], context: EffectContext, at: number): void {
  const { caster, target, attacker, detached } = context;
  const waiting = detached ? state.values.sequences : (state.rows.sequences[caster] ?? []);
  if (waiting.length >= (detached ? LIMITS.looseSequences : LIMITS.sequences)) {
    noteCut(state, context.skill);
    return;
  }
  const sequence: Sequence = {
    at,
    // A living caster may loop for as long as it likes. What it leaves behind may not.
    depth: detached ? state.depth : 0,
    frames: frames.map((frame) => ({ ...frame, effects: intern(state, frame.effects) })),
    context: {
      ...context,
      caster: hasBody(state, caster) ? context.source : NOBODY,
      target: idOf(state, target),
      attacker: idOf(state, attacker),
    },
    hostile: hasBody(state, target) && isFoeOf(state, context.faction, target),
  };
  if (detached) state.values.sequences.push(sequence);
  else edit(state, caster, 'sequences').sequences[caster] = [...waiting, sequence];
}

function resume(state: WorldState, { at, depth, frames, context: stored, hostile }: Sequence): void {
  const [caster, aimedAt, attacker] = [stored.caster, stored.target, stored.attacker].map((id) => rowOf(state, id));
  if (!stored.detached && caster < 0) return;
  // The caster or its target may have been charmed meanwhile.
  const faction = stored.detached ? stored.faction : factionOf(state, caster);
  const target = aimedAt < 0 || isFoeOf(state, faction, aimedAt) === hostile ? aimedAt : NOBODY;
  const context = { ...stored, faction, caster, target, attacker };
  if (!context.detached && frames.some(({ rotate }) => rotate !== 0)) {
    // A pattern keeps its bearing as its caster walks.
    context.x += xOf(state, caster) - context.fromX;
    context.y += yOf(state, caster) - context.fromY;
    context.z += zOf(state, caster) - context.fromZ;
  } else if (!context.promised && target >= 0 && target !== caster) {
    context.x = xOf(state, target);
    context.y = yOf(state, target);
    context.z = zOf(state, target);
  }
  if (!context.detached)
    Object.assign(context, { fromX: xOf(state, caster), fromY: yOf(state, caster), fromZ: zOf(state, caster) });
  state.depth = depth;
  run(
    state,
    frames.map((frame) => ({ ...frame, effects: state.values.scripts[frame.effects] as readonly Effect[] })),
    context,
    at,
  );
  state.depth = 0;
}

/** Goes on with those of a combatant's sequences whose waits are over. */
export function resumeSequences(state: WorldState, row: number): void {
  const sequences = state.rows.sequences[row];
  if (!sequences?.some(({ at }) => due(state, at))) return;
  const later = sequences.filter(({ at }) => !due(state, at));
  edit(state, row).sequences[row] = later.length > 0 ? later : undefined;
  for (const sequence of sequences) if (due(state, sequence.at)) resume(state, sequence);
}

/** The same for the sequences that have no caster. */
export function resumeLooseSequences(state: WorldState): void {
  const { sequences } = state.values;
  if (sequences.length === 0) return;
  state.values.sequences = sequences.filter(({ at }) => !due(state, at));
  for (const sequence of sequences) if (due(state, sequence.at)) resume(state, sequence);
}
