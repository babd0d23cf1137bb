import type { Problem } from 'mobwright';
import { type Draft, hasUnkeptDrafts } from '../keep/drafts.js';
import { action } from '../ui/controls.js';
import { type Child, el, setText } from '../ui/dom.js';
import { Background, Stopped } from '../worker/background.js';
import type { Verdict } from './check.js';
import type { CodeEditor } from './code-editor.js';

export interface PackEditorOptions {
  draft: Draft;
  /** Whether Revert goes back to the editor's own pack, or to whichever was last opened in it. */
  revertsTo: 'original' | 'opened';
  /** The status line until the first check. */
  welcome: string;
  /** More buttons for the footer. */
  buttons?: Child[];
  /** Checks a text in place of the page's own worker. */
  check?(text: string): Promise<Verdict>;
  /** Chooses the warnings that are worth showing. */
  heeds?(warning: Problem): boolean;
  /** Runs a valid pack, given its source as JSON. Returns the words for the status line. */
  run(source: string): string | Promise<string>;
  /** Called after any change of the text. */
  onChange?(): void;
}

const PAUSE_IN_TYPING_MS = 400;
const CHECK_PATIENCE_SECONDS = 30;
/** A check that has taken this long is not waited for once there is a newer text. */
const SLOW_CHECK_MS = 3000;
const NO_PROBLEMS: Verdict = { errors: [], warnings: [] };

/** An editor for a pack's YAML. Every edit is kept, a valid one is run, and any other shows its errors in place. */
export class PackEditor {
  readonly element: HTMLElement;
  readonly #holder = el('div.code');
  readonly #status = el('p.verdict', { role: 'status', ariaLabel: 'Pack status' });
  readonly #problems = el('div.problems', { role: 'alert', ariaLabel: 'Problems' });
  readonly #unkept = el('p.unkept', { role: 'alert' }, 'This browser will not keep your edits. Download the pack.');
  readonly #revert = action('Revert', () => this.#toggleRevert());
  readonly #runNow = action('Run it', () => void this.apply());
  readonly #checker: Background;
  #code: CodeEditor | undefined;
  #loading: Promise<void> | undefined;
  #verdict = NO_PROBLEMS;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly options: PackEditorOptions,
    private readonly signal: AbortSignal,
  ) {
    this.#checker = new Background(CHECK_PATIENCE_SECONDS, signal);
    const footer = el('footer', {}, this.#status, this.#runNow, ...(options.buttons ?? []), this.#revert);
    this.element = el('div.editor', {}, this.#holder, this.#problems, this.#unkept, footer);
    this.#runNow.hidden = true;
    setText(this.#status, options.welcome);
    this.#showDraft();
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  /** Loads the code editor. Call it when the element is first shown. */
  reveal(): void {
    this.#loading ??= import('./code-editor.js').then(({ CodeEditor }) => {
      if (this.signal.aborted) return;
      this.#code = new CodeEditor(this.#holder, this.options.draft.text, (text) => this.#typed(text), this.signal);
      this.#showProblems();
    });
  }

  /** Shows the draft, after something other than typing has changed it, and runs it. */
  refresh(): void {
    this.#showDraft();
    void this.apply();
  }

  /** Shows the draft, but leaves it to the user to run it. */
  offer(status: string): void {
    clearTimeout(this.#timer);
    this.#showDraft();
    this.#verdict = NO_PROBLEMS;
    this.#showProblems();
    this.#runNow.hidden = false;
    setText(this.#status, status);
  }

  check(text: string): Promise<Verdict> {
    return this.options.check?.(text) ?? this.#checker.call('check', text);
  }

  /** Checks the text, and runs it if it is valid. */
  async apply(): Promise<void> {
    const { draft, run } = this.options;
    const { text } = draft;
    const isStale = (): boolean => draft.text !== text || this.signal.aborted;
    clearTimeout(this.#timer);
    this.#runNow.hidden = true;
    if (this.#checker.busyMs > SLOW_CHECK_MS) this.#checker.stop();
    let [verdict, status] = [NO_PROBLEMS, ''];
    try {
      verdict = await this.check(text);
      if (verdict.source !== undefined && !isStale()) status = await run(verdict.source);
    } catch (error) {
      if (error instanceof Stopped) return;
      verdict = { errors: [{ path: '', message: (error as Error).message }], warnings: [] };
    }
    if (isStale()) return;
    this.#verdict = verdict;
    this.#showProblems();
    setText(this.#status, verdict.errors.length > 0 ? 'This text is kept, but not applied.' : status);
  }

  #typed(text: string): void {
    if (text === this.options.draft.text) return;
    this.options.draft.edit(text);
    this.#showState();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.apply(), PAUSE_IN_TYPING_MS);
  }

  #toggleRevert(): void {
    const { draft, revertsTo } = this.options;
    if (draft.canUndoRevert) draft.back();
    else draft.revert(revertsTo === 'original');
    this.refresh();
  }

  #showDraft(): void {
    this.#code?.replace(this.options.draft.text);
    this.#showState();
  }

  #showState(): void {
    const { draft, revertsTo, onChange } = this.options;
    setText(this.#revert, draft.canUndoRevert ? 'Undo revert' : 'Revert');
    const unedited = draft.text === (revertsTo === 'original' ? draft.original : draft.base);
    this.#revert.disabled = unedited && !draft.canUndoRevert;
    this.#unkept.hidden = !hasUnkeptDrafts();
    onChange?.();
  }

  #showProblems(): void {
    const { errors } = this.#verdict;
    const found = [...this.#verdict.warnings, ...((errors.length === 0 && this.#code?.skinWarnings()) || [])];
    const warnings = found.filter(this.options.heeds ?? (() => true));
    this.#code?.mark(errors, warnings);
    this.#problems.replaceChildren(
      ...errors.map((problem) => this.#describe(problem, 'button.error')),
      ...warnings.map((problem) => this.#describe(problem, 'button.warning')),
    );
  }

  #describe(problem: Problem, selector: `button.${string}`): HTMLElement {
    const { file, line, part, path, message } = problem;
    const where = [file, part, line !== undefined && `${file ? 'line' : 'Line'} ${line}`].filter(Boolean).join(', ');
    const onclick = (): void => {
      if (line !== undefined && file === undefined) this.#code?.goTo(problem);
    };
    return el(selector, { onclick }, where && el('b', {}, `${where} `), path ? `${path}: ${message}` : message);
  }
}
