/** What no single value can tell: references, and fields that must agree. A `null` part is already reported. */
import type { AbilityName } from '../sim/pack/abilities.js';
import { LIMITS } from '../sim/pack/limits.js';
import { MOVEMENTS } from './behaviors.js';
import { inherit, inStartingOrder } from './inheritance.js';
import { diagnoser } from './nearest-name.js';
import { type Path, show } from './problems.js';
import { ABILITY_NAMES, REQUIRED_FIELDS } from './schema/abilities.js';
import type { ParsedEnemy } from './schema/enemy.js';
import type { Damaged, Report } from './schema/nodes.js';
import type { ParsedPack, ParsedSpawn } from './schema/pack.js';

type Pack = NonNullable<Damaged<ParsedPack>>;
type Enemy = NonNullable<Damaged<ParsedEnemy>>;
type Carrier = Pick<Enemy, AbilityName>;
type DropRow = NonNullable<Enemy['drops']>[number];

/** Reports a name that is not among the valid ones. */
type Lookup = (name: string | null | undefined, path: Path) => void;

/** Without `valid`, anything goes. */
export function lookup(kind: string, valid: ReadonlySet<string> | null | undefined, report: Report): Lookup {
  let diagnose: ReturnType<typeof diagnoser> | undefined;
  return (name, path) => {
    if (!valid || typeof name !== 'string' || valid.has(name)) return;
    diagnose ??= diagnoser(kind, [...valid]);
    report(diagnose(name).message, path);
  };
}

function each<Entry>(
  list: Entry[] | null | undefined,
  visit: (entry: NonNullable<Entry>, index: number) => void,
): void {
  for (const [index, entry] of (list ?? []).entries()) if (entry) visit(entry, index);
}

function requireFields(fields: object, keys: readonly string[], at: Path, report: Report): void {
  for (const key of keys) if (!(key in fields)) report('is required', [...at, key]);
}

function checkAttackSpeed(fields: Pick<Enemy, 'aspd' | 'attackInterval'>, at: Path, report: Report): void {
  if (typeof fields.aspd === 'number' && fields.attackInterval) {
    report('give aspd or attackInterval, not both', [...at, 'aspd']);
  }
}

export function checkSpawn(spawn: Damaged<ParsedSpawn>, at: Path, type: Lookup): void {
  type(spawn?.enemy, [...at, 'enemy']);
  type(spawn?.rare?.enemy, [...at, 'rare', 'enemy']);
}

function checkDrop(row: DropRow, at: Path, item: Lookup, report: Report): void {
  if (!row) return;
  item(row.item, [...at, 'item']);
  if (row.oneOf === undefined) requireFields(row, ['item', 'chance'], at, report);
  else if (row.oneOf && Object.keys(row).length > 1)
    report('a row with oneOf takes no item, chance or quantity of its own', at);
  each(row.oneOf, (option, index) => checkDrop(option, [...at, 'oneOf', index], item, report));
}

/** Checks what a type needs once it has inherited. A fault in an inherited field is reported at `enemyDefaults`. */
function checkComplete(own: Enemy, defaults: Enemy, at: Path, report: Report): void {
  const type = inherit(defaults, own);
  const place = (key: keyof Enemy): Path => [...(key in own ? at : ['enemyDefaults']), key];
  requireFields(type, ['hp'], at, report);

  const carried = new Set<string>();
  const requireAbility = (carrier: Carrier, name: AbilityName, path: Path): void => {
    const ability = carrier[name];
    if (ability) requireFields(ability, REQUIRED_FIELDS[name], path, report);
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
    const used = reaction.do?.use;
    if (used && !carried.has(used))
      report(`the type has no ${used} to use`, [...place('reactions'), index, 'do', 'use']);
  });
}

