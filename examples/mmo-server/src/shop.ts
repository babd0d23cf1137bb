import { defineRequest } from 'mobwright/server';
import * as z from 'zod';

const PRICES = { potion: 5 };
const POTION_HP = 50;

/** The client makes up a key for each click. If it sends the same one again, as after an outage, nothing happens twice. */
const key = z.string().min(1).max(64);

export const shopRequests = {
  'shop:buy': defineRequest({
    schema: z.object({ key, item: z.enum(['potion']), count: z.int().min(1).max(99) }),
    async handle({ characterId, payload: { key, item, count }, reply, server }) {
      const change = { characterId, take: { gold: PRICES[item] * count }, give: { [item]: count } };
      reply(await server.ledger.transact({ key: `buy:${characterId}:${key}`, changes: [change] }));
    },
  }),

  'potion:drink': defineRequest({
    schema: z.object({ key }),
    async handle({ characterId, zone, payload, reply, server }) {
      if (!zone.world.player(characterId)?.alive) return reply({ ok: false, reason: 'dead' });
      const changes = [{ characterId, take: { potion: 1 } }];
      const result = await server.ledger.transact({ key: `drink:${characterId}:${payload.key}`, changes });
      // It may have changed zones while the database worked.
      if (result.ok && !result.repeated) server.zoneOf(characterId)?.world.healPlayer(characterId, POTION_HP);
      reply(result);
    },
  }),
};
