import { version } from '../package.json';
import { el } from './ui/dom.js';
import { openSheet } from './ui/sheet.js';

const INSTALL = `npm install && npm pack   # in a clone of Mobwright
npm install ../mobwright/mobwright-${version}.tgz   # in your game`;

const SAMPLE = `import { createWorld, definePack } from 'mobwright';

const pack = definePack({
  format: 1,
  name: 'cave',
  enemies: { bat: { hp: 20, speed: 30, damage: 5, weight: 1 } },
  waves: { phases: [{ at: 0, every: '2s', count: 3 }] },
});
const world = createWorld(pack, { seed: 7 });
world.addPlayer({ id: 1, x: 0, y: 0 });

function frame(seconds) {
  world.advance(seconds);
  const { count, x, y } = world.columns; // draw these
}`;

/** Says what Mobwright is, and how to install and call it. */
export function showGetStarted(): void {
  const code = (label: string, text: string): HTMLElement => el('pre', { ariaLabel: label, tabIndex: 0 }, text);
  const sheet = openSheet(
    'Get started',
    el(
      'p',
      {},
      'Mobwright is the enemy engine for TypeScript games: one deterministic simulation for survivors-style hordes in a ',
      'browser, and for online RPG monsters on a Socket.IO server. Enemies are data. You draw; it decides.',
    ),
    el('h3', {}, 'Install'),
    code('Install', INSTALL),
    el('h3', {}, 'Run some enemies'),
    code('Sample', SAMPLE),
    el(
      'div.row',
      {},
      el('a.action.primary', { href: 'manual/index.html' }, 'Read the manual'),
      el('a.action', { href: '#design', onclick: () => sheet.close() }, 'Design an enemy'),
    ),
  );
}
