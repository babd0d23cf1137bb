import type { EditorState } from '@codemirror/state';
import type { Problem } from 'mobwright';
import { readColor } from '../art/color.js';
import { FIGURES } from '../art/skins.js';
import { keyOf, pathOf, textOf, treeOf } from './syntax.js';

const MOST_LISTED = 20;

function faultOf(key: string, value: string, isText: boolean): string | undefined {
  if (key === 'figure' && !FIGURES.includes(value)) {
    return `this page has no figure "${value}", and draws another; it has ${FIGURES.join(', ')}`;
  }
  if (key !== 'color' || readColor(isText ? value : Number(value)) !== undefined) return undefined;
  return `"${value}" is no colour, so this page picks one; write a CSS colour, such as "#ff5c7c" or teal`;
}

/** Finds a `data.color` or `data.figure` that the page cannot draw. The engine cannot know: `data` is the game's own. */
export function skinWarnings(state: EditorState): Problem[] {
  const warnings: Problem[] = [];
  treeOf(state).iterate({
    enter({ name, node }) {
      const value = name === 'Pair' && warnings.length < MOST_LISTED ? node.lastChild : null;
      if (!value?.name.endsWith('Literal')) return;
      const message = faultOf(keyOf(state, node), textOf(state, value), /^(Quoted)?Literal$/.test(value.name));
      const path = message ? pathOf(state, node) : [];
      if (!message || path.at(-2) !== 'data') return;
      const { number, from } = state.doc.lineAt(value.from);
      warnings.push({ path: path.join('.'), message, line: number, column: value.from - from + 1 });
    },
  });
  return warnings;
}
