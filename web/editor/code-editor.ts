import { acceptCompletion, autocompletion, startCompletion } from '@codemirror/autocomplete';
import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import type { Problem } from 'mobwright';
import { complete, hover } from './help.js';
import { skinWarnings } from './skin-warnings.js';
import { theme } from './theme.js';
import { wrapping } from './wrapping.js';

/**
 * Types over a selection in the browser's place, since Chromium would copy the old text's colours into inline styles,
 * which the page's content security policy forbids. A quote or a bracket is left to CodeMirror, which wraps the selection.
 */
function typeOver({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || !data || view.state.selection.main.empty || /^["'([{]$/.test(data)) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

/** CodeMirror, set up for packs. It is large, so import this module only when an editor is shown. */
export class CodeEditor {
  readonly #view: EditorView;

  constructor(holder: HTMLElement, text: string, onChange: (text: string) => void, signal: AbortSignal) {
    // In a shadow root CodeMirror needs no <style> element, which the page's content security policy forbids.
    const root = holder.attachShadow({ mode: 'open' });
    this.#view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        basicSetup,
        // macOS keeps Ctrl+Space for itself.
        keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, { key: 'Mod-.', run: startCompletion }]),
        yaml(),
        theme,
        autocompletion({ override: [complete], icons: false }),
        hoverTooltip(hover, { hideOnChange: true }),
        wrapping,
        EditorView.domEventHandlers({ beforeinput: typeOver }),
        EditorView.contentAttributes.of({ 'aria-label': 'Pack YAML' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
      ],
    });
    signal.addEventListener('abort', () => this.#view.destroy());
  }

  /** Replaces the whole text, as one step that can be undone, and shows where it first differs. */
  replace(text: string): void {
    const old = this.#view.state.doc.toString();
    if (text === old) return;
    let same = 0;
    while (text[same] === old[same]) same++;
    const { from } = this.#view.state.doc.lineAt(same);
    this.#view.dispatch({
      changes: { from, to: old.length, insert: text.slice(from) },
      selection: { anchor: from },
      annotations: isolateHistory.of('full'),
      scrollIntoView: true,
    });
  }

  skinWarnings(): Problem[] {
    return skinWarnings(this.#view.state);
  }

  /** Underlines the problems that lie in this text. */
  mark(errors: readonly Problem[], warnings: readonly Problem[]): void {
    const { state } = this.#view;
    const marks = (problems: readonly Problem[], severity: Diagnostic['severity']): Diagnostic[] =>
      problems
        .filter(({ line, file }) => line !== undefined && file === undefined)
        .map((problem) => {
          const from = this.#offsetOf(problem);
          const word = /^("[^"]*"|[^\s:,\]}]*)/.exec(state.sliceDoc(from, state.doc.lineAt(from).to))?.[0] ?? '';
          return { from, to: from + word.length, severity, message: problem.message };
        });
    this.#view.dispatch(setDiagnostics(state, [...marks(errors, 'error'), ...marks(warnings, 'warning')]));
  }

  goTo(problem: Problem): void {
    const anchor = this.#offsetOf(problem);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.#view.focus();
  }

  #offsetOf({ line = 1, column = 1 }: Problem): number {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  }
}
