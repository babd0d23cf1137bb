/** Reads a pack's structure from the editor's syntax tree, which exists even while the text has mistakes in it. */
import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { Path } from './schema.js';

type Tree = ReturnType<typeof syntaxTree>;
export type SyntaxNode = Tree['topNode'];

const PARSING_MS = 200;

/** The tree as far as `upTo` or, if parsing so far takes too long, as much of it as there is. */
export const treeOf = (state: EditorState, upTo = state.doc.length): Tree =>
  ensureSyntaxTree(state, upTo, PARSING_MS) ?? syntaxTree(state);

export const textOf = (state: EditorState, { from, to }: SyntaxNode): string =>
  state.sliceDoc(from, to).replace(/^(["'])(.*)\1$/, '$2');

export function keyOf(state: EditorState, pair: SyntaxNode): string {
  const key = pair.getChild('Key');
  return key ? textOf(state, key) : '';
}

/** The path of the value that holds `node`. For a key, that is the path of the key's own value. */
export function pathOf(state: EditorState, node: SyntaxNode): Path {
  const path: Path[number][] = [];
  for (let at: SyntaxNode | null = node; at; at = at.parent) {
    if (at.name === 'Pair') path.unshift(keyOf(state, at));
    if (at.name === 'Item') path.unshift(0);
  }
  return path;
}

const pairsIn = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
  (node?.getChild('BlockMapping') ?? node?.getChild('FlowMapping'))?.getChildren('Pair') ?? [];

/** The keys of a section at the top of the pack, such as the ids under `enemies`. */
export function idsIn(state: EditorState, section: string): string[] {
  const sections = pairsIn(treeOf(state).topNode.getChild('Document'));
  return pairsIn(sections.find((pair) => keyOf(state, pair) === section)).map((pair) => keyOf(state, pair));
}
