import { checkKeys, checkObject, checkPack } from '../api/checks.js';
import { ArgumentError, SnapshotError } from '../api/errors.js';
import type { RestoreResult, SnapshotBytes } from '../api/saves.js';
import type { WorldState } from '../bodies/world-state.js';
import { createState } from '../create-state.js';
import type { PackTables } from '../pack/tables.js';
import { resolve } from '../resolve.js';
import { adoptSystems, systemsMismatch } from '../run-systems.js';
import type { Values } from '../state/values.js';
import { exactJson } from './exact-json.js';
import { fingerprintOf } from './fingerprint.js';
import { decode, encode, type Stored } from './format.js';
import { loadState, rebuildDerived, type Unhashed } from './load.js';
import { migrate } from './migrate.js';
import { outlineIn, outlineOf } from './outline.js';
import { applyPatch, editEveryRow } from './patch.js';
import { checkPlain } from './plain.js';
import { savedState } from './saved.js';
import { changesSince, listLiving } from './turnover.js';

/** How a snapshot describes its pack. The outline stays as bytes until a change of pack needs it. */
interface Label {
  fingerprint: string;
  outline: Uint8Array;
}

export interface Restored {
  state: WorldState;
  result: RestoreResult;
}

/** Packs are frozen, so each is described once. */
const labels = new WeakMap<PackTables, Label>();

function labelOf(pack: PackTables): Label {
  const label = labels.get(pack) ?? {
    fingerprint: fingerprintOf(pack),
    // Copied, since under jsdom or in a `vm` the encoder's array is another realm's, and fails `instanceof`.
    outline: new Uint8Array(new TextEncoder().encode(exactJson(outlineOf(pack)))),
  };
  labels.set(pack, label);
  return label;
}

export function takeSnapshot(state: WorldState): Uint8Array<ArrayBuffer> {
  const { pack, players, remainder, huntersStale } = state;
  if (state.inCallback) throw new ArgumentError('snapshot: a step is half done within steer or damageFormula');
  if (state.inSystem) throw new ArgumentError('snapshot: a system may not call it, since a step is under way');
  for (const system of state.values.systems) checkPlain(system.state, `snapshot: system "${system.name}": state`);
  for (const { id, data } of players) checkPlain(data, `snapshot: player ${JSON.stringify(id)}: data`);
  const { fingerprint, outline } = labelOf(pack);
  const { arrays, plain } = savedState(state);
  const playerData = players.map((player) => player.data);
  const unhashed: Unhashed = { remainder, huntersStale, playerData, groups: [...state.rows.groups].sort() };
  return encode({ arrays: { ...arrays, outline }, plain: { ...plain, ...unhashed, pack: pack.name, fingerprint } });
}

/** Loads a snapshot into a state, leaving no events. With `allowPackChange`, give it a state that nobody uses yet. */
export function loadSnapshot(state: WorldState, stored: Stored, allowPackChange: boolean, advice: string): void {
  const { pack } = state;
  const saved = migrate(stored);
  const mismatch = allowPackChange
    ? undefined
    : systemsMismatch(state.systems, (saved.plain.values as Partial<Values>).systems);
  if (mismatch)
    throw new SnapshotError(`the snapshot was made with ${mismatch}; to carry it over, pass ${advice}`, 'other-pack');
  if (saved.plain.fingerprint === labelOf(pack).fingerprint) {
    loadState(state, saved);
    rebuildDerived(state);
    if (saved !== stored) editEveryRow(state);
  } else if (allowPackChange) {
    loadState(state, saved);
    applyPatch(state, outlineIn(saved), saved.plain.values as object);
  } else {
    const source =
      saved.plain.pack === pack.name
        ? `another version of the pack "${pack.name}"`
        : `the pack "${saved.plain.pack}", not "${pack.name}"`;
    throw new SnapshotError(`the snapshot was made with ${source}; to carry it over, pass ${advice}`, 'other-pack');
  }
  resolve(state);
  adoptSystems(state);
  state.events = [];
}

/**
 * The command. A rollback overwrites the state in place. A change of pack makes a new one, which the controller takes
 * up only if all went well.
 */
export function restore(state: WorldState, bytes: SnapshotBytes, options: { pack?: PackTables } = {}): Restored {
  if ('readSpawn' in checkObject(options, 'options')) {
    throw new ArgumentError('options must be { pack }, not the pack itself');
  }
  const { pack } = checkKeys(options, ['pack'], 'options');
  if (pack !== undefined) checkPack(pack, 'pack');
  const saved = decode(bytes);
  const before = listLiving(state);
  const same = !systemsMismatch(state.systems, (saved.plain.values as Partial<Values>).systems);
  const inPlace = !pack || (same && pack === state.pack && saved.plain.fingerprint === labelOf(pack).fingerprint);
  const next = inPlace
    ? state
    : createState(pack, { kernel: state.crowd.choice, damageFormula: state.damageFormula, systems: state.systems });
  loadSnapshot(next, saved, !inPlace, '{ pack }');
  return { state: next, result: changesSince(before, next) };
}
