import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A network between one server and a service. While it is cut nothing passes, not even a hang-up, and neither end is
 * told. What was held arrives when it heals, as TCP would have it.
 */
export async function cuttableLink(address) {
  const sockets = new Set();
  let held: (() => void)[] | undefined;
  let trap: string | undefined;
  const pass = (action) => (held ? held.push(action) : action());
  const relay = createServer((near) => {
    const far = connect(Number(new URL(link.target).port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('error', () => {});
      from.on('data', (bytes) => {
        if (trap && bytes.includes(trap)) link.cut();
        pass(() => to.write(bytes));
      });
      from.on('close', () => {
        sockets.delete(from);
        if (from === near) link.hangUps++;
        pass(() => to.end());
      });
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    relay.close();
  });
  const link = {
    url: Object.assign(new URL(address), { port: relay.address().port }).href,
    /** Where new connections lead. A failover changes it, as it would a name's address. */
    target: address,
    /** Connections that the server has given up. */
    hangUps: 0,
    get isCut() {
      return held !== undefined;
    },
    cut() {
      trap = undefined;
      held ??= [];
    },
    /** Cuts it just before the next message, from either end, that holds this text. */
    cutAt(text) {
      trap = text;
    },
    heal() {
      const waiting = held ?? [];
      held = undefined;
      for (const action of waiting) action();
    },
  };
  return link;
}
