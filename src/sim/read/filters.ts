import { checkEnemyId, checkKeys, naming, refuse } from '../api/checks.js';
import type { EnemyFilter } from '../api/options.js';
import { livingRow } from '../bodies/combatant.js';
import { factionOf, isFoeOf } from '../bodies/factions.js';
import type { WorldState } from '../bodies/world-state.js';
import { knownFaction, knownType, presentPlayer } from '../commands/known.js';
import type { PlayerState } from '../state/players.js';

const FILTER_KEYS = ['faction', 'foeOf', 'type'];

/** The faction that `foeOf` stands for, or -1 for an enemy that is not alive. */
function sideOf(state: WorldState, foeOf: NonNullable<EnemyFilter['foeOf']>): number {
  if (typeof foeOf !== 'object' || foeOf === null) {
    const named = state.rules.factionIds.indexOf(foeOf as string);
    const player = state.playerById.get(foeOf);
    if (named < 0 && !player) refuse('foeOf', 'a faction, or the id of a player', foeOf);
    return named < 0 ? factionOf(state, (player as PlayerState).row) : named;
  }
  checkKeys(foeOf, ['player', 'enemy'], 'foeOf');
  if ('player' in foeOf) return factionOf(state, presentPlayer(state, foeOf.player, 'foeOf.player').row);
  const row = livingRow(state, checkEnemyId(foeOf.enemy, 'foeOf.enemy'));
  return row < 0 ? -1 : factionOf(state, row);
}

/** A test of rows, or `undefined` if the filter lets all pass. `more` names the other keys that the call takes. */
export function filterOf(
  state: WorldState,
  filter: EnemyFilter | undefined,
  call: string,
  ...more: string[]
): ((row: number) => boolean) | undefined {
  if (filter === undefined) return undefined;
  const { faction, foeOf, type } = checkKeys(filter, [...more, ...FILTER_KEYS], `${call}: options`);
  if (faction === undefined && foeOf === undefined && type === undefined) return undefined;
  return naming(
    () => `${call}: `,
    () => {
      const own = knownFaction(state, faction);
      const against = foeOf === undefined ? undefined : sideOf(state, foeOf);
      const types = type === undefined ? undefined : [type].flat().map((id) => knownType(state, id));
      return (row: number): boolean =>
        (own === undefined || factionOf(state, row) === own) &&
        (against === undefined || (against >= 0 && isFoeOf(state, against, row))) &&
        (types === undefined || types.includes(state.rows.type[row]));
    },
  );
}
