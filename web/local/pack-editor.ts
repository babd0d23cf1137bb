import { type Pack, PackError, type Problem } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { el, setText } from '../ui/dom.js';

const PAUSE_IN_TYPING_MS = 600;
/** Matches a comment, a key, or a number with its unit. After a `split`, the matches are at the odd indices. */
const TOKEN = /((?<=^|\s)#.*|\b\w+(?=:(?:\s|$))|(?<![\w#])-?\d[\d.]*(?:ms|[smh%])?)/;

function highlight(line: string): (Node | string)[] {
  return line.split(TOKEN).map((text, at) => {
    if (at % 2 === 0) return text;
    return el(`span.${text.startsWith('#') ? 'remark' : /^[-\d]/.test(text) ? 'amount' : 'name'}`, {}, text);
  });
}

/** An editor for a pack's YAML. A valid edit is passed to `onPack`, and an invalid one shows its errors by line. */
export class PackEditor {
  readonly element: HTMLElement;
  readonly #input = el('textarea', { ariaLabel: 'Pack YAML', spellcheck: false, wrap: 'off', autocapitalize: 'off' });
  /** A syntax-highlighted copy of the text, which lies behind the transparent input. */
  readonly #lines = el('div.lines', { ariaHidden: 'true' });
  readonly #status = el('p.verdict', { role: 'status' }, 'Edit anything: the scene restarts with it.');
  readonly #problems = el('div.problems', { role: 'alert' });
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    original: string,
    private readonly onPack: (pack: Pack) => void,
    signal: AbortSignal,
  ) {
    const revert = (): void => {
      this.#input.value = original;
      this.#edited();
    };
    this.#input.value = original;
    this.#input.oninput = () => this.#edited();
    this.#paint();
    this.element = el(
      'div.editor',
      {},
      el('div.code', {}, el('div.sheet', {}, this.#lines, this.#input)),
      this.#problems,
      el('footer', {}, this.#status, el('button.action', { onclick: revert }, 'Revert')),
    );
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  #edited(): void {
    this.#paint();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#apply(), PAUSE_IN_TYPING_MS);
  }

  #paint(): void {
    const lines = document.createDocumentFragment();
    for (const line of this.#input.value.split('\n')) lines.append(el('div', {}, ...highlight(line)));
    this.#lines.replaceChildren(lines);
  }

  #apply(): void {
    let problems: readonly Problem[] = [];
    try {
      this.onPack(parsePack(this.#input.value));
    } catch (error) {
      problems = error instanceof PackError ? error.problems : [{ path: '', message: (error as Error).message }];
    }
    setText(this.#status, problems.length > 0 ? 'The last good pack runs on.' : 'Restarted with your pack.');
    this.#problems.replaceChildren(...problems.map((problem) => this.#describe(problem)));
  }

  #describe({ line, column = 1, path, message }: Problem): HTMLElement {
    const row = line === undefined ? undefined : this.#lines.children[line - 1];
    row?.classList.add('wrong');
    const onclick = (): void => {
      const before = this.#input.value.split('\n', (line ?? 1) - 1);
      const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
      this.#input.setSelectionRange(offset, offset);
      this.#input.focus({ preventScroll: true });
      row?.scrollIntoView({ block: 'center' });
    };
    const where = line !== undefined && el('b', {}, `Line ${line} `);
    return el('button', { onclick }, where, path ? `${path}: ${message}` : message);
  }
}
