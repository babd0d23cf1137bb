import { defineRequest, type RunningServer, type Zone } from 'mobwright/server';
import * as z from 'zod';

const LARGEST_PARTY = 5;

export interface Party {
  members: Set<number>;
  invited: Set<number>;
  /** Its instance of the dungeon, once one of them has gone in. */
  dungeon?: Promise<Zone>;
}

/** By member. They are kept in memory, so a party outlasts an outage but not a restart. */
const parties = new Map<number, Party>();

/** A character who has joined nobody is a party of one. */
export function partyOf(characterId: number): Party {
  const party = parties.get(characterId) ?? { members: new Set([characterId]), invited: new Set() };
  parties.set(characterId, party);
  return party;
}

function announce({ members }: Party, server: RunningServer): void {
  for (const characterId of members) server.broadcast('party:changed', { members: [...members] }, { characterId });
}

function leave(characterId: number, server: RunningServer): void {
  const party = partyOf(characterId);
  party.members.delete(characterId);
  parties.delete(characterId);
  announce(party, server);
}

export const partyRequests = {
  'party:invite': defineRequest({
    schema: z.object({ characterId: z.int() }),
    handle({ characterId, payload, reply, server }) {
      if (!server.zoneOf(payload.characterId)) return reply({ ok: false, reason: 'offline' });
      partyOf(characterId).invited.add(payload.characterId);
      server.broadcast('party:invited', { by: characterId }, payload);
      reply({ ok: true });
    },
  }),

  'party:accept': defineRequest({
    schema: z.object({ by: z.int() }),
    handle({ characterId, payload, reply, server }) {
      const party = parties.get(payload.by);
      if (!party?.invited.delete(characterId)) return reply({ ok: false, reason: 'not invited' });
      if (party.members.size >= LARGEST_PARTY) return reply({ ok: false, reason: 'full' });
      leave(characterId, server);
      parties.set(characterId, party);
      party.members.add(characterId);
      announce(party, server);
      reply({ ok: true });
    },
  }),

  'party:leave': defineRequest({
    handle({ characterId, reply, server }) {
      leave(characterId, server);
      announce(partyOf(characterId), server);
      reply({ ok: true });
    },
  }),
};
