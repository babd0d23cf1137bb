import { rest } from '../ai/wander.js';
import { has, isAlive, typeOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { setHeight, setHome, setTrait } from '../bodies/edit.js';
import { fightOf, indexOfType, keyAt, respawnRange, spawnPointOf } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { SpawnPoint } from '../pack/tables.js';
import { respawnIn, retireRow } from '../population/death.js';
import { KeyRegister } from '../population/keys.js';
import { homePicker } from '../population/placement.js';
import { createResidents, respawnResidents } from '../population/residents.js';
import { append } from '../state/list.js';
import { Trait } from '../state/rows.js';
import type { PackOutline, SpawnOutline } from './outline.js';

/** One resident that a pack calls for. */
interface Post {
  spawnPoint: number;
  keyNumber: number;
}

export interface ResidentMatch {
  /** By row: the spawn point that each resident who stays had before. */
  staying: Map<number, SpawnOutline>;
  /** Rows whose life is of a type that their spawn point no longer brings. */
  replaced: Set<number>;
  vacant: Post[];
}

function postsByKey(spawns: readonly SpawnOutline[]): Map<string, Post> {
  const keys = new KeyRegister();
  const posts = new Map<string, Post>();
  (spawns as SpawnPoint[]).forEach((spawn, spawnPoint) => {
    for (let left = spawn.count; left > 0; left--) {
      const keyNumber = keys.take(spawn);
      posts.set(keyAt(spawn, keyNumber), { spawnPoint, keyNumber });
    }
  });
  return posts;
}

/**
 * Points each resident at the spawn point that now has its key, and adds to `leaving` the rows whose lives must end.
 * What the game did stands: those it added stay while their type does, and those it removed do not come back.
 */
export function matchResidents(state: WorldState, old: PackOutline, leaving: Set<number>): ResidentMatch {
  const { rows, values, pack, typeIndex } = state;
  const oldSpawns = [...old.spawns, ...values.addedSpawns];
  const oldPosts = postsByKey(old.spawns);
  const posts = postsByKey(pack.spawns);
  const addedAt = new Map<SpawnOutline, number>();
  values.addedSpawns = values.addedSpawns.flatMap((spawn) => {
    if (!typeIndex.has(spawn.enemy)) return [];
    addedAt.set(spawn, pack.spawns.length + addedAt.size);
    return spawn.rare && !typeIndex.has(spawn.rare.enemy) ? { ...spawn, rare: undefined } : spawn;
  });

  const staying: ResidentMatch['staying'] = new Map();
  const replaced = new Set<number>();
  for (let row = 0; row < rows.count; row++) {
    if (!has(state, row, Trait.resident)) continue;
    const before = oldSpawns[rows.spawnPoint[row]];
    const key = keyAt(before, rows.keyNumber[row]);
    const wasAdded = rows.spawnPoint[row] >= old.spawns.length;
    const post = wasAdded && oldPosts.has(key) ? undefined : posts.get(key);
    const spawnPoint = post?.spawnPoint ?? addedAt.get(before);
    posts.delete(key);
    if (spawnPoint === undefined) {
      setTrait(state, row, Trait.resident, false);
      leaving.add(row);
      if (!isAlive(state, row)) retireRow(state, row);
      continue;
    }
    rows.spawnPoint[row] = spawnPoint;
    rows.keyNumber[row] = post?.keyNumber ?? rows.keyNumber[row];
    staying.set(row, before);
    const { enemy, rare } = spawnPointOf(state, row) as SpawnPoint;
    const { id } = typeOf(state, row);
    if (!leaving.has(row) && (id === enemy || id === rare?.enemy)) continue;
    if (!isAlive(state, row)) rows.type[row] = indexOfType(state, enemy);
    else replaced.add(row);
    leaving.add(row);
  }
  return { staying, replaced, vacant: [...posts].flatMap(([key, post]) => (oldPosts.has(key) ? [] : post)) };
}

/** Gives those who stay their spawn points' new terms, and fills the vacant posts. */
export function patchResidents(
  state: WorldState,
  old: PackOutline,
  { staying, replaced, vacant }: ResidentMatch,
): void {
  const { rows, values } = state;
  const oldRespawn = new Map(old.types.map((type) => [type.id, type.respawn]));
  const { level } = state.terrain;
  const siteOf = ({ x, y, z = 0, area }: SpawnOutline): string => `${[x, y, level && z, area]}`;
  state.awake.count = 0;
  for (const [row, before] of staying) {
    const spawn = spawnPointOf(state, row) as SpawnPoint;
    if (!level) setHeight(state, row, spawn.z);
    if (siteOf(before) !== siteOf(spawn)) moveHome(state, row, spawn);
    if (isAlive(state, row)) continue;
    const longestWas = (before.respawn ?? oldRespawn.get(before.enemy) ?? 0) + before.respawnVariance;
    const longest = respawnRange(state, spawn)[1];
    if (replaced.has(row)) {
      respawnIn(state, row, 0);
      append(state.awake, row);
    } else if (longest < longestWas && rows.activityUntil[row] > values.time + longest) {
      respawnIn(state, row, longest);
    }
  }
  respawnResidents(state);
  for (const { spawnPoint, keyNumber } of vacant) {
    createResidents(state, { ...state.pack.spawns[spawnPoint], count: 1 }, spawnPoint, { take: () => keyNumber }, {});
  }
}

/** One that is in a fight finishes it where it is; any other moves in at once. */
function moveHome(state: WorldState, row: number, spawn: SpawnPoint): void {
  const home = homePicker(state, spawn)();
  setHome(state, row, home);
  if (!isAlive(state, row) || fightOf(state, row)) return;
  teleport(state, row, home, 'command', 'direct');
  rest(state, row);
}
