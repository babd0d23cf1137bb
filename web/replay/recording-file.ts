import { survivors } from 'mobwright/games';
import { openRecording, Playback, RecordingError } from 'mobwright/recording';
import { type KeptRecording, keepRecording, keptRecordings } from '../keep/recordings.js';
import { el } from '../ui/dom.js';
import { pickFile } from '../ui/files.js';
import { complain } from '../ui/notices.js';
import { goTo } from '../url-hash.js';

export interface OpenRecording extends KeptRecording {
  playback: Playback;
}

/** Enough of a file to hold a recording's mark. */
const HEAD_BYTES = 16;

/** The recording that was last opened in this page, which it can show even if the browser would not keep it. */
let latest: KeptRecording | undefined;

const play = (bytes: ArrayBuffer): Playback => new Playback(bytes, { standIns: true, systems: survivors.systems });

/** @throws RecordingError if the file does not begin as a recording does. Only its first bytes are read. */
async function checkHead(file: File): Promise<void> {
  const head = await file.slice(0, HEAD_BYTES).arrayBuffer();
  try {
    openRecording(head);
  } catch (error) {
    if (error instanceof RecordingError && error.reason === 'not-a-recording') throw error;
  }
}

export const isRecording = (file: File): Promise<boolean> =>
  checkHead(file).then(
    () => true,
    () => false,
  );

/** Keeps a recording in the browser, and shows it. If it cannot be played, the page says why and stays as it is. */
export async function watchRecording(given: File): Promise<void> {
  let file: File;
  try {
    await checkHead(given);
    const bytes = await given.arrayBuffer();
    play(bytes);
    // A picked file is only a reference to the disk, which would go stale if that file changed.
    file = new File([bytes], given.name, { lastModified: given.lastModified });
  } catch (error) {
    return complain(`${given.name}: ${(error as Error).message}.`);
  }
  const isSame = ({ file: other }: KeptRecording): boolean =>
    other.name === file.name && other.size === file.size && other.lastModified === file.lastModified;
  latest = { id: (await keptRecordings()).find(isSame)?.id ?? Date.now(), file };
  const refusal = await keepRecording(latest).then(
    () => undefined,
    () => 'This browser will not keep the recording. Save it, or it goes when the page does.',
  );
  goTo(`#replay?recording=${latest.id}`);
  if (refusal) complain(refusal);
}

/** Opens the kept recording with this id or, without an id, the latest. */
export async function openKept(id: string | null): Promise<OpenRecording | undefined> {
  const all = [...(latest ? [latest] : []), ...(await keptRecordings())];
  const kept = id === null ? all.at(0) : all.find((recording) => `${recording.id}` === id);
  return kept && { ...kept, playback: play(await kept.file.arrayBuffer()) };
}

/** A button that asks for a recording. */
export function filePicker(text: string, selector: `button.${string}` = 'button.action'): HTMLElement {
  return el(selector, { onclick: () => pickFile(watchRecording) }, text);
}
