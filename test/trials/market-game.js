// For `serve --game`: a shop, and trades between characters, in which the client names each order.

/** What an order does, as `transact` takes it. */
export function changesOf({ kind, by, partner, gold }) {
  if (kind === 'start') return [{ characterId: by, give: { gold: 24, potion: 6 } }];
  if (kind === 'buy') return [{ characterId: by, take: { gold: 3 }, give: { potion: 1 } }];
  if (kind === 'sell') return [{ characterId: by, take: { potion: 1 }, give: { gold: 3 } }];
  return [
    { characterId: by, take: { gold }, give: { potion: 1 } },
    { characterId: partner, take: { potion: 1 }, give: { gold } },
  ];
}

export default {
  requests: {
    order: {
      async handle({ characterId, payload, reply, server: { ledger } }) {
        reply(await ledger.transact({ key: payload.key, changes: changesOf({ ...payload, by: characterId }) }));
      },
    },
  },
};
