import { type Locate, show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { Importer } from '../importer.js';
import { counted, listed } from '../wording.js';
import { type Revisions, readDatabases } from './database.js';
import { type Conversion, DIAGONAL, type Monster, monsterOf, WALK } from './monsters.js';
import { isDatabase } from './recognise.js';
import { spawnsOf } from './spawns.js';

const DEFAULT_SIZE = [400, 400] as const;
const DEFAULT_CELL = 50;
const TICK_RATE = 20;

/**
 * A default player, since rAthena's files do not describe one. It walks as fast as rAthena's players, and can beat a
 * field's monsters.
 */
function playerAt(x: number, y: number, cell: number) {
  const body = { hp: 1000, radius: cell / 2, speed: (cell * 1000) / WALK.usual, regen: 20 };
  return { ...body, damage: 25, attackRange: 2 * cell * DIAGONAL, attackInterval: 0.8, start: { x, y } };
}

/** Converts the monsters. Returns them in order, and also indexed by each name that a script may use for them. */
function convertAll(database: ReadonlyMap<number, Revisions>, conversion: Conversion, problems: ProblemCollector) {
  const monsters: Monster[] = [];
  const byName = new Map<string, Monster>();
  for (const [id, revisions] of database) {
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

export const importRathena: Importer = (files, options) => {
  const { size = DEFAULT_SIZE, cell = DEFAULT_CELL, renewal = false } = options;
  const databases = files.filter(isDatabase);
  const scripts = files.filter((file) => !databases.includes(file));
  if (databases.length === 0) {
    throw fileError(files[0].name, 'is an rAthena script, which only names its monsters; give mob_db.yml with it');
  }
  const file = databases[0].name;
  const problems = new ProblemCollector();
  const notes: string[] = [];
  const database = readDatabases(databases, problems, notes);
  if (database.size > LIMITS.types)
    throw fileError(file, `has ${database.size} monsters; the limit is ${LIMITS.types}`);
  if (database.size === 0) {
    problems.throwIfAny();
    throw fileError(file, 'has no monsters under Body; give db/pre-re/mob_db.yml or db/re/mob_db.yml');
  }

  const conversion: Conversion = { cell, renewal, notes, unsimulated: new Set(), dropExtras: new Set() };
  const { monsters, byName } = convertAll(database, conversion, problems);
  const items = new Map(monsters.flatMap((monster) => monster.items.map((name) => [name, { name }] as const)));
  const { unsimulated, dropExtras } = conversion;
  const era = renewal ? 'renewal' : 'pre-renewal (see --renewal)';
  notes.push(`${file}: ${counted(monsters.length, 'monster')} and ${counted(items.size, 'item')}, read as ${era}`);
  if (unsimulated.size > 0) notes.push(`${file}: not simulated, but kept in data: ${listed([...unsimulated])}`);
  if (dropExtras.size > 0) notes.push(`${file}: left out of drops: ${listed([...dropExtras])}`);

  const field = { map: options.map, size, cell, monsters: byName };
  const { map, spawns, places } = spawnsOf(scripts, field, problems, notes);
  if (scripts.length === 0) notes.push(`${file}: no spawns; give a spawn script too`);
  const ground = `${size.join('x')} open cells of ${cell} (see --size and --cell)`;
  notes.push(`${file}: the map is ${ground}, and the player is a placeholder`);

  const [width, height] = size.map((cells) => cells * cell);
  const fragment = {
    format: 1,
    name: map ?? 'rathena',
    tickRate: TICK_RATE,
    bounds: { minX: 0, minY: 0, maxX: width, maxY: height },
    // The engine's defaults for wandering, scaled to the size of a cell.
    wander: { offset: [2 * cell, 6 * cell], arrive: cell / 5 },
    player: playerAt(width / 2, height / 2, cell),
    spawns,
    enemies: Object.fromEntries(monsters.map(({ key, type }) => [key, type])),
    items: Object.fromEntries(items),
  };
  const locate: Locate = ({ path: [section, key] }) =>
    (section === 'spawns' && places[key as number]) ||
    (section === 'enemies' && byName.get(`${key}`.toUpperCase())?.entry.place()) || { file };
  return { fragment, notes, locate };
};
