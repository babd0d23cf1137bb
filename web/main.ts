import './styles/page.css';
import './styles/controls.css';
import './styles/hud.css';
import './styles/arena.css';
import './styles/meadow.css';
import './styles/crypt.css';
import './styles/replay.css';
import './styles/panel.css';
import './styles/phone.css';
import { Stage } from './draw/stage.js';
import { fetchZoneNames } from './meadow/served-pack.js';
import { acceptDrops } from './replay/recording-file.js';
import type { Scene } from './scene.js';
import { SCENES } from './scenes.js';
import { el } from './ui/dom.js';
import { icon } from './ui/icons.js';
import { readHash } from './url-hash.js';

/** The longest frame that a scene is given, in seconds. A longer gap means that the tab was in the background. */
const LONGEST_FRAME = 0.5;

const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [hud, panel, panelButton] = ['hud', 'panel', 'panel-button'].map(part);

const tabs = SCENES.map((scene) =>
  el('a', { href: `#${scene.id}` }, icon(scene.icon), el('b', {}, scene.name), el('span', {}, scene.pitch)),
);
part('scenes').append(...tabs);
panelButton.append(icon('panel'));
panelButton.onclick = () => {
  panelButton.ariaExpanded = `${document.body.classList.toggle('panel-open')}`;
};

/**
 * Starts the page. `served` is the server's first zone. If that is not the meadow, someone is serving their own pack
 * and wants to see it, so the online scene opens first.
 */
function play([stage, [served = 'meadow']]: [Stage, string[]]): void {
  const online = SCENES.findIndex(({ id }) => id === 'meadow');
  const first = SCENES[served === 'meadow' ? 0 : online];
  let scene: Scene;
  let closing = new AbortController();

  function open(): void {
    closing.abort();
    closing = new AbortController();
    const { scene: id, settings } = readHash();
    const entry = SCENES.find((candidate) => candidate.id === id) ?? first;
    if (entry.id !== id) history.replaceState(null, '', `#${entry.id}`);
    for (const [at, tab] of tabs.entries()) tab.ariaCurrent = SCENES[at] === entry ? 'page' : null;
    if (first === SCENES[online]) {
      tabs[online].replaceChildren(
        icon(first.icon),
        el('b', {}, 'Online'),
        el('span', {}, settings.get('zone') ?? served),
      );
    }
    document.title = `${entry.name} · Mobwright`;
    hud.replaceChildren();
    panel.replaceChildren();
    stage.fit();
    scene = entry.open({ stage, hud, panel, settings, signal: closing.signal });
  }

  let last: number | undefined;
  function frame(now: number): void {
    requestAnimationFrame(frame);
    const seconds = Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000);
    last = now;
    stage.fit();
    scene.frame(seconds);
  }

  addEventListener('hashchange', open);
  acceptDrops();
  open();
  requestAnimationFrame(frame);
}

// If the server does not answer, carry on: the online scene reports that itself, and the others need no server.
const zoneNames = fetchZoneNames().catch(() => []);
Promise.all([Stage.create(part('stage') as HTMLCanvasElement), zoneNames]).then(play, (error: Error) => {
  hud.append(el('div.dialog', { role: 'alert' }, el('h2', {}, 'This page needs WebGL 2'), el('p', {}, error.message)));
});
