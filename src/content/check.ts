/** Checks what no single value can tell: references, and fields that must agree. A `null` part is already reported. */

import type { AbilityName } from '../sim/pack/abilities.js';
import type { Fields, NameKind } from '../sim/pack/field.js';
import { ABILITIES, ABILITY_NAMES } from '../sim/pack/fields/abilities.js';
import { BUILT_IN_BEHAVIORS, DROP, ENEMY } from '../sim/pack/fields/enemy.js';
import { PACK } from '../sim/pack/fields/pack.js';
import { LIMITS } from '../sim/pack/limits.js';
import { checkSkillList, checkSkills, inlineSkillIds, RESERVED_SKILLS, usesIn } from './check-skills.js';
import { FIRST_FACTIONS, READY_MADE } from './compile.js';
import { inherit, inStartingOrder, resolveExtends } from './inheritance.js';
import { type Path, type Report, show } from './problems.js';
import type { Damaged, Parsed } from './read.js';
import { checkEffect } from './read-later.js';
import { checkReferences, type Names } from './references.js';

type Pack = NonNullable<Damaged<Parsed<typeof PACK>>>;
type Enemy = NonNullable<Damaged<Parsed<typeof ENEMY>>>;
type Carrier = Pick<Enemy, AbilityName>;
type DropRow = NonNullable<Enemy['drops']>[number];

/** The names that a pack defines. A section that is bad gives none, so that references to it are not judged. */
function namesIn(pack: Pack, customBehaviors: Iterable<string>, customEffects: string[]): Record<NameKind, Names> {
  const { enemies, enemyDefaults, items } = pack;
  const keysOf = (table: object | null | undefined, builtIn: readonly string[] = []): Names =>
    table === null ? null : [...builtIn, ...Object.keys(table ?? {})];
  const tiers = Object.values(enemies ?? {}).map((own) => own && { tier: enemyDefaults?.tier, ...own }.tier);
  const tiersAreKnown = enemies && enemyDefaults !== null && !tiers.includes(null);
  return {
    'enemy type': enemies && Object.keys(enemies),
    // A pack that lists no items may drop any.
    item: items && Object.keys(items),
    behavior: [...BUILT_IN_BEHAVIORS, ...customBehaviors],
    status: keysOf(pack.statuses, Object.keys(READY_MADE)),
    skill: keysOf(pack.skills, [...RESERVED_SKILLS, ...inlineSkillIds(pack)]),
    affix: keysOf(pack.affixes),
    faction: keysOf(pack.factions, FIRST_FACTIONS),
    lane: keysOf(pack.lanes),
    effect: customEffects,
    tier: tiersAreKnown ? tiers.filter((name) => typeof name === 'string') : null,
  };
}

function each<Entry>(
  list: readonly Entry[] | null | undefined,
  visit: (entry: NonNullable<Entry>, index: number) => void,
): void {
  for (const [index, entry] of (list ?? []).entries()) if (entry) visit(entry, index);
}

function requireFields(block: object, fields: Fields, at: Path, report: Report): void {
  for (const key in fields) if (fields[key].required && !(key in block)) report('is required', [...at, key]);
}

function checkAttackSpeed(fields: Pick<Enemy, 'aspd' | 'attackInterval'>, at: Path, report: Report): void {
  if (typeof fields.aspd === 'number' && fields.attackInterval) {
    report('give aspd or attackInterval, not both', [...at, 'aspd']);
  }
}

function checkDrop(row: DropRow, at: Path, report: Report): void {
  if (!row) return;
  if (row.oneOf === undefined) requireFields(row, DROP, at, report);
  else if (row.oneOf && Object.keys(row).length > 1)
    report('a row with oneOf takes no item, chance or quantity of its own', at);
  each(row.oneOf, (option, index) => checkDrop(option, [...at, 'oneOf', index], report));
}

/** Checks what a type needs once it has inherited. A fault in an inherited field is reported at `enemyDefaults`. */
function checkComplete(own: Enemy, defaults: Enemy, at: Path, report: Report): void {
  const type = inherit(ENEMY, defaults, own);
  const place = (key: keyof Enemy): Path => [...(key in own ? at : ['enemyDefaults']), key];
  requireFields(type, ENEMY.fields, at, report);

  const carried = new Set<string>();
  const requireAbility = (carrier: Carrier, name: AbilityName, path: Path): void => {
    const ability = carrier[name];
    if (ability) requireFields(ability, ABILITIES[name].fields, path, report);
  };
  for (const name of ABILITY_NAMES) {
    if (type.onDeath) requireAbility(type.onDeath, name, [...place('onDeath'), name]);
    // Only the first form with an ability must give all of it: later ones override.
    const [index, phase] = inStartingOrder(type.phases ?? []).find(([, form]) => form && name in form) ?? [0];
    if (name in type) requireAbility(type, name, place(name));
    else if (phase) requireAbility(phase, name, [...place('phases'), index, name]);
    if (name in type || phase || type.phases === null) carried.add(name);
  }
  each(type.reactions, (reaction, index) => {
    for (const { id: used } of usesIn(reaction.do)) {
      if ((ABILITY_NAMES as readonly string[]).includes(used) && !carried.has(used))
        report(`the type has no ${used} to use`, [...place('reactions'), index, 'do', 'use']);
    }
  });
}

