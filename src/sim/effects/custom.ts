// Running an effect that a game has defined.

import { ArgumentError } from '../api/errors.js';
import { runCallback } from '../bodies/callback.js';
import { dataOf, hasBody, hpOf, maxHpOf, placeOf, playerAt } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import type { CustomEffect, CustomEffectContext, Effect, Participant } from '../pack/effects.js';
import { random } from '../state/random.js';
import type { EffectContext } from '../state/rows.js';
import { runLinked } from './run.js';

function participant(state: WorldState, row: number): Participant | undefined {
  if (!hasBody(state, row)) return undefined;
  const player = playerAt(state, row);
  const body = { ...placeOf(state, row), hp: hpOf(state, row), maxHp: maxHpOf(state, row), data: dataOf(state, row) };
  return player ? { kind: 'player', id: player.id, ...body } : { kind: 'enemy', id: state.rows.id[row], ...body };
}

export function custom(state: WorldState, effect: Effect<'custom'>, context: EffectContext): void {
  const { run } = state.pack.effects.find(({ name }) => name === effect.name) as CustomEffect<unknown>;
  const asked: Effect[] = [];
  let open = true;
  const insist = (call: string): void => {
    if (!open) throw new ArgumentError(`${call}: it may be called only while the effect's run runs`);
  };
  const given: CustomEffectContext = {
    caster: participant(state, context.caster),
    target: participant(state, context.target),
    attacker: participant(state, context.attacker),
    x: context.fromX,
    y: context.fromY,
    random() {
      insist('random');
      return random(state.streams.combat);
    },
    perform(effects) {
      insist('perform');
      asked.push(...state.pack.readEffects(effects));
    },
  };
  state.version++;
  const finished = runCallback(state, () => [run(given, effect.with)], undefined);
  open = false;
  if (finished && asked.length > 0) runLinked(state, asked, { ...context });
}
