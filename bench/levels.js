// npm run bench -- levels [--quick] [--level FILE.obj]: hunters on a navigation mesh, against open ground and a peer.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildNavMesh } from 'mobwright/navmesh';
import { readObj } from '../dist/files/levels/obj.js';
import { PACES, STEPS_A_TURN } from './heat.js';
import { recastHunters } from './peers/recast-level.js';
import { AGENT, hunters, layOutHunt, town } from './scenes/storeys.js';
import { median, ratioOf, takeTurns } from './timing.js';

const COUNT = 10_000;
const { values } = parseArgs({ options: { quick: { type: 'boolean' }, level: { type: 'string' } } });
const positions = values.level ? [...readObj(values.level, readFileSync(values.level, 'utf8'))] : town(5);
const navmesh = await buildNavMesh({ positions }, { agent: AGENT });
const hunt = layOutHunt(navmesh, COUNT);
const turns = values.quick ? 5 : PACES.full.turns;

/**
 * Returns how many times as long the first takes as the second.
 * @param {{ step(): void }[]} scenes
 * @param {number} calls
 */
function compare(scenes, calls) {
  takeTurns(scenes, { turns: 2, calls });
  const [own, other] = takeTurns(scenes, { turns, calls }).map((record) => record.turns);
  return {
    ratio: ratioOf(own, other),
    times: `${median(own).toFixed(2)} against ${median(other).toFixed(2)} ms a step`,
  };
}

const onMesh = hunters(hunt, navmesh);
console.log(`${values.level ?? 'A town of two storeys'}: ${navmesh.surface.split(',').length} polygons`);
const open = compare([onMesh, hunters(hunt)], 2 * STEPS_A_TURN);
console.log(`10,000 hunters, mesh against open ground: ${open.ratio.toFixed(2)}× (${open.times}); wanted 3× at most`);
const peer = compare([recastHunters(hunt, positions), onMesh], values.quick ? 8 : STEPS_A_TURN);
console.log(
  `10,000 hunters, recast-navigation against ours: ${peer.ratio.toFixed(1)}× (${peer.times}); wanted 10× at least`,
);
if (!(open.ratio <= 3 && peer.ratio >= 10)) process.exitCode = 1;
