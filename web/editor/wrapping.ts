import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

const MOST_COLUMNS = 24;

function hangingIndents({ state: { doc }, viewport }: EditorView): DecorationSet {
  const indents = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const columns = Math.min(MOST_COLUMNS, text.search(/[^ ]|$/) + 4);
    const style = `padding-left: calc(${columns}ch + 6px); text-indent: -${columns}ch`;
    indents.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(indents);
}

/** Wraps long lines, and indents the rest of each beyond its start, so that YAML's nesting can still be seen. */
export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
