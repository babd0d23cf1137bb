import type { EditorState } from '@codemirror/state';
import type { Problem } from 'mobwright';
import { readColor } from '../art/color.js';
import { figuresFor } from './figures.js';
import type { Path } from './schema.js';
import { keyOf, pathOf, textOf, treeOf } from './syntax.js';

const MOST_LISTED = 20;
const LONGEST_QUOTE = 100;

function faultOf(path: Path, value: string, isText: boolean): string | undefined {
  if (path.at(-2) !== 'data') return undefined;
  if (path.at(-1) === 'figure') {
    const figures = figuresFor(path.slice(0, -1));
    if (figures.length === 0 || figures.includes(value)) return undefined;
    return `this page has no figure "${value}", and draws another; it has ${figures.join(', ')}`;
  }
  if (readColor(isText ? value : Number(value)) !== undefined) return undefined;
  return `"${value}" is no colour, so this page picks one; write a CSS colour, such as "#ff5c7c" or teal`;
}

/** Finds a `data.color` or `data.figure` that the page cannot draw. The engine cannot know: `data` is the game's own. */
export function skinWarnings(state: EditorState): Problem[] {
  const warnings: Problem[] = [];
  treeOf(state).iterate({
    enter({ name, node }) {
      const value = name === 'Pair' && warnings.length < MOST_LISTED ? node.lastChild : null;
      if (!value?.name.endsWith('Literal') || !/^(color|figure)$/.test(keyOf(state, node))) return;
      const path = pathOf(state, node);
      const message = faultOf(
        path,
        textOf(state, value).slice(0, LONGEST_QUOTE),
        /^(Quoted)?Literal$/.test(value.name),
      );
      if (!message) return;
      const { number, from } = state.doc.lineAt(value.from);
      warnings.push({
        path: path.filter((key) => key !== 0).join('.'),
        message,
        line: number,
        column: value.from - from + 1,
      });
    },
  });
  return warnings;
}
