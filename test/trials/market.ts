import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { changesOf } from './market-game.js';

export const MARKET_GAME = fileURLToPath(new URL('market-game.js', import.meta.url));
export const IGNORING_KEYS = fileURLToPath(new URL('ignoring-keys.js', import.meta.url));

const TRADERS = [201, 202, 203];
const ORDER = fc.record({
  kind: fc.constantFrom('buy', 'sell', 'trade', 'trade'),
  partner: fc.constantFrom(...TRADERS),
  gold: fc.integer({ min: 1, max: 30 }),
});
const ORDERS = fc.sample(fc.noBias(ORDER), { seed: 5, numRuns: 997 });

/**
 * Stock clients that buy, sell and trade without pause. Each sends an order twice at once, as after a double click, and
 * again under the same key for as long as neither is answered, through every crash and takeover.
 */
export class Market {
  /** `{ key, by, kind, partner, gold, sent, answers }`. */
  orders = [];
  #sockets = [];
  #unanswered = new Map();

  constructor() {
    onTestFinished(() => this.stop());
  }

  get succeeded() {
    return this.orders.filter(({ answers }) => answers.some(({ ok }) => ok)).length;
  }

  /** The traders take the zones in turn. Call it again for a server at another address. */
  open(url, zones = ['']) {
    this.stop();
    this.#sockets = TRADERS.map((characterId, index) => {
      const options = { transports: ['websocket'], forceNew: true, reconnectionDelay: 200, reconnectionDelayMax: 200 };
      const socket = io(url, { ...options, query: { zone: zones[index % zones.length] } });
      socket.on('connect', () => socket.emit('player:join', { characterId }));
      return socket.on('player:joined', () => this.#trade(socket, characterId));
    });
  }

  stop() {
    for (const socket of this.#sockets) socket.off().disconnect();
  }

  /** Compares what the traders ordered and were told with what they hold. Nothing may still run. */
  async judge(query) {
    const problems = [];
    const stored = new Set((await query('select key from mobwright_transactions')).map(({ key }) => key));
    const due = new Map();
    const add = (what, count) => due.set(what, (due.get(what) ?? 0) + count);
    for (const order of this.orders) {
      const { key, sent, answers } = order;
      if (answers.filter(({ ok, repeated }) => ok && !repeated).length > 1)
        problems.push({ kind: 'succeeded twice', key });
      // Only of an order whose answer was lost does the ledger's own record say what happened.
      if (!answers.some(({ ok }) => ok) && !(answers.length < sent && stored.has(key))) continue;
      for (const { characterId, take = {}, give = {} } of changesOf(order)) {
        for (const [item, count] of Object.entries(take)) add(`${characterId} ${item}`, -count);
        for (const [item, count] of Object.entries(give)) add(`${characterId} ${item}`, count);
      }
    }
    const stacks = await query(`select * from mobwright_inventory where character_id in (${TRADERS})`);
    const held = new Map(stacks.map((stack) => [`${stack.character_id} ${stack.item_id}`, stack.quantity]));
    for (const what of new Set([...due.keys(), ...held.keys()])) {
      const [has, owed] = [Number(held.get(what) ?? 0), due.get(what) ?? 0];
      if (has !== owed) problems.push({ kind: has > owed ? 'item made' : 'item lost', what, has, owed });
      if (has < 0) problems.push({ kind: 'item spent twice', what, has });
    }
    const count = (test) => this.orders.filter(test).length;
    const figures = {
      orders: this.succeeded,
      refused: count(({ answers }) => answers.some(({ reason }) => reason)),
      resent: count(({ sent }) => sent > 2),
    };
    return { problems, figures };
  }

  async #trade(socket, by) {
    for (const { id } = socket; socket.id === id; await sleep(60)) {
      const order = this.#unanswered.get(by) ?? this.#newOrder(by);
      const { sent: _sent, answers, ...payload } = order;
      const ask = async () => {
        order.sent++;
        const answer = await socket.timeout(5000).emitWithAck('order', payload);
        if (!answer.error) answers.push(answer);
      };
      await Promise.allSettled([ask(), ask()]);
      if (answers.length > 0 && this.#unanswered.get(by) === order) this.#unanswered.delete(by);
    }
  }

  #newOrder(by) {
    const { length } = this.orders;
    const first = !this.orders.some((order) => order.by === by);
    const order = { ...ORDERS[length % ORDERS.length], ...(first && { kind: 'start' }), key: `order:${length}`, by };
    this.orders.push(Object.assign(order, { sent: 0, answers: [] }));
    this.#unanswered.set(by, order);
    return order;
  }
}
