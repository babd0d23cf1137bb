// Players joining, dying and leaving.

import { forgetPlayer } from '../ai/aggro.js';
import { noteKilled } from '../ai/orders.js';
import { stopAttack } from '../ai/player-attacks.js';
import { reactToDeath } from '../ai/reactions.js';
import { cancelSkills } from '../bodies/casting.js';
import { claimsOf, hasClaim, setClaims } from '../bodies/claims.js';
import { creditOf, hasBody, isAlive, zOf } from '../bodies/combatant.js';
import { edit, setHeight, setTrait } from '../bodies/edit.js';
import { showFaction } from '../bodies/factions.js';
import { notePlayersChanged } from '../bodies/health.js';
import { skillIdOf } from '../bodies/hit.js';
import { endStatuses, statusesOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { changeSequences, spareFromSequences } from '../effects/scripts.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId, Point } from '../pack/values.js';
import { PLAYER } from '../space/crowd/flags.js';
import { MissileKind } from '../state/missiles.js';
import { comparePlayerIds, FIRST_PLAYER_ID, type PlayerState } from '../state/players.js';
import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { emit } from '../state/state.js';
import { clearRow, insertRows } from '../state/table.js';
import { renumberRows } from './compaction.js';
import { despawn, killEscorts } from './death.js';

/** Gives a player the first free row, and a body with no HP yet. */
export function admitPlayer(
  state: WorldState,
  player: PlayerState,
  place: Point & { z: number },
  faction: number,
): void {
  const { players, playerByRow, rows, values } = state;
  if (players.length === values.playerRows) addPlayerRows(state);
  player.row = 0;
  while (playerByRow[player.row]) player.row++;
  playerByRow[player.row] = player;
  players.splice(players.findLastIndex((other) => comparePlayerIds(other.id, player.id) < 0) + 1, 0, player);
  state.playerById.set(player.id, player);
  values.departed &&= values.departed.filter((id) => id !== player.id);
  const footing = state.terrain.level?.footing(place.x, place.y, place.z);
  rows.slot[player.row] = state.crowd.add(player.row, place.x, place.y, 0, PLAYER, footing);
  edit(state, player.row).faction[player.row] = faction;
  showFaction(state, player.row, faction);
  player.lastX = place.x;
  player.lastY = place.y;
  setHeight(state, player.row, place.z);
  setTrait(state, player.row, Trait.dead, true);
}

/** Without `z`, a player keeps its height or, on a navigation mesh, follows the surface. */
export function placePlayer(state: WorldState, row: number, x: number, y: number, z?: number): void {
  const { level } = state.terrain;
  const height = z ?? level?.heightNear(x, y, zOf(state, row));
  if (height !== undefined) setHeight(state, row, height);
  state.crowd.place(state.rows.slot[row], x, y, z === undefined ? height : level?.footing(x, y, z));
  state.playerIndex.moved();
}

/** Doubles the rows that are kept for players, which moves all the enemies' rows up. */
function addPlayerRows(state: WorldState): void {
  const { rows, values } = state;
  const added = Math.max(1, values.playerRows);
  insertRows(rows, values.playerRows, added);
  for (let count = 0; count < added; count++) rows.id[values.playerRows] = FIRST_PLAYER_ID + values.playerRows++;
  renumberRows(state);
}

/** Deals with a player whose HP has reached 0. */
export function finishPlayerDeath(state: WorldState, player: PlayerState, blow: Blow): void {
  const { row } = player;
  const skill = skillIdOf(state, blow);
  emit(state, 'playerDied', {
    player: player.id,
    ...(blow.source >= 0 && { id: blow.source }),
    ...(skill && { skill }),
  });
  endStatuses(state, row);
  cancelSkills(state, row);
  edit(state, row).sequences[row] &&= undefined;
  spareFromSequences(state, new Set([state.rows.id[row]]));
  killEscorts(state, row);
  if (state.rows.duty.length > 0) noteKilled(state, row);
  reactToDeath(state, row, blow);
  stopAttack(state, player, 'player-died');
  forgetPlayer(state, player.row);
}

export function setTargetable(state: WorldState, { row }: PlayerState, targetable: boolean): void {
  setTrait(state, row, Trait.untargetable, !targetable);
  notePlayersChanged(state);
  if (!targetable) forgetPlayer(state, row);
}

/** The next player to join may get the same row and id, so nothing that names this one may be left behind. */
export function dismissPlayer(state: WorldState, player: PlayerState): void {
  const { players, rows, values, missiles } = state;
  const id = rows.id[player.row];
  stopAttack(state, player, 'player-left');
  setTargetable(state, player, false);
  const other = (named: number): number => (named === id ? NOBODY : named);
  for (let row = 0; row < rows.count; row++) {
    if (row !== player.row && isAlive(state, row) && creditOf(state, row) === id) despawn(state, row, 'removed');
    const cast = rows.cast[row];
    const duty = rows.duty[row];
    const statuses = statusesOf(state, row);
    if (hasClaim(state, row, id))
      setClaims(
        state,
        row,
        claimsOf(state, row).filter((claim) => claim.id !== id),
      );
    if (cast?.target === id) edit(state, row).cast[row] = { ...cast, target: NOBODY };
    if (duty?.target === id) edit(state, row).duty[row] = { ...duty, target: NOBODY };
    if (statuses.some(({ credit }) => credit === id)) {
      edit(state, row).statuses[row] = statuses.map((status) => ({
        ...status,
        source: other(status.source),
        credit: other(status.credit),
      }));
    }
  }
  for (let at = 0; at < missiles.count; at++) {
    if (missiles.credit[at] === id || missiles.anchor[at] === id) {
      // What it fired ends with it, as does what followed it. A homing shot finds another target.
      if (missiles.credit[at] === id || missiles.kind[at] === MissileKind.area) missiles.kind[at] = MissileKind.spent;
      if (missiles.anchor[at] === id) missiles.anchor[at] = NOBODY;
    }
    if (missiles.passed[at]) missiles.passed[at] = missiles.passed[at]?.filter((passed) => passed !== id);
  }
  changeSequences(state, (sequence) => (sequence.context.credit === id ? undefined : sequence));
  spareFromSequences(state, new Set([id]));
  rows.adds[player.row] &&= undefined;
  state.crowd.remove(rows.slot[player.row]);
  clearRow(rows, player.row);
  players.splice(players.indexOf(player), 1);
  state.playerByRow[player.row] = undefined;
  state.playerById.delete(player.id);
  if (values.departed && values.departed.push(player.id) > LIMITS.players) values.departed = null;
  notePlayersChanged(state);
}

/** True if this id may belong to a player who has left. */
export function hasDeparted({ values }: WorldState, id: PlayerId): boolean {
  return values.departed?.includes(id) ?? true;
}

/** Changes a player's own side. Its pets go with it. */
export function setPlayerFaction(state: WorldState, { row }: PlayerState, faction: number): void {
  if (state.rows.faction[row] === faction) return;
  for (let other = 0; other < state.rows.count; other++) {
    if (hasBody(state, other) && creditOf(state, other) === state.rows.id[row])
      edit(state, other).faction[other] = faction;
  }
}
