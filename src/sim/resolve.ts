import { provoke } from './ai/aggro.js';
import { callForHelp } from './ai/assist.js';
import { trigger } from './ai/skills.js';
import { syncEdited } from './ai/sync.js';
import { hasBody, isAlive, playerAt, typeOf } from './bodies/combatant.js';
import { knockBack } from './bodies/displace.js';
import type { WorldState } from './bodies/world-state.js';
import { dismissAdds, finishKill } from './population/death.js';
import { finishPlayerDeath } from './population/players.js';
import type { Fact } from './state/state.js';

/** Acts on the facts that the rules have left, and on those that this leaves in turn. Then it syncs the edited rows. */
export function resolve(state: WorldState): void {
  const { facts } = state;
  if (facts.length > 0) {
    for (const fact of facts) if (hasBody(state, fact.row)) act(state, fact);
    facts.length = 0;
  }
  if (state.edited.count > 0) syncEdited(state);
}

function act(state: WorldState, fact: Fact): void {
  const { row } = fact;
  const player = playerAt(state, row);
  if (fact.kind === 'hit') answerHit(state, row, fact.attacker);
  else if (fact.kind === 'reset') dismissAdds(state, row);
  else if (fact.kind === 'pushed') knockBack(state, row, fact.dx, fact.dy);
  else if (player) finishPlayerDeath(state, player, fact.source);
  else finishKill(state, row, fact);
}

/** Even a killing hit brings the victim's pack and its neighbours into the fight. */
function answerHit(state: WorldState, row: number, attacker: number): void {
  const { assistRange } = typeOf(state, row);
  if (attacker >= 0) provoke(state, row, attacker, 0);
  if (attacker >= 0 && assistRange > 0) callForHelp(state, row, attacker, assistRange, true);
  if (isAlive(state, row)) trigger(state, row, 'hurt');
}
