import { startServer } from 'mobwright/server';
import game from './game.js';

const server = await startServer({ ...game, port: Number(process.env.PORT ?? 3001), db: process.env.DATABASE });
console.log(`listening on ${server.url}`);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.close());
