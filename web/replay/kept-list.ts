import { deleteRecording, type KeptRecording, keepRecording, keptRecordings } from '../keep/recordings.js';
import { iconButton, section } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { moment } from '../ui/format.js';
import { inform } from '../ui/notices.js';

/** A section that lists the recordings in this browser, all but the open one. */
export function keptList(openId?: number): HTMLElement {
  const list = el('ul.kept');
  const element = section('Kept in this browser', list);

  function row(recording: KeptRecording): HTMLElement {
    const { id, file } = recording;
    const remove = async (): Promise<void> => {
      await deleteRecording(id).then(fill);
      inform(`Deleted ${file.name}.`, { Undo: () => keepRecording(recording).then(fill) });
    };
    const link = el('a', { href: `#replay?recording=${id}` }, el('b', {}, file.name), el('small', {}, moment(id)));
    return el('li', {}, link, iconButton('trash', `Delete ${file.name}`, remove));
  }

  async function fill(): Promise<void> {
    const others = (await keptRecordings()).filter(({ id }) => id !== openId);
    list.replaceChildren(...others.map(row));
    element.hidden = others.length === 0;
  }

  element.hidden = true;
  void fill();
  return element;
}
