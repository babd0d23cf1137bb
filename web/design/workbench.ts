import type { Problem } from 'mobwright';
import { stringify } from 'yaml';
import { PackEditor } from '../editor/pack-editor.js';
import { downloadPack, nameOfPack, readPackFile } from '../editor/pack-file.js';
import type { Draft } from '../keep/drafts.js';
import type { Scene, SceneHost } from '../scene.js';
import { Choice } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { pickFile } from '../ui/files.js';
import { type IconName, icon } from '../ui/icons.js';
import { complain, inform } from '../ui/notices.js';
import { openSheet } from '../ui/sheet.js';
import { Fight } from './fight.js';
import { showGallery } from './gallery.js';
import { LabPanel } from './lab-panel.js';
import { linkTo } from './link.js';
import { openInWorkbench, workbenchDraft } from './opening.js';
import type { ServedFile } from './served-file.js';

const PAGES = [
  ['timeline', 'Timeline'],
  ['lab', 'Lab'],
] as const;
type Page = (typeof PAGES)[number][0];

const tell = (error: Error): void => complain(`${error.message}.`);

const tool = (name: IconName, text: string, onclick: () => void): HTMLElement =>
  el('button.action', { onclick, title: text, ariaLabel: text }, icon(name), el('span', {}, text));

async function openPicked(file: File): Promise<void> {
  const text = await readPackFile(file);
  if (text === undefined) throw new Error('it is not a pack, which is YAML or JSON with a format and enemies');
  openInWorkbench(text);
}

/** An editor beside a fight, with a timeline and a lab. With `file`, the pack is that of a `mobwright design`. */
export class Workbench implements Scene {
  readonly #draft: Draft;
  readonly #editor: PackEditor;
  readonly #fight: Fight;
  readonly #lab: LabPanel;
  readonly #pages = new Choice<Page>('Dock page', PAGES, (page) => this.#showPage(page));
  readonly #title = el('output.title', { ariaLabel: 'Pack name', ariaLive: 'off' });
  /** The text as it was opened, which the lab compares with. Saving does not move it. */
  readonly #opened: string;
  /** Whether the pack itself brings enemies in. If not, it is no mistake that nothing spawns a type. */
  #hasCompany = false;

  constructor(
    host: SceneHost,
    private readonly file: ServedFile | undefined,
  ) {
    const { panel, dock, signal } = host;
    this.#draft = file?.draft ?? workbenchDraft();
    this.#opened = this.#draft.base;
    this.#fight = new Fight(host);
    this.#lab = new LabPanel(signal);
    this.#fight.onLoaded = () => this.#fight.running && this.#lab.compareWith(this.#fight.running);
    this.#editor = new PackEditor(
      {
        draft: this.#draft,
        revertsTo: 'opened',
        welcome: 'Starting…',
        check: file && ((text) => file.check(text)),
        heeds: ({ message }: Problem) => this.#hasCompany || !message.startsWith('nothing spawns'),
        run: (source) => this.#run(source),
        onChange: () => this.#showTitle(),
      },
      signal,
    );
    if (file) file.onReplaced = () => this.#editor.refresh();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (file) void file.save();
      else downloadPack(this.#draft.text);
    };
    addEventListener('keydown', onKey, { signal });
    panel.append(this.#toolbar(), this.#editor.element);
    const edit = el('button.action.edit', { onclick: () => host.showPanel(true) }, 'Edit the pack');
    const runLab = el('button.action.lit', { onclick: () => this.#runLab().catch(tell) }, 'Run the lab');
    dock.append(
      el('div.dock-bar', {}, this.#pages.element, edit, runLab),
      this.#fight.timeline.element,
      this.#lab.element,
    );
    this.#showPage('timeline');
    this.#editor.reveal();
    void this.#editor.apply();
  }

  frame(seconds: number): void {
    this.#fight.frame(seconds);
  }

  #toolbar(): HTMLElement {
    const { file } = this;
    const open = (picked: File): unknown =>
      openPicked(picked).catch((error) => complain(`${picked.name}: ${error.message}.`));
    return el(
      'div.toolbar',
      { role: 'toolbar', ariaLabel: 'Pack' },
      tool('gallery', 'Gallery', showGallery),
      this.#title,
      tool('open', 'Open', () => pickFile(open)),
      tool('download', 'Download', () => downloadPack(this.#draft.text)),
      tool('link', 'Copy link', () => this.#share().catch(tell)),
      file && el('button.action.lit', { onclick: () => file.save() }, 'Save'),
    );
  }

  async #run(source: string): Promise<string> {
    const { restarted, hasCompany } = await this.#fight.load(source);
    this.#hasCompany = hasCompany;
    return restarted ? 'Running. Edits apply as you type.' : 'Applied to the running fight.';
  }

  async #runLab(): Promise<void> {
    this.#showPage('lab');
    const [now, before] = [await this.#editor.check(this.#draft.text), await this.#editor.check(this.#opened)];
    if (now.source === undefined) throw new Error('The lab needs a pack with no errors');
    if (now.source !== this.#fight.running?.source) await this.#editor.apply();
    const { running } = this.#fight;
    if (!running) throw new Error('The lab needs a pack that runs');
    await this.#lab.run({ ...running, baseline: before.source });
  }

  /** The pack as one text. Whoever follows a link has none of the files that it includes, so those are merged in. */
  async #wholeText(): Promise<string> {
    const { text } = this.#draft;
    if (!this.file || !/^\W*include"?\s*:/m.test(text)) return text;
    const { source } = await this.file.check(text);
    if (source === undefined) throw new Error('A pack that includes files can be shared once it has no errors');
    return stringify(JSON.parse(source));
  }

  async #share(): Promise<void> {
    const { bar, running } = this.#fight;
    // With nothing to leave out, `company` is no choice, and would hide the spawns that the pack is given later.
    const { company, ...setup } = running?.setup ?? {};
    const chosen = Object.entries({ ...setup, ...(this.#hasCompany && { company }), against: bar.opponent }).map(
      ([name, value]) => [name, `${value}`],
    );
    const link = await linkTo(await this.#wholeText(), Object.fromEntries(chosen));
    const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
    const reach = isLocal ? ' On another machine, put its part from “#” on after the address of any playground.' : '';
    try {
      await navigator.clipboard.writeText(link);
      inform(`Copied a link that holds the whole pack.${reach}`);
    } catch {
      const field = el('input.link', { value: link, readOnly: true, ariaLabel: 'Link' });
      openSheet('Copy this link', el('p', {}, `It holds the whole pack.${reach}`), field);
      field.select();
    }
  }

  #showTitle(): void {
    const { file } = this;
    const name = file?.path.replace(/^.*[\\/]/, '') ?? nameOfPack(this.#draft.text);
    setText(this.#title, file && !file.isSaved ? `${name} (unsaved)` : name);
    this.#title.title = file?.path ?? '';
    document.title = `${this.#title.textContent} · Mobwright`;
  }

  #showPage(page: Page): void {
    this.#pages.show(page);
    this.#fight.timeline.element.hidden = page !== 'timeline';
    this.#lab.element.hidden = page !== 'lab';
  }
}
