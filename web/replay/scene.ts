import { type Scene, type SceneHost, whenLoaded } from '../scene.js';
import { note, section } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { keptList } from './kept-list.js';
import { filePicker, openKept } from './recording-file.js';
import { Viewer } from './viewer.js';

const SOURCES = {
  'A scene here': 'Save recording, in its panel',
  'A bot': 'mobwright simulate PACK --record FILE',
  'A server': 'mobwright serve PACK --record FILE',
  'Your game': 'record(world), from mobwright/recording',
};

function invite({ hud, panel }: SceneHost, title: string, text: HTMLElement): void {
  const picker = filePicker('Open a recording', 'button.action.primary');
  const sources = Object.entries(SOURCES).map(([name, how]) => el('div', {}, el('b', {}, name), note(how)));
  hud.replaceChildren(el('div.dialog.invitation', {}, el('h2', {}, title), text, picker));
  panel.replaceChildren(el('div.page', {}, keptList(), section('Where recordings come from', ...sources)));
}

async function load(host: SceneHost): Promise<Scene | undefined> {
  const opened = await openKept(host.settings.get('recording')).catch((error: Error) => error);
  if (host.signal.aborted) return undefined;
  if (opened instanceof Error) invite(host, 'That cannot be played', el('p', { role: 'alert' }, `${opened.message}.`));
  else if (opened) return new Viewer(host, opened);
  else {
    const text = el('p', {}, 'Watch it, scrub it, and inspect any enemy. It stays on this device.');
    invite(host, 'Drop a recording here', text);
  }
  return undefined;
}

/** Plays the recording that the address names or the latest, or else asks for one. */
export function openReplay(host: SceneHost): Scene {
  host.hud.append(el('p.connection', { role: 'status' }, 'Opening…'));
  return whenLoaded(host, load(host));
}
