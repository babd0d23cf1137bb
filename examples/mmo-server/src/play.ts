import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'mobwright/client';
import type { GameEvents } from './events.js';
import { NOVA_RADIUS } from './frost-nova.js';
import { PICKUP_RANGE } from './ground-loot.js';

const STRIDE = 40;
const [url = 'http://127.0.0.1:3001', name = 'scout', password = 'scout'] = process.argv.slice(2);

const response = await fetch(`${url}/login`, { method: 'POST', body: JSON.stringify({ name, password }) });
if (!response.ok) throw new Error(await response.text());
const game = await connect<GameEvents>(url, (await response.json()) as { characterId: number; token: string });

let piles: GameEvents['ground:dropped'][] = [];
let done = false;
game.on('skill:hit', ({ enemyId, damage }) =>
  console.log(`Frost Nova hits ${game.enemies.get(enemyId)?.name} for ${damage}`),
);
game.on('enemy:death', ({ enemyName, killerName }) => console.log(`${killerName} kills ${enemyName}`));
game.on('ground:dropped', (pile) => pile.ownerId === game.self.id && piles.push(pile));
game.on('bag:changed', ({ xp, items }) => {
  console.log(`${xp} XP, bag ${JSON.stringify(items)}`);
  done = Object.keys(items).length > 0;
});

const distanceTo = ({ x, y }: { x: number; y: number }) => Math.hypot(x - game.self.x, y - game.self.y);

/** Takes one stride, and says whether the goal was within range already. */
function approach(goal: { x: number; y: number }, range: number): boolean {
  const { x, y } = game.self;
  const distance = distanceTo(goal);
  if (distance > range) game.move(x + ((goal.x - x) / distance) * STRIDE, y + ((goal.y - y) / distance) * STRIDE);
  return distance <= range;
}

// Hunts until something is in the bag.
while (!done && game.status !== 'closed') {
  const [pile] = piles;
  const [prey] = [...game.enemies.values()].sort((a, b) => distanceTo(a) - distanceTo(b));
  if (pile) {
    if (approach(pile, PICKUP_RANGE / 2)) {
      game.socket.emit('ground:pick_up', { pileId: pile.pileId });
      piles = piles.slice(1);
    }
  } else if (prey && approach(prey, NOVA_RADIUS / 2)) game.socket.emit('skill:cast');
  await sleep(100);
}
game.close();
