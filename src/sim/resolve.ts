import { answerHit } from './ai/reactions.js';
import { trigger } from './ai/skills.js';
import { syncEdited } from './ai/sync.js';
import { hasBody, isAlive, playerAt } from './bodies/combatant.js';
import { knockBack } from './bodies/displace.js';
import type { WorldState } from './bodies/world-state.js';
import { despawn, dismissAdds, finishKill } from './population/death.js';
import { finishPlayerDeath } from './population/players.js';
import type { Fact } from './state/state.js';

/** Acts on the facts that the rules have left and syncs the edited rows, until neither leaves anything more. */
export function resolve(state: WorldState): void {
  const { facts, edited } = state;
  const firstNewId = state.values.nextId;
  while (facts.length + edited.count > 0) {
    for (let at = 0; at < facts.length; at++) if (hasBody(state, facts[at].row)) act(state, facts[at], firstNewId);
    if (facts.length > 0) facts.length = 0;
    if (edited.count > 0) syncEdited(state);
  }
  state.depth = 0;
}

/** Each reaction is one more link in the chain that led to it, so that a chain which feeds itself comes to an end. */
function act(state: WorldState, fact: Fact, firstNewId: number): void {
  const { row } = fact;
  const player = playerAt(state, row);
  state.depth = fact.depth;
  if (fact.kind === 'hit') answerHit(state, fact);
  else if (fact.kind === 'reset') dismissAdds(state, row);
  else if (fact.kind === 'pushed') knockBack(state, row, fact.dx, fact.dy);
  else if (fact.kind === 'died') {
    // Those who were there before can each die only once, so a row of barrels may be of any length.
    state.depth = state.rows.id[row] < firstNewId ? 0 : fact.depth + 1;
    if (player) finishPlayerDeath(state, player, fact.blow);
    else finishKill(state, row, fact.blow);
  } else if (!isAlive(state, row)) return;
  else if (fact.kind === 'left') despawn(state, row, fact.reason);
  else {
    state.depth++;
    trigger(state, row, fact.on, fact);
  }
}
