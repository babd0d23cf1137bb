import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'mobwright/client';
import { answer, cpuSeconds } from './processes.js';
import { choosePrey, homeOf, stride } from './scene.js';

const TURN_SECONDS = 0.1;
const JOINS_AT_ONCE = 50;
const bots = [];
const traffic = { sent: 0, bytes: 0 };

async function join(url, characterId, compact) {
  const mirror = await connect(url, { characterId, compact, timeout: 60, socket: { timeout: 60_000 } });
  mirror.socket.io.engine.on('data', (data) => {
    traffic.bytes += data.byteLength ?? data.length;
  });
  mirror.socket.onAnyOutgoing((event) => {
    if (event === 'player:position') traffic.sent++;
  });
  const home = homeOf(characterId);
  const timer = setInterval(() => {
    let prey = mirror.enemies.get(mirror.self.target);
    if (!prey) {
      prey = choosePrey(mirror.self, home, mirror.enemies.values());
      if (prey) mirror.attack(prey.id);
    }
    const { x, y } = stride(mirror.self, prey ?? home, TURN_SECONDS);
    mirror.move(x, y);
  }, TURN_SECONDS * 1000);
  bots.push({ mirror, timer });
}

answer({
  async grow(url, count, compact) {
    while (bots.length < count) {
      const ids = Array.from({ length: Math.min(JOINS_AT_ONCE, count - bots.length) }, (_, i) => bots.length + 1 + i);
      await Promise.all(ids.map((id) => join(url, id, compact)));
    }
  },

  dismiss() {
    for (const { mirror, timer } of bots.splice(0)) {
      clearInterval(timer);
      mirror.close();
    }
  },

  /** Each figure but `load` is the mean for one client; traffic is for one second. */
  async measure(seconds) {
    Object.assign(traffic, { sent: 0, bytes: 0 });
    const [began, cpu] = [performance.now(), cpuSeconds()];
    await sleep(seconds * 1000);
    const elapsed = (performance.now() - began) / 1000;
    const mean = (of) => bots.reduce((sum, { mirror }) => sum + of(mirror), 0) / bots.length;
    return {
      enemies: mean(({ enemies }) => enemies.size),
      players: mean(({ players }) => players.size),
      joined: mean(({ status }) => Number(status === 'joined')),
      positions: traffic.sent / bots.length / elapsed,
      bytes: traffic.bytes / bots.length / elapsed,
      load: (cpuSeconds() - cpu) / elapsed,
    };
  },
});
