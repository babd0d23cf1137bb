import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, traffic } from './bot.js';
import { answer, slowDown, stopwatch } from './processes.js';
import { homes, TURN_SECONDS } from './scene.js';

const TURN_MS = TURN_SECONDS * 1000;
const JOINS_AT_ONCE = 50;
const JOIN_MS = 30_000;
const LOOKS = 10;
/** @type {Bot[]} */
const bots = [];

// Each bot has its own millisecond of the turn, as real clients do. All at once would be cheaper for the server.
let played = Math.floor(performance.now());
setInterval(() => {
  const now = Math.floor(performance.now());
  for (played = Math.max(played, now - TURN_MS); played < now; played++) {
    for (let index = played % TURN_MS; index < bots.length; index += TURN_MS) bots[index].playTurn();
  }
}, 1);

export const calls = {
  slowDown,

  /**
   * Adds or drops bots until there are `count`, living as a crowd of `crowd` does.
   * @param {string} url
   * @param {number} count
   * @param {number} crowd
   * @param {boolean} compact
   */
  async resize(url, count, crowd, compact) {
    const homeOf = homes(crowd);
    for (const bot of bots.splice(count)) bot.close();
    while (bots.length < count) {
      const ids = Array.from({ length: Math.min(JOINS_AT_ONCE, count - bots.length) }, (_, i) => bots.length + 1 + i);
      const joining = ids.map((id) => new Bot(url, id, homeOf(id), compact));
      bots.push(...joining);
      for (const end = performance.now() + JOIN_MS; !joining.every((bot) => bot.joined); await sleep(5)) {
        if (performance.now() > end) throw new Error(`${bots.length} clients could not join`);
      }
    }
  },

  /**
   * Each figure but `load` is the mean for one client; traffic is for one second.
   * @param {number} seconds
   */
  async measure(seconds) {
    Object.assign(traffic, { places: 0, bytes: 0, frames: 0, corrections: 0 });
    const read = stopwatch();
    /** @param {(bot: Bot) => number} of */
    const mean = (of) => bots.reduce((sum, bot) => sum + of(bot), 0) / bots.length;
    const seen = { enemies: 0, players: 0 };
    for (let look = 0; look < LOOKS; look++) {
      await sleep((seconds * 1000) / LOOKS);
      seen.enemies += mean((bot) => bot.enemiesSeen) / LOOKS;
      seen.players += mean((bot) => bot.playersSeen) / LOOKS;
    }
    const { seconds: elapsed, load } = read();
    const rates = Object.entries(traffic).map(([name, total]) => [name, total / bots.length / elapsed]);
    const joined = mean((bot) => Number(bot.joined));
    return { ...seen, .../** @type {typeof traffic} */ (Object.fromEntries(rates)), joined, load };
  },
};

answer(calls);
