import './styles/page.css';
import './styles/controls.css';
import './styles/hud.css';
import './styles/arena.css';
import './styles/meadow.css';
import './styles/crypt.css';
import './styles/replay.css';
import './styles/panel.css';
import './styles/editor.css';
import './styles/sheets.css';
import './styles/design.css';
import './styles/phone.css';
import 'mobwright/navmesh';
import { openInWorkbench } from './design/opening.js';
import { Stage } from './draw/stage.js';
import { readPackFile } from './editor/pack-file.js';
import { showGetStarted } from './get-started.js';
import { hasUnkeptDrafts } from './keep/drafts.js';
import { fetchZoneNames } from './meadow/served-pack.js';
import { isRecording, watchRecording } from './replay/recording-file.js';
import type { Scene } from './scene.js';
import { SCENES } from './scenes.js';
import { el } from './ui/dom.js';
import { acceptDrops } from './ui/files.js';
import { icon } from './ui/icons.js';
import { clearNotices, complain } from './ui/notices.js';
import { readHash } from './url-hash.js';

/** The longest frame that a scene is given, in seconds. A longer gap means that the tab was in the background. */
const LONGEST_FRAME = 0.5;
const ZONES_WAIT_MS = 10_000;

const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [hud, panel, dock, panelButton] = ['hud', 'panel', 'dock', 'panel-button'].map(part);

const tabs = SCENES.map((scene) =>
  el('a', { href: `#${scene.id}` }, icon(scene.icon), el('b', {}, scene.name), el('span', {}, scene.pitch)),
);
part('scenes').append(...tabs);
panelButton.append(icon('panel'));
panelButton.onclick = () => showPanel(panelButton.ariaExpanded === 'false');
part('start-button').onclick = showGetStarted;
addEventListener('beforeunload', (event) => hasUnkeptDrafts() && event.preventDefault());
// A slider that kept the focus after a drag would take the arrow keys from the game.
addEventListener('pointerup', ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === 'range') setTimeout(() => target.blur());
});

function showPanel(shown: boolean): void {
  panelButton.ariaExpanded = `${document.body.classList.toggle('panel-open', shown)}`;
}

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
    document.body.dataset.scene = entry.id;
    for (const area of [hud, panel, dock]) area.replaceChildren();
    clearNotices();
    stage.fit();
    scene = entry.open({ stage, hud, panel, dock, showPanel, settings, signal: closing.signal });
  }

  /** The scene goes on unless the file proves to be a recording that plays, or a pack. */
  async function openDropped(file: File): Promise<void> {
    if (await isRecording(file)) return watchRecording(file);
    const text = await readPackFile(file);
    if (text === undefined) complain(`${file.name} is neither a recording nor a pack.`);
    else if (scene.openPack) scene.openPack(file.name, text);
    else openInWorkbench(text);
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
  acceptDrops((file) => openDropped(file).catch((error: Error) => complain(`${file.name}: ${error.message}.`)));
  open();
  requestAnimationFrame(frame);
}

// If the server does not answer, carry on: the online scene reports that itself, and the others need no server.
const zoneNames = fetchZoneNames(AbortSignal.timeout(ZONES_WAIT_MS)).catch(() => []);
Promise.all([Stage.create(part('stage') as HTMLCanvasElement), zoneNames]).then(play, (error: Error) => {
  hud.append(el('div.dialog', { role: 'alert' }, el('h2', {}, 'This page needs WebGL 2'), el('p', {}, error.message)));
});
