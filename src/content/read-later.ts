/** The parts of a pack that a running game may write too: a spawn point for `addSpawn`, and effects for `perform`. */

import type { Effect } from '../sim/pack/effects.js';
import type { BlockField, Field, NameKind } from '../sim/pack/field.js';
import { EFFECTS } from '../sim/pack/fields/effects.js';
import { SPAWN } from '../sim/pack/fields/spawn.js';
import type { SpawnPoint } from '../sim/pack/tables.js';
import { compileValue } from './compile-value.js';
import type { Mapping } from './mapping.js';
import type { Path, Report } from './problems.js';
import { refuseProblems } from './problems.js';
import { readValue } from './read.js';
import type { Names } from './references.js';
import { checkReferences } from './references.js';

type KnownNames = Partial<Record<NameKind, Names>>;

export function compileSpawn(spawn: unknown): SpawnPoint {
  const declared = compileValue(SPAWN, spawn);
  const [minCount, count] = declared.count;
  const patrol = declared.patrol?.length === 0 && { patrol: undefined };
  // Not a spread: V8 gives each frozen copy a shape of its own, and every step's reads of spawn points then crawl.
  return Object.assign(declared as Omit<typeof declared, 'count'>, { count }, minCount < count && { minCount }, patrol);
}

/** Checks the fields of an effect that depend on each other. */
export function checkEffect(block: BlockField, value: Mapping, path: Path, report: Report): void {
  const needs = (...keys: string[]): void => {
    if (keys.every((key) => value[key] === undefined)) report(`needs ${keys.join(' or ')}`, [...path]);
  };
  const { of } = EFFECTS;
  if (block === of.damage || block === of.heal) needs('amount', 'share', 'factor');
  if (block === of.blink) needs('distance', 'to');
  if (block !== of.area) return;
  needs(...(value.shape === 'line' ? ['length', 'radius'] : ['radius']));
  for (const key of ['every', 'follow', 'sweep']) {
    if (value[key] && value.seconds === undefined) report('needs seconds, for how long the area stays', [...path, key]);
  }
}

function validate(field: Field, given: unknown, names: KnownNames): unknown {
  return refuseProblems((report) => {
    const read = readValue(field, given ?? null, report);
    checkReferences(field, read, names, report, (block, value, path) => checkEffect(block, value, path, report));
    return read;
  });
}

/** Validates and compiles a spawn point. @throws PackError with all of its problems. */
export function readSpawn(given: unknown, names: KnownNames): SpawnPoint {
  return compileSpawn(validate(SPAWN, given, names));
}

/** Validates and compiles effects. @throws PackError with all of their problems. */
export function readEffects(given: unknown, names: KnownNames): readonly Effect[] {
  return compileValue(EFFECTS, validate(EFFECTS, given, names));
}