function checkEnemies(pack: Pack, report: Report): void {
  const checkWritten = (fields: Enemy, at: Path): void => {
    checkAttackSpeed(fields, at, report);
    if ((fields.leash === 'teleport' || fields.leash === 'despawn') && pack.leash === undefined) {
      report(`${fields.leash} needs the pack's leash, such as { distance: 750, ring: [80, 120] }`, [...at, 'leash']);
    }
    each(fields.drops, (row, index) => checkDrop(row, [...at, 'drops', index], report));
  };

  const { enemyDefaults = {} } = pack;
  if (enemyDefaults) checkWritten(enemyDefaults, ['enemyDefaults']);
  if (enemyDefaults?.extends)
    report('belongs on a type: every type already starts from these', ['enemyDefaults', 'extends']);
  const extended = resolveExtends<Enemy>(
    pack.enemies ?? {},
    (type) => type,
    (ids) =>
      report(`leads back to itself: ${[...ids, ids[0]].map(show).join(' extends ')}`, ['enemies', ids[0], 'extends']),
  );
  for (const [id, own] of Object.entries(pack.enemies ?? {})) {
    if (own) checkWritten(own, ['enemies', id]);
    const whole = extended.get(id);
    if (whole && enemyDefaults) checkComplete(whole, enemyDefaults, ['enemies', id], report);
  }
  for (const [id, affix] of Object.entries(pack.affixes ?? {})) {
    each(affix?.drops, (row, index) => checkDrop(row, ['affixes', id, 'drops', index], report));
  }
}

const mostOf = (count: unknown): number => Number([count].flat().at(-1) ?? 0);

function checkSpawns({ spawns }: Pack, report: Report): void {
  const keys = new Map<string, number>();
  let residents = 0;
  each(spawns, (spawn, index) => {
    residents += mostOf(spawn.count);
    if (!spawn.key) return;
    const first = keys.get(spawn.key);
    if (first === undefined) keys.set(spawn.key, index);
    else report(`${show(spawn.key)} is already the key of spawns[${first}]`, ['spawns', index, 'key']);
  });
  // A spawn's residents after the first are known as `key#1`, `key#2` and so on.
  for (const [key, index] of keys) {
    const [, stem, number] = /^(.*)#([1-9]\d*)$/s.exec(key) ?? [];
    const owner = keys.get(stem);
    if (owner !== undefined && Number(number) < mostOf(spawns?.[owner]?.count)) {
      report(`${show(key)} is already the key of a resident of spawns[${owner}]`, ['spawns', index, 'key']);
    }
  }
  if (residents > LIMITS.enemies) report(`has ${residents} residents; the limit is ${LIMITS.enemies}`, ['spawns']);
}

function checkWaves({ waves, lanes }: Pack, report: Report): void {
  for (const [id, points] of Object.entries(lanes ?? {})) {
    if (points && points.length < 2) report('needs at least two points', ['lanes', id]);
  }
  for (const list of ['phases', 'scheduled'] as const) {
    each<{ lane?: unknown } | null>(waves?.[list], ({ lane }, index) => {
      if (Array.isArray(lane) && lane.length === 0) report('needs at least one lane', ['waves', list, index, 'lane']);
    });
  }
  const starts = new Set<unknown>();
  each(waves?.phases, ({ at, until }, index) => {
    if (until && at === 0 && index > 0) return;
    if (at !== null && starts.has(at))
      report(`another phase already starts at ${at}s`, ['waves', 'phases', index, 'at']);
    starts.add(at);
  });
  const { from, until } = waves?.repeat ?? {};
  if (from && until && until <= from) report(`must be later than from (${from}s)`, ['waves', 'repeat', 'until']);
}

function checkGround({ bounds, grid, navmesh, links, regions }: Pack, report: Report): void {
  if (grid && navmesh) report('a pack has a grid or a navigation mesh, not both', ['grid']);
  for (const [section, given] of Object.entries({ links, regions })) {
    if (given && navmesh === undefined) report('needs a navigation mesh; include a level', [section]);
  }
  for (const axis of ['X', 'Y'] as const) {
    const [min, max] = [bounds?.[`min${axis}`] ?? -Infinity, bounds?.[`max${axis}`] ?? Infinity];
    if (min >= max) report(`must be more than min${axis} (${min}), got ${max}`, ['bounds', `max${axis}`]);
  }
  if (grid?.rows?.length === 0) report('needs at least one row', ['grid', 'rows']);
  const width = grid?.rows?.find(Boolean)?.length;
  each(grid?.rows, ({ length }, index) => {
    if (length !== width) report(`has ${length} cells, but the first row has ${width}`, ['grid', 'rows', index]);
  });
}

export function checkPack(
  pack: Pack,
  customBehaviors: Iterable<string>,
  customEffects: string[],
  report: Report,
): void {
  checkReferences(PACK, pack, namesIn(pack, customBehaviors, customEffects), report, (block, value, path) => {
    checkEffect(block, value, path, report);
    checkSkillList(pack, block, value, path, report);
  });
  checkSkills(pack, report);
  checkAttackSpeed(pack.player ?? {}, ['player'], report);
  checkEnemies(pack, report);
  checkSpawns(pack, report);
  checkWaves(pack, report);
  checkGround(pack, report);
}
