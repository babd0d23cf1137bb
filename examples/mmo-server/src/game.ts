import { type ServerOptions, splitAmongParty } from 'mobwright/server';
import { dungeonRequests } from './dungeon.js';
import { statsOf } from './levels.js';
import { marsh } from './packs.js';
import { partyOf, partyRequests } from './parties.js';
import { shopRequests } from './shop.js';
import { tradeRequests, withdrawOffer } from './trade.js';

/** The whole game, as options of `startServer`. `mobwright serve --game dist/game.js` runs it too. */
export default {
  packs: [marsh],
  requests: { ...shopRequests, ...tradeRequests, ...partyRequests, ...dungeonRequests },
  statsOf,
  onReward: splitAmongParty({ partyOf: (id) => partyOf(id).members, range: 1500, bonus: 0.1 }),

  // The key makes it a gift for the first join only.
  onJoin: ({ characterId, server }) =>
    server.ledger.transact({ key: `welcome:${characterId}`, changes: [{ characterId, give: { potion: 1 } }] }),
  onLeave: ({ characterId }) => withdrawOffer(characterId),

  damageFormula({ attacker, defender, random }) {
    const critical = random() < 0.1;
    return { amount: Math.max(1, attacker.damage * (critical ? 2 : 1) - defender.defense), critical };
  },
} satisfies ServerOptions;
