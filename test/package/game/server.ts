/** Serves the pack in this folder, and plays on it. */
import { loadPack } from 'mobwright/node';
import schema from 'mobwright/pack.schema.json' with { type: 'json' };
import { startServer } from 'mobwright/server';
import { play } from './browser.js';

const server = await startServer({ packs: [await loadPack('.')], port: 0, db: ':memory:' });
console.log(JSON.stringify({ ...(await play(server.url)), described: 'enemies' in schema.properties }));
await server.close();
