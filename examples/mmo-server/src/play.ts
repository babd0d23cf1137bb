import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'mobwright/client';
import { levelOf } from './levels.js';

const [url = 'http://127.0.0.1:3001', characterId = '1'] = process.argv.slice(2);
const game = await connect(url, { characterId: Number(characterId), characterName: 'Scout' });
game.on(
  'cast:started',
  ({ enemyId, skill }) => enemyId && console.log(`${game.enemies.get(enemyId)?.name} casts ${skill}`),
);
game.on('enemy:death', ({ enemyName, killerName }) => console.log(`${killerName} kills ${enemyName}`));

const level = (): number => levelOf(game.inventory?.exp ?? 0);
const holds = (item: string): number => game.inventory?.items.find(({ item_id }) => item_id === item)?.quantity ?? 0;
const distanceTo = ({ x, y }: { x: number; y: number }): number => Math.hypot(x - game.self.x, y - game.self.y);

/** Walks up to the nearest monster and casts its nova, ten turns a second. */
async function huntUntil(done: () => boolean): Promise<void> {
  for (; !done() && game.status !== 'closed'; await sleep(100)) {
    const { x, y, hp, alive, speedFactor, readyAt } = game.self;
    const [prey] = [...game.enemies.values()].sort((a, b) => distanceTo(a) - distanceTo(b));
    const share = prey && (50 * speedFactor) / distanceTo(prey);
    if (!alive) game.respawn();
    else if (hp < 80 && holds('potion') > 0) await game.request('potion:drink', { key: randomUUID() });
    else if (prey && distanceTo(prey) > 100) game.move(x + (prey.x - x) * share, y + (prey.y - y) * share);
    else if (prey && performance.now() >= readyAt.nova) await game.cast('nova');
  }
}

await huntUntil(() => level() >= 2 && holds('gold') >= 5);
console.log('A potion, please:', await game.request('shop:buy', { key: randomUUID(), item: 'potion', count: 1 }));
while (!(await game.request<{ ok: boolean }>('dungeon:enter')).ok) {
  const until = performance.now() + 1000;
  await huntUntil(() => performance.now() > until);
}
const crowns = holds('crown');
await huntUntil(() => holds('crown') > crowns);
await game.request('dungeon:leave');
console.log(
  `Level ${level()}, with ${game.inventory?.items.map(({ quantity, name }) => `${quantity} ${name}`).join(', ')}`,
);
game.close();
