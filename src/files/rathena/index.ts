import { type Locate, show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { Fragment, Importer, ImportOptions } from '../importer.js';
import type { InputFile } from '../input.js';
import { counted, listed, unknown } from '../wording.js';
import { type Database, latest, readDatabases } from './database.js';
import { middleOf, readMapCaches } from './map-cache.js';
import { type Conversion, DIAGONAL, type Monster, monsterOf, WALK } from './monsters.js';
import { isDatabase, isMapCache, isSkillList } from './recognise.js';
import { eraOf } from './renewal.js';
import { readScript, type Script } from './scripts.js';
import { SkillBook } from './skills/index.js';
import { spawnsOf } from './spawns.js';

const DEFAULT_SIZE = [400, 400] as const;
const DEFAULT_CELL = 50;
const TICK_RATE = 20;
/** Minions take places in the pool, and rAthena sets them no limit. */
const POOL_CAPACITY = 2000;

/**
 * A default player, since rAthena's files do not describe one. It walks as fast as rAthena's players, and can beat a
 * field's monsters.
 */
function playerAt([x, y]: readonly number[], cell: number) {
  const body = { hp: 1000, radius: cell / 2, speed: (cell * 1000) / WALK.usual, regen: 20 };
  const swing = { damage: 25, element: 'neutral', attackRange: 2 * cell * DIAGONAL, attackInterval: 0.8 };
  return { ...body, ...swing, start: { x: x * cell, y: y * cell } };
}

/** Converts the monsters. Returns them in order, and also indexed by each name that a script may use for them. */
function convertAll({ entries, files: [file] }: Database, conversion: Conversion, problems: ProblemCollector) {
  if (entries.size > LIMITS.types) throw fileError(file, `has ${entries.size} monsters; the limit is ${LIMITS.types}`);
  if (entries.size === 0) {
    problems.throwIfAny();
    throw fileError(file, 'has no monsters under Body; give db/pre-re/mob_db.yml or db/re/mob_db.yml');
  }
  const monsters: Monster[] = [];
  const byName = new Map<string, Monster>();
  for (const [id, revisions] of entries) {
    problems.attempt(() => {
      const monster = monsterOf(revisions, conversion);
      const duplicate = byName.get(monster.key.toUpperCase());
      if (duplicate) {
        const { file, line } = duplicate.entry.place();
        throw monster.entry.error(`${show(monster.key)} is already used at ${file}:${line}; rename one`, 'AegisName');
      }
      monsters.push(monster);
      byName.set(monster.key.toUpperCase(), monster).set(`${id}`, monster);
    }, `monster ${id}`);
  }
  return { monsters, byName };
}

/** The map to import: the one that was asked for, or else the only one that the scripts, or the caches, have. */
function chooseMap(
  file: string,
  what: string,
  names: readonly string[],
  wanted: string | undefined,
): string | undefined {
  const maps = [...new Set(names)];
  if (wanted !== undefined && !maps.includes(wanted)) throw fileError(file, unknown('map', wanted, maps));
  if (wanted === undefined && maps.length > 1) {
    throw fileError(file, `has ${what}${maps.length} maps; choose one with --map: ${listed(maps)}`);
  }
  return wanted ?? maps[0];
}

/** The map's name, size, walls and starting cell. */
function groundOf(file: string, scripts: readonly Script[], caches: readonly InputFile[], options: ImportOptions) {
  const { size = DEFAULT_SIZE, cell = DEFAULT_CELL } = options;
  let { map } = options;
  const spawned = scripts.flatMap(({ lines }) => lines.map((line) => line.map));
  if (scripts.length > 0) map = chooseMap(scripts.map((script) => script.file).join(', '), 'spawns for ', spawned, map);
  const cached = readMapCaches(caches);
  if (caches.length > 0) map = chooseMap(caches.map(({ name }) => name).join(', '), '', [...cached.keys()], map);
  const found = cached.get(map ?? '');
  if (!found) {
    const note = `${file}: the map is ${size.join('x')} open cells of ${cell}; give map_cache.dat for its size and walls`;
    return { map, size, start: size.map((cells) => cells / 2), note };
  }
  const rows = found.rows();
  const count = (mark: string): number => rows.join('').split(mark).length - 1;
  const contents = `${found.size.join('x')} cells of ${cell}, with ${counted(count('#'), 'wall')} and ${counted(count('~'), 'gap')}`;
  const note = `${found.file}: ${map} is ${contents}${options.size ? '; left out --size' : ''}`;
  return { map, size: found.size, start: middleOf(rows).map((at) => at + 0.5), grid: { cell, rows }, note };
}

/** Every key and text in the other parts of a pack, since any of them may name a monster. */
function wordsIn(others: readonly Fragment[]): Set<unknown> {
  const values = new Set<unknown>(others);
  for (const value of values) {
    for (const entry of typeof value === 'object' && value ? Object.entries(value) : [])
      values.add(entry[0]).add(entry[1]);
  }
  return values;
}

/** An entry for each of these items, with the name and the type that the item databases give it. */
function itemsOf(ids: ReadonlySet<string>, { entries, files }: Database, notes: string[]) {
  const known = new Map(
    [...entries.values()].map((revisions) => {
      const text = (key: string, fallback: string): string => latest(revisions, key).name(key, fallback);
      const id = text('AegisName', '');
      return [
        id.toLowerCase(),
        { name: text('Name', '').normalize('NFC') || id, type: text('Type', 'Etc').toLowerCase() },
      ];
    }),
  );
  const unnamed = [...ids].filter((id) => !known.has(id.toLowerCase())).length;
  const rest = unnamed > 0 ? `; the other ${unnamed} keep their ids as names, unless you give their databases too` : '';
  if (files.length > 0) notes.push(`${files.join(', ')}: named ${counted(ids.size - unnamed, 'item')}${rest}`);
  return Object.fromEntries([...ids].map((id) => [id, known.get(id.toLowerCase()) ?? { name: id }]));
}

export const importRathena: Importer = (files, options, _, others) => {
  const { cell = DEFAULT_CELL } = options;
  const problems = new ProblemCollector();
  const notes: string[] = [];
  const kindOf = (file: InputFile) => [isMapCache, isDatabase, isSkillList].find((test) => test(file));
  const filesOf = (kind?: typeof isDatabase): InputFile[] => files.filter((file) => kindOf(file) === kind);
  const databases = readDatabases(filesOf(isDatabase), problems, notes);
  const [file] = databases.MOB_DB.files;
  if (file === undefined)
    throw fileError(files[0].name, 'is an rAthena file with no monsters; give mob_db.yml with it');

  const { renewal, why } = eraOf(databases.MOB_DB, options.renewal);
  const elements = databases.ATTRIBUTE_DB;
  const conversion: Conversion = { cell, renewal, elements, notes, unsimulated: new Set(), dropExtras: new Set() };
  const { monsters, byName } = convertAll(databases.MOB_DB, conversion, problems);
  const book = new SkillBook(filesOf(isSkillList), databases.SKILL_DB, { cell, monsters: byName }, problems);
  const scripts = filesOf().map((script) => readScript(script, problems));
  problems.throwIfAny();

  const { unsimulated, dropExtras } = conversion;
  notes.push(`${file}: ${counted(monsters.length, 'monster')}, read as ${why}`);
  if (unsimulated.size > 0) notes.push(`${file}: not simulated, but kept in data: ${listed([...unsimulated])}`);
  if (dropExtras.size > 0) notes.push(`${file}: left out of drops: ${listed([...dropExtras])}`);
  const { map, size, start, grid, note } = groundOf(file, scripts, filesOf(isMapCache), options);
  const { spawns, places } = spawnsOf(scripts, { map, size, cell, monsters: byName }, notes);
  notes.push(note);

  const isChosen = options.map !== undefined && scripts.length > 0;
  const named = wordsIn(isChosen ? [...others, { spawned: spawns.map(({ enemy }) => enemy) }] : []);
  const kept = new Set(monsters.filter(({ key }) => !isChosen || named.has(key)));
  const types = new Map<Monster, Fragment>();
  // A set visits what is added to it meanwhile, so this follows minions of minions.
  for (const monster of kept) {
    const { fields, calls } = book.skillsOf(monster);
    const { drops, data, ...stats } = monster.type;
    types.set(monster, { ...stats, ...fields, drops, data });
    for (const called of calls) kept.add(called);
  }
  if (isChosen) notes.push(`${file}: kept the ${counted(kept.size, 'type')} that ${map} needs`);
  const dropped = monsters.flatMap((monster) => monster.items.filter((id) => kept.has(monster) || named.has(id)));
  const items = itemsOf(new Set(dropped), databases.ITEM_DB, notes);
  notes.push(...book.notes());
  const lacking = Object.entries({
    'a spawn script for spawns': scripts.length,
    'mob_skill_db.txt and skill_db.yml for skills': filesOf(isSkillList).length,
    'attr_fix.yml for elements': elements.files.length,
    'the item databases for names': databases.ITEM_DB.files.length,
  }).flatMap(([what, count]) => (count > 0 ? [] : what));
  notes.push(`${file}: the player is a placeholder${lacking.length > 0 ? `; give also ${lacking.join(', ')}` : ''}`);

  const fragment = {
    format: 1,
    name: map ?? 'rathena',
    tickRate: TICK_RATE,
    bounds: { minX: 0, minY: 0, maxX: size[0] * cell, maxY: size[1] * cell },
    // The engine's defaults for wandering, scaled to the size of a cell.
    wander: { offset: [2 * cell, 6 * cell], arrive: cell / 5 },
    ...(book.summons && { pool: { capacity: POOL_CAPACITY } }),
    player: playerAt(start, cell),
    spawns,
    enemies: Object.fromEntries(
      monsters.flatMap((monster) => (kept.has(monster) ? [[monster.key, types.get(monster)]] : [])),
    ),
    ...(book.statuses.size > 0 && { statuses: Object.fromEntries(book.statuses) }),
    items,
    ...(grid && { grid }),
  };
  const locate: Locate = ({ path: [section, key] }) =>
    (section === 'spawns' && places[key as number]) ||
    (section === 'enemies' && byName.get(`${key}`.toUpperCase())?.entry.place()) || { file };
  return { fragment, notes, locate };
};
