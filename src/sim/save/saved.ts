import type { WorldState } from '../bodies/world-state.js';
import type { ColumnList, NumberArray } from '../state/columns.js';
import { PLAYER_FIELDS } from '../state/players.js';
import { SLOT_COLUMNS } from '../state/slots.js';
import { type AnyColumn, initialOf } from '../state/table.js';
import { initialValues } from '../state/values.js';
import { exactJson } from './exact-json.js';

/**
 * A world's state by name. Whatever still holds its initial value is left out, so that declaring a new piece of state
 * changes neither old hashes nor old snapshots.
 */
export interface SavedState {
  /** Views of the live columns, valid until the next command. */
  arrays: Record<string, NumberArray>;
  plain: Record<string, unknown>;
}

export const TABLE_NAMES = ['rows', 'missiles'] as const;

function changedFields<Fields extends object>(fields: Fields, initial: Fields): Partial<Fields> {
  const changed: Partial<Fields> = {};
  for (const name of Object.keys(initial) as (keyof Fields)[]) {
    const value = fields[name];
    const same = typeof value === 'object' ? exactJson(value) === exactJson(initial[name]) : false;
    if (!same && !Object.is(value, initial[name])) changed[name] = value;
  }
  return changed;
}

function saveColumns(saved: SavedState, prefix: string, declared: ColumnList, columns: object, count: number): void {
  saved.plain[`${prefix}.count`] = count;
  for (const [name, column] of Object.entries(declared)) {
    const values = (columns as Record<string, AnyColumn>)[name];
    const initial = initialOf(column);
    const used = Math.min(count, values.length);
    let row = 0;
    while (row < used && Object.is(values[row], initial)) row++;
    if (row === used) continue;
    if (Array.isArray(values)) {
      // Rows and their records, by turns.
      const byRow: unknown[] = [];
      for (; row < used; row++) if (values[row] !== undefined) byRow.push(row, values[row]);
      saved.plain[`${prefix}.${name}`] = byRow;
    } else {
      saved.arrays[`${prefix}.${name}`] = values.subarray(0, used);
    }
  }
}

/** The one walk over the declared state, for the hash and for snapshots. */
export function savedState(state: WorldState): SavedState {
  const { crowd } = state;
  const saved: SavedState = {
    arrays: {},
    plain: {
      values: changedFields(state.values, initialValues(state.pack)),
      players: state.players.map((player) => changedFields<typeof PLAYER_FIELDS>(player, PLAYER_FIELDS)),
      crowd: crowd.counters,
    },
  };
  for (const [name, stream] of Object.entries(state.streams)) saved.arrays[`streams.${name}`] = stream;
  for (const name of TABLE_NAMES) {
    saveColumns(saved, name, state[name].declared, state[name], state[name].count);
  }
  saveColumns(saved, 'slots', SLOT_COLUMNS, crowd.slots, crowd.counters.count);
  return saved;
}
