import { on, once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** An Engine.IO connection with no client library behind it, so that a test decides every packet. */
export async function bareSocket(url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`);
  onTestFinished(() => socket.terminate());
  await once(
    socket.on('error', () => {}),
    'message',
  );
  return socket;
}

export async function bareJoin(url, characterId) {
  const socket = await bareSocket(url);
  socket.send('40');
  for await (const [packet] of on(socket, 'message')) {
    if (`${packet}`.startsWith('40')) socket.send(`42${JSON.stringify(['player:join', { characterId }])}`);
    if (`${packet}`.includes('player:joined')) break;
  }
  return socket;
}
