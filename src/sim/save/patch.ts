/**
 * Carries a loaded state over to another pack. One rule runs through it: what still has the value that the old pack
 * gave it follows the new pack, and what the game has set stays.
 */

import { heightOf, isAlive, maxHpOf, radiusOf, xOf, yOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { notePlayersChanged } from '../bodies/health.js';
import type { WorldState } from '../bodies/world-state.js';
import { spell } from '../pack/plain-data.js';
import { scaledHp } from '../pack/scaling.js';
import type { PlayerDefaults } from '../pack/tables.js';
import { factionIndex } from '../population/birth.js';
import { despawn } from '../population/death.js';
import { evictableCount, rowsToEvict } from '../population/eviction.js';
import { placePlayer, setPlayerFaction } from '../population/players.js';
import { freeRoom } from '../population/pool.js';
import { setWaveTime } from '../population/waves.js';
import { NEVER } from '../state/clock.js';
import { initialValues, type Values } from '../state/values.js';
import { rebuildDerived } from './load.js';
import { outlineOf, type PackOutline } from './outline.js';
import { patchEnemy, regainFooting, rescaleHp } from './patch-enemy.js';
import { renameAll } from './patch-names.js';
import { matchResidents, patchResidents } from './patch-residents.js';

export function applyPatch(state: WorldState, old: PackOutline, savedValues: Partial<Values>): void {
  const { rows, values, pack } = state;
  const now = outlineOf(pack);
  const oldTypes = Array.from(rows.type.subarray(0, rows.count), (type) => old.types[type]);

  const oldHp = oldTypes.map((type, row) =>
    (old.affixes ?? []).reduce(
      (hp, affix, bit) => (rows.affixes[row] & (1 << bit) ? scaledHp(hp, affix.hp) : hp),
      type?.hp,
    ),
  );
  // No rule may run until every row names a type, a phase and a spawn point that exist.
  const leaving = renumberTypes(state, old);
  if (old.lattice !== now.lattice) values.doors = {};
  state.terrain.restoreDoors?.();
  // No rule may read the index of a polygon or a link of the old mesh.
  if (old.ground !== now.ground)
    for (const column of [state.crowd.memory.polygon, state.crowd.memory.link]) column.fill(-1);
  renameAll(state, old);
  const match = matchResidents(state, old, leaving);
  rebuildDerived(state);

  for (const row of leaving) if (isAlive(state, row)) despawn(state, row, 'removed');
  patchPlayers(state, old);
  patchWaves(state, old, savedValues.schedule);
  oldTypes.forEach((type, row) => {
    if (row >= values.playerRows && isAlive(state, row))
      patchEnemy(state, row, type, now.types[rows.type[row]], oldHp[row]);
  });
  values.nextId = Math.max(values.nextId, pack.firstId);
  patchResidents(state, old, match);
  for (let row = values.playerRows; old.ground !== now.ground && row < oldTypes.length; row++)
    regainFooting(state, row);

  const excess = rowsToEvict(state, Math.min(-freeRoom(state), evictableCount(state)));
  for (const row of excess) despawn(state, row, 'evicted');
  values.evicted += excess.length;
}

/** Has the next sync work out afresh all that follows from each row. */
export function editEveryRow(state: WorldState): void {
  for (let row = 0; row < state.rows.count; row++) edit(state, row);
}

/** Returns the rows whose types are gone, which stand in as the first type until they leave. */
function renumberTypes(state: WorldState, old: PackOutline): Set<number> {
  const { rows, types } = state;
  const newIndex = old.types.map(({ id }) => state.typeIndex.get(id));
  const leaving = new Set<number>();
  for (let row = state.values.playerRows; row < rows.count; row++) {
    const type = newIndex[rows.type[row]];
    if (type === undefined) leaving.add(row);
    rows.type[row] = type ?? 0;
    edit(state, row).phase[row] = Math.min(rows.phase[row], types[type ?? 0].forms.length - 1);
  }
  return leaving;
}

function patchPlayers(state: WorldState, old: PackOutline): void {
  const { hp, radius, start: _, faction, ...stats } = state.pack.player;
  const before = {
    skills: [],
    resist: {},
    element: '',
    faction: 'players',
    ...(old.player as Partial<PlayerDefaults>),
  };
  before.skills = before.skills.filter((id) => state.rules.sharedSkills.has(id));
  for (const player of state.players) {
    const { row } = player;
    if (state.terrain.level) placePlayer(state, row, xOf(state, row), yOf(state, row), heightOf(state, row));
    for (const name of Object.keys(stats) as (keyof typeof stats)[]) {
      if (spell(player[name]) === spell(before[name])) Object.assign(player, { [name]: stats[name] });
    }
    if (state.rules.factionIds[state.rows.faction[player.row]] === before.faction)
      setPlayerFaction(state, player, factionIndex(state, faction) as number);
    const slot = state.rows.slot[player.row];
    if (radiusOf(state, player.row) === old.player.radius) state.crowd.edit(slot).radius[slot] = radius;
    if (maxHpOf(state, player.row) === old.player.hp) rescaleHp(state, player.row, hp);
  }
  notePlayersChanged(state);
}

/**
 * Unchanged entries keep their progress. One that comes once and has only moved in time still comes exactly once.
 * For the rest, times that have passed are skipped, as when the game sets the clock.
 */
function patchWaves(state: WorldState, old: PackOutline, schedule: Values['schedule'] | undefined): void {
  const { values } = state;
  const { phases = [], scheduled = [] } = state.pack.waves ?? {};
  const unmatched = new Set(
    old.scheduled.map((entry, index) => ({ entry, progress: schedule?.[index] ?? { at: entry.at, waiting: 0 } })),
  );
  const claim = (fits: (entry: PackOutline['scheduled'][number]) => boolean) => {
    const found = [...unmatched].find(({ entry }) => fits(entry));
    if (found) unmatched.delete(found);
    return found?.progress;
  };
  values.schedule = initialValues(state.pack).schedule;
  setWaveTime(state, values.waveTime);
  const unchanged = scheduled.map(({ enemy, at, every }) =>
    claim((entry) => entry.enemy === enemy && entry.at === at && entry.every === every),
  );
  values.schedule = scheduled.map(({ enemy, at, every }, index) => {
    const moved = !unchanged[index] && !every && claim((entry) => entry.enemy === enemy && !entry.every);
    if (moved) return moved.at === NEVER ? moved : { at, waiting: 0 };
    return unchanged[index] ?? values.schedule[index];
  });
  if (values.wavePhase >= phases.length) values.wavePhase = -1;
}
