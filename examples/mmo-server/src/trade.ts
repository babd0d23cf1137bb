import { randomUUID } from 'node:crypto';
import { defineRequest, type Items } from 'mobwright/server';
import * as z from 'zod';

/** What `trade:offered` tells the other character. */
export interface Offer {
  id: string;
  from: number;
  to: number;
  give: Items;
  want: Items;
}

/** Each character's latest offer. Nothing is held back for one: the transaction checks both sides when it is accepted. */
const offers = new Map<number, Offer>();
const items = z.partialRecord(z.enum(['gold', 'potion', 'crown']), z.int().min(1));

export function withdrawOffer(characterId: number): void {
  offers.delete(characterId);
}

export const tradeRequests = {
  'trade:offer': defineRequest({
    schema: z.object({ to: z.int(), give: items, want: items }),
    handle({ characterId, zone, payload, reply, server }) {
      if (server.zoneOf(payload.to) !== zone) return reply({ ok: false, reason: 'not here' });
      const offer = { id: randomUUID(), from: characterId, ...payload };
      offers.set(characterId, offer);
      zone.emitTo(offer.to, 'trade:offered', offer);
      reply({ ok: true });
    },
  }),

  // The id names the very offer that was shown, so that it cannot be swapped for a worse one at the last moment.
  'trade:accept': defineRequest({
    schema: z.object({ from: z.int(), id: z.string() }),
    async handle({ characterId, payload, reply, server }) {
      const offer = offers.get(payload.from);
      if (offer?.id !== payload.id || offer.to !== characterId) return reply({ ok: false, reason: 'no such offer' });
      const changes = [
        { characterId: offer.from, take: offer.give, give: offer.want },
        { characterId: offer.to, take: offer.want, give: offer.give },
      ];
      reply(await server.ledger.transact({ key: `trade:${offer.id}`, changes }));
    },
  }),
};
