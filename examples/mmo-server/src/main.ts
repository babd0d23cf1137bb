import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { attachZone } from 'mobwright/server';
import { Server } from 'socket.io';
import { Accounts } from './accounts.js';
import { announceNovas } from './frost-nova.js';
import { GroundLoot } from './ground-loot.js';
import { loginRoute } from './login.js';
import { marsh } from './pack.js';
import { sessions } from './sessions.js';

const accounts = new Accounts();
const http = createServer(loginRoute(accounts));
const io = new Server(http, { maxHttpBufferSize: 16 * 1024 });

const zone = attachZone(io, marsh, {
  // This game's clients tint a monster by its element.
  decorate(event, payload) {
    if (event !== 'enemy:spawn') return undefined;
    return { element: marsh.types.find(({ id }) => id === payload.templateId)?.data.element ?? 'neutral' };
  },
});
announceNovas(zone);
io.on('connection', sessions(zone, accounts, new GroundLoot(zone, accounts)));

http.listen(Number(process.env.PORT ?? 3001), '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${(http.address() as AddressInfo).port}`);
});
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    zone.close();
    void io.close();
  });
}
