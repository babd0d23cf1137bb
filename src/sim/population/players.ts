// Players joining, dying and leaving.
import { forgetPlayer } from '../ai/aggro.js';
import { stopAttack } from '../ai/player-attacks.js';
import { claimsOf, hasClaim, setClaims } from '../bodies/claims.js';
import { edit, setHeight, setTrait } from '../bodies/edit.js';
import { notePlayersChanged } from '../bodies/health.js';
import { setStatuses, statusesOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId, Point } from '../pack/values.js';
import { PLAYER } from '../space/crowd/flags.js';
import { comparePlayerIds, FIRST_PLAYER_ID, type PlayerState } from '../state/players.js';
import { NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { clearRow, insertRows } from '../state/table.js';
import { renumberRows } from './compaction.js';

/** Gives a player the first free row, and a body with no HP yet. */
export function admitPlayer(state: WorldState, player: PlayerState, place: Point & { z: number }): void {
  const { players, playerByRow, rows, values } = state;
  if (players.length === values.playerRows) addPlayerRows(state);
  player.row = 0;
  while (playerByRow[player.row]) player.row++;
  playerByRow[player.row] = player;
  players.splice(players.findLastIndex((other) => comparePlayerIds(other.id, player.id) < 0) + 1, 0, player);
  state.playerById.set(player.id, player);
  values.departed &&= values.departed.filter((id) => id !== player.id);
  rows.slot[player.row] = state.crowd.add(player.row, place.x, place.y, 0, PLAYER);
  setHeight(state, player.row, place.z);
  setTrait(state, player.row, Trait.dead, true);
}

/** Doubles the rows that are kept for players, which moves all the enemies' rows up. */
function addPlayerRows(state: WorldState): void {
  const { rows, values } = state;
  const added = Math.max(1, values.playerRows);
  insertRows(rows, values.playerRows, added);
  for (let count = 0; count < added; count++) rows.id[values.playerRows] = FIRST_PLAYER_ID + values.playerRows++;
  renumberRows(state);
}

/** Deals with a player whose HP has reached 0. `killer` is an enemy's id, or `NOBODY`. */
export function finishPlayerDeath(state: WorldState, player: PlayerState, killer: number): void {
  emit(state, 'playerDied', killer < 0 ? { player: player.id } : { player: player.id, id: killer });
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
  for (let row = 0; row < rows.count; row++) {
    const cast = rows.cast[row];
    const statuses = statusesOf(state, row);
    if (hasClaim(state, row, id))
      setClaims(
        state,
        row,
        claimsOf(state, row).filter((claim) => claim.id !== id),
      );
    if (cast?.target === id) edit(state, row).cast[row] = { ...cast, target: NOBODY };
    if (statuses.some(({ source }) => source === id)) {
      setStatuses(
        state,
        row,
        statuses.map((status) => (status.source === id ? { ...status, source: NOBODY } : status)),
      );
    }
  }
  for (let at = 0; at < missiles.passed.length; at++)
    missiles.passed[at] &&= missiles.passed[at]?.filter((other) => other !== id);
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
