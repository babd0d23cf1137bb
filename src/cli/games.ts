import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BotName } from '../lab/index.js';

const moduleAt = (path: string): URL => new URL(`../games/${path}.js`, import.meta.url);

/** The games of `mobwright/games`, as modules that each worker thread can import, and the bots that play them. */
const GAMES = new Map<string, { pack: URL; bot: BotName | URL }>([
  ['survivors', { pack: moduleAt('survivors/game'), bot: moduleAt('survivors/bot') }],
  ['dungeon', { pack: moduleAt('dungeon'), bot: 'slay' }],
]);

/** The user's own `dungeon/pack.yaml` comes before the built-in `dungeon`. */
export function gameNamed(name: string): ReturnType<typeof GAMES.get> {
  return existsSync(join(name, 'pack.yaml')) ? undefined : GAMES.get(name);
}
