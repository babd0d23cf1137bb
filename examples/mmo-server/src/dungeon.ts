import { defineRequest, type RunningServer, type Zone } from 'mobwright/server';
import { barrow, marsh } from './packs.js';
import { type Party, partyOf } from './parties.js';

const LEAST_LEVEL = 2;

/** Opens the party's instance, unless it is open. Keeping the promise lets two members who ask at once share one. */
function dungeonOf(party: Party, server: RunningServer): Promise<Zone> {
  const open = (): Promise<Zone> => server.addZone(barrow, { party: (id) => party.members.has(id) });
  party.dungeon = party.dungeon?.then((zone) => (server.zones.has(zone.name) ? zone : open()), open) ?? open();
  return party.dungeon;
}

export const dungeonRequests = {
  'dungeon:enter': defineRequest({
    async handle({ characterId, zone: { world }, reply, server }) {
      if ((world.player(characterId)?.level ?? 0) < LEAST_LEVEL) return reply({ ok: false, reason: 'too weak' });
      // A transfer ends a fight at once, so it would be a way to escape one.
      if (world.inCombat(characterId)) return reply({ ok: false, reason: 'in a fight' });
      const { name } = await dungeonOf(partyOf(characterId), server);
      reply({ ok: (await server.transfer(characterId, name, barrow.player.start)) === 'ok' });
    },
  }),

  // With no place, it comes back to where it stood. The instance closes itself a minute after the last has left.
  'dungeon:leave': defineRequest({
    async handle({ characterId, zone: { world }, reply, server }) {
      if (world.inCombat(characterId)) return reply({ ok: false, reason: 'in a fight' });
      reply({ ok: (await server.transfer(characterId, marsh.name)) === 'ok' });
    },
  }),
};