function checkEnemies(pack: Pack, customBehaviors: Iterable<string>, type: Lookup, report: Report): void {
  const behavior = lookup('behavior', new Set([...Object.keys(MOVEMENTS), ...customBehaviors]), report);
  const item = lookup('item', pack.items && new Set(Object.keys(pack.items)), report);
  const checkWritten = (fields: Enemy, at: Path): void => {
    behavior(fields.behavior, [...at, 'behavior']);
    checkAttackSpeed(fields, at, report);
    if ((fields.leash === 'teleport' || fields.leash === 'despawn') && pack.leash === undefined) {
      report(`${fields.leash} needs the pack's leash, such as { distance: 750, ring: [80, 120] }`, [...at, 'leash']);
    }
    type(fields.summon?.enemy, [...at, 'summon', 'enemy']);
    type(fields.onDeath?.summon?.enemy, [...at, 'onDeath', 'summon', 'enemy']);
    each(fields.phases, (phase, index) => type(phase.summon?.enemy, [...at, 'phases', index, 'summon', 'enemy']));
    each(fields.drops, (row, index) => checkDrop(row, [...at, 'drops', index], item, report));
  };

  const { enemyDefaults = {} } = pack;
  if (enemyDefaults) checkWritten(enemyDefaults, ['enemyDefaults']);
  for (const [id, own] of Object.entries(pack.enemies ?? {})) {
    if (own) checkWritten(own, ['enemies', id]);
    if (own && enemyDefaults) checkComplete(own, enemyDefaults, ['enemies', id], report);
  }
}

function checkSpawns({ spawns }: Pack, type: Lookup, report: Report): void {
  const keys = new Map<string, number>();
  let residents = 0;
  each(spawns, (spawn, index) => {
    checkSpawn(spawn, ['spawns', index], type);
    residents += spawn.count ?? 0;
    if (!spawn.key) return;
    const first = keys.get(spawn.key);
    if (first === undefined) keys.set(spawn.key, index);
    else report(`${show(spawn.key)} is already the key of spawns[${first}]`, ['spawns', index, 'key']);
  });
  // A spawn's residents after the first are known as `key#1`, `key#2` and so on.
  for (const [key, index] of keys) {
    const [, stem, number] = /^(.*)#([1-9]\d*)$/s.exec(key) ?? [];
    const owner = keys.get(stem);
    if (owner !== undefined && Number(number) < (spawns?.[owner]?.count ?? 0)) {
      report(`${show(key)} is already the key of a resident of spawns[${owner}]`, ['spawns', index, 'key']);
    }
  }
  if (residents > LIMITS.enemies) report(`has ${residents} residents; the limit is ${LIMITS.enemies}`, ['spawns']);
}

function checkWaves({ waves, enemies, enemyDefaults }: Pack, type: Lookup, report: Report): void {
  const tiers = Object.values(enemies ?? {}).map((own) => own && { tier: enemyDefaults?.tier, ...own }.tier);
  const certain = enemies && enemyDefaults !== null && !tiers.includes(null);
  const tier = lookup('tier', certain ? new Set(tiers.filter((name) => typeof name === 'string')) : null, report);
  const starts = new Set<number | null>();
  each(waves?.phases, ({ at, tiers }, index) => {
    const path = ['waves', 'phases', index];
    for (const name of Object.keys(tiers ?? {})) tier(name, [...path, 'tiers', name]);
    if (at !== null && starts.has(at)) report(`another phase already starts at ${at}s`, [...path, 'at']);
    starts.add(at);
  });
  each(waves?.scheduled, (entry, index) => type(entry.enemy, ['waves', 'scheduled', index, 'enemy']));
  const { from, until } = waves?.repeat ?? {};
  if (from && until && until <= from) report(`must be later than from (${from}s)`, ['waves', 'repeat', 'until']);
}

function checkGround({ bounds, grid }: Pack, report: Report): void {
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

export function checkPack(pack: Pack, customBehaviors: Iterable<string>, report: Report): void {
  const type = lookup('enemy type', pack.enemies && new Set(Object.keys(pack.enemies)), report);
  checkAttackSpeed(pack.player ?? {}, ['player'], report);
  checkEnemies(pack, customBehaviors, type, report);
  checkSpawns(pack, type, report);
  checkWaves(pack, type, report);
  checkGround(pack, report);
}
