import type { ClientPayloads } from '../../wire/events.js';
import { attackPayload, castPayload, check, positionPayload } from './payloads.js';
import type { Session } from './session.js';

/** Handles one message of a socket that has joined. `acknowledge` is there if the client asked for an answer. */
export type Request = (
  session: Session,
  characterId: number,
  sent: unknown,
  acknowledge: ((answer: unknown) => void) | undefined,
) => void;

export const BUILT_IN_REQUESTS: Record<Exclude<keyof ClientPayloads, 'player:join'>, Request> = {
  'player:position'({ zone }, characterId, sent) {
    const { payload } = check(positionPayload, sent);
    if (payload) zone.move(characterId, payload);
  },
  'combat:attack'({ zone }, characterId, sent) {
    const { payload, problem } = check(attackPayload, sent);
    if (payload) zone.combat.attack(characterId, payload.targetEnemyId);
    else zone.combat.refuse(characterId, problem);
  },
  'combat:cast'({ zone }, characterId, sent, acknowledge) {
    const { payload, problem } = check(castPayload, sent);
    if (!payload) zone.combat.refuse(characterId, problem);
    const answer = payload ? { result: zone.combat.cast(characterId, payload) } : { error: problem };
    acknowledge?.(answer);
  },
  'combat:stop_attack': ({ zone }, characterId) => zone.combat.stopAttack(characterId),
  'combat:respawn': ({ zone }, characterId) => zone.respawn(characterId),
  'inventory:load': ({ zone }, characterId) => zone.loadInventory(characterId),
};
