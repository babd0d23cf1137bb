import { parentPort, workerData } from 'node:worker_threads';
import { io } from 'socket.io-client';

// A stock client on a thread of its own, so that playing the bad clients does not delay its clock.
// Each message to it is answered with the gaps since the last, in milliseconds, between reports of one walking enemy.
const socket = io(workerData, { transports: ['websocket'], reconnection: false });
const lastHeard = new Map();
const gaps = [];

socket.emit('player:join', { characterId: 1 }).on('enemy:move', ({ enemyId, isMoving }) => {
  const now = performance.now();
  if (isMoving && lastHeard.has(enemyId)) gaps.push(now - lastHeard.get(enemyId));
  if (isMoving) lastHeard.set(enemyId, now);
  else lastHeard.delete(enemyId);
});
parentPort.on('message', () => parentPort.postMessage({ gaps: gaps.splice(0), connected: socket.connected }));
