import type { Scene, SceneHost } from '../scene.js';
import { complain, inform } from '../ui/notices.js';
import { dropSetting } from '../url-hash.js';
import { exampleNamed } from './examples.js';
import { readLink } from './link.js';
import { fileAccess, setFileAccess, setWorkbenchPack, workbenchDraft } from './opening.js';
import { ServedFile } from './served-file.js';
import { Workbench } from './workbench.js';

/** Takes in the pack that the address gives, if any, and removes it there, so that a reload keeps later edits. */
async function followAddress({ settings, signal }: SceneHost): Promise<void> {
  const [token, packed, example] = ['file', 'pack', 'example'].map((name) => settings.get(name));
  const text = packed !== null ? await readLink(packed) : example !== null ? exampleNamed(example).text : undefined;
  if (signal.aborted) return;
  if (token !== null) setFileAccess({ token, open: true });
  if (text !== undefined) {
    const last = workbenchDraft();
    if (last.text !== last.base && last.text !== text) inform('The pack that you were editing is in the gallery.');
    setWorkbenchPack(text);
  }
  for (const name of ['file', 'pack', 'example']) dropSetting(name);
}

/** Opens the workbench on what the address names, or else on what it last had open. */
export async function openWorkbench(host: SceneHost): Promise<Scene | undefined> {
  const tell = (error: Error): undefined => void (host.signal.aborted || complain(`${error.message}.`));
  await followAddress(host).catch(tell);
  const access = fileAccess();
  const file = access?.open ? await ServedFile.open(access.token, host.signal).catch(tell) : undefined;
  return host.signal.aborted ? undefined : new Workbench(host, file);
}
