// A missile or a sequence may run effects long after they were cast. It refers to them by their index in
// `values.scripts`, which is saved. So they need not be in the pack, as those of `perform` are not.

import { edit } from '../bodies/edit.js';
import type { WorldState } from '../bodies/world-state.js';
import { cached } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { MissileKind } from '../state/missiles.js';
import type { Sequence } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';

type Script = Effect | readonly Effect[];

/** Below this many, none is cleared away. */
const FEW = 64;

const indexesOf = cached(({ values }) => ({
  byObject: new WeakMap<Script, number>(),
  byText: new Map(values.scripts.map((script, index) => [JSON.stringify(script), index])),
}));

/** The index of these effects. Equal ones share an index, so that it is the same after a restore. */
export function intern(state: WorldState, script: Script): number {
  const { byObject, byText } = indexesOf(state);
  let index = byObject.get(script);
  if (index === undefined) {
    const text = JSON.stringify(script);
    index = byText.get(text) ?? state.values.scripts.push(script) - 1;
    byText.set(text, index);
    byObject.set(script, index);
  }
  return index;
}

/** Replaces each stored sequence with what `change` makes of it. One for which that is `undefined` is dropped. */
export function changeSequences(state: WorldState, change: (sequence: Sequence) => Sequence | undefined): void {
  const { values, rows } = state;
  values.sequences = values.sequences.flatMap((sequence) => change(sequence) ?? []);
  for (let row = 0; row < Math.min(rows.count, rows.sequences.length); row++) {
    const before = rows.sequences[row];
    const kept = before?.flatMap((sequence) => change(sequence) ?? []);
    if (kept && before?.some((sequence, at) => sequence !== kept[at]))
      edit(state, row).sequences[row] = kept.length > 0 ? kept : undefined;
  }
}

/** Has no waiting sequence fall on the combatants of these ids, whose next lives must owe nothing to their last. */
export function spareFromSequences(state: WorldState, ids: ReadonlySet<number>): void {
  const other = (id: number): number => (ids.has(id) ? NOBODY : id);
  changeSequences(state, (sequence) => {
    const { context } = sequence;
    const { caster, target, attacker } = context;
    if (!ids.has(caster) && !ids.has(target) && !ids.has(attacker)) return sequence;
    return {
      ...sequence,
      context: { ...context, caster: other(caster), target: other(target), attacker: other(attacker) },
    };
  });
}

/** The same, and what these enemies have left behind is no longer theirs: it neither helps them nor brings them blows. */
export function disown(state: WorldState, ids: ReadonlySet<number>): void {
  const { missiles, values } = state;
  if (values.scripts.length === 0) return;
  spareFromSequences(state, ids);
  values.sequences = values.sequences.map((sequence) =>
    ids.has(sequence.context.source) ? { ...sequence, context: { ...sequence.context, source: NOBODY } } : sequence,
  );
  for (let at = 0; at < Math.min(missiles.count, missiles.script.length); at++)
    if (missiles.script[at] >= 0 && ids.has(missiles.owner[at])) missiles.owner[at] = NOBODY;
}

/** Clears away the scripts that nothing refers to, each time that their number has doubled. */
export function tidyScripts(state: WorldState): void {
  const { values, missiles } = state;
  if (values.scripts.length <= FEW + 2 * values.scriptsKept) return;
  const old = values.scripts;
  values.scripts = [];
  Object.assign(indexesOf(state), { byObject: new WeakMap(), byText: new Map() });
  for (let at = 0; at < Math.min(missiles.count, missiles.script.length); at++) {
    if (missiles.script[at] < 0) continue;
    missiles.script[at] = missiles.kind[at] === MissileKind.spent ? -1 : intern(state, old[missiles.script[at]]);
  }
  changeSequences(state, (sequence) => {
    return {
      ...sequence,
      frames: sequence.frames.map((frame) => ({ ...frame, effects: intern(state, old[frame.effects]) })),
    };
  });
  values.scriptsKept = values.scripts.length;
}
