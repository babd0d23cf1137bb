import { Playback } from 'mobwright/recording';
import type { Scene, SceneHost } from '../scene.js';
import { note, section } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { currentRecordingFile, filePicker } from './recording-file.js';
import { Viewer } from './viewer.js';

const SOURCES = {
  'A scene here': 'Save recording, in its panel',
  'A bot': 'mobwright simulate PACK --record FILE',
  'A server': 'mobwright serve PACK --record FILE',
  'Your game': 'record(world), from mobwright/recording',
};

/** Asks for a recording, and plays it. */
export function openReplay(host: SceneHost): Scene {
  const { stage, hud, panel, signal } = host;
  let drawn = '';
  let scene: Scene = {
    frame() {
      const size = `${[stage.canvas.width, stage.canvas.height]}`;
      if (size !== drawn) stage.render();
      drawn = size;
    },
  };

  function showFilePrompt(title: string, text: HTMLElement): void {
    const picker = filePicker('Open a recording', 'button.action.primary');
    hud.replaceChildren(el('div.dialog.invitation', {}, el('h2', {}, title), text, picker));
  }

  async function open(file: File): Promise<void> {
    hud.append(el('p.connection', { role: 'status' }, 'Opening…'));
    try {
      const bytes = await file.arrayBuffer();
      if (!signal.aborted) scene = new Viewer(host, file.name, new Playback(bytes, { standIns: true }));
    } catch (error) {
      const cause = el('p', { role: 'alert' }, `${file.name}: ${(error as Error).message}.`);
      if (!signal.aborted) showFilePrompt('That cannot be played', cause);
    }
  }

  stage.showEmpty();
  const sources = Object.entries(SOURCES).map(([name, how]) => el('div', {}, el('b', {}, name), note(how)));
  panel.append(el('div.page', {}, section('Where recordings come from', ...sources)));
  const file = currentRecordingFile();
  if (file) void open(file);
  else
    showFilePrompt(
      'Drop a recording here',
      el('p', {}, 'Watch it, scrub it, and inspect any enemy. It stays on this device.'),
    );
  return { frame: (seconds) => scene.frame(seconds) };
}
