/** Completion and hover help, both from the pack's schema. */
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { EditorState } from '@codemirror/state';
import type { EditorView, Tooltip } from '@codemirror/view';
import { el } from '../ui/dom.js';
import { listedValues, type Path, type Schema, shapesAt, shapesOf } from './schema.js';
import { idsIn, keyOf, pathOf, treeOf } from './syntax.js';

/** The section of a pack in which each kind of name is defined. */
const SECTIONS = new Map([
  ['enemy type', 'enemies'],
  ['item', 'items'],
  ['skill', 'skills'],
  ['status', 'statuses'],
  ['affix', 'affixes'],
  ['faction', 'factions'],
  ['lane', 'lanes'],
]);

/** A field's description, its default and its values. Words in backticks are code. */
function describe(name: string, shapes: readonly Schema[]): HTMLElement | undefined {
  const field = shapes.find(({ description }) => description);
  if (!field?.description) return undefined;
  const values = listedValues(shapes);
  const usual = JSON.stringify(field.default)?.replaceAll('"', '');
  const words = field.description.split('`').map((text, at) => (at % 2 ? el('code', {}, text) : text));
  return el(
    'div.help',
    {},
    el('b', {}, name),
    el('p', {}, ...words),
    values.length > 1 && el('small', {}, `Values: ${values.join(', ')}`),
    usual !== undefined && !['{}', '[]'].includes(usual) && el('small', {}, `Default: ${usual}`),
  );
}

/** The names that fit these shapes: those that the schema lists, and those that the pack defines. */
function namesFor(state: EditorState, shapes: readonly Schema[]): string[] {
  const defined = shapes.flatMap(({ $comment = '' }) => {
    const section = SECTIONS.get($comment);
    return section ? idsIn(state, section) : [];
  });
  return [...new Set([...defined, ...listedValues(shapes)])];
}

function keysAt(state: EditorState, path: Path, write: (key: string) => string): Completion[] {
  const shapes = shapesAt(path);
  const fields = shapes.flatMap(({ properties = {} }) => Object.entries(properties));
  const required = shapes.flatMap((shape) => shape.required ?? []);
  const named = shapes.flatMap(({ propertyNames }) => (propertyNames ? shapesOf(propertyNames) : []));
  return [
    ...[...new Map(fields)].map(([label, field]) => ({
      label,
      type: 'property',
      apply: write(label),
      boost: Number(required.includes(label)),
      info: () => describe(label, shapesOf(field)) ?? null,
    })),
    ...namesFor(state, named).map((label) => ({ label, type: 'enum', apply: write(label) })),
  ];
}

const valuesAt = (state: EditorState, path: Path): Completion[] =>
  namesFor(state, shapesAt(path)).map((label) => ({ label, type: 'enum', boost: 2 }));

/** What may stand in place of the word from `from` to `to`. */
function optionsFor(state: EditorState, from: number, to: number): Completion[] {
  const line = state.doc.lineAt(from);
  const startsLine = /^\s*(- +)*$/.test(state.sliceDoc(line.from, from));
  const hasColon = /^\s*:/.test(state.sliceDoc(to, line.to));
  // A half-typed line is no valid YAML, so a copy is parsed in which a stand-in completes it.
  const probe = state.update({ changes: { from, to, insert: startsLine && !hasColon ? 'x: ' : 'x' } }).state;
  const node = treeOf(probe, from + 1).resolveInner(from, 1);
  if (node.name !== 'Literal') return [];
  const path = pathOf(probe, node);
  if (node.parent?.name !== 'Key') {
    const inList = path.at(-1) === 0;
    return [...valuesAt(probe, path), ...(inList ? keysAt(probe, path, (key) => `${key}: `) : [])];
  }
  const holder = path.slice(0, -1);
  const siblings = node.parent.parent?.parent?.getChildren('Pair') ?? [];
  const written = new Set(siblings.map((pair) => keyOf(probe, pair)));
  const keys = keysAt(probe, holder, (key) => (hasColon ? key : `${key}: `)).filter(({ label }) => !written.has(label));
  // The first word of a list's entry may also be the whole entry, such as a skill's id.
  const mayBeValue = startsLine && !hasColon && holder.at(-1) === 0 && siblings.length === 1;
  return mayBeValue ? [...valuesAt(probe, holder), ...keys] : keys;
}

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = /[\w$-]{0,80}$/.exec(state.sliceDoc(Math.max(line.from, pos - 80), pos))?.[0] ?? '';
  if (!explicit && !/^[a-z_$]/i.test(typed)) return null;
  const from = pos - typed.length;
  const to = pos + (/^[\w-]*/.exec(state.sliceDoc(pos, line.to))?.[0].length ?? 0);
  const options = optionsFor(state, from, to);
  // Once a value is whole, Enter should start a new line.
  const whole = !explicit && options.some(({ label, apply }) => label === typed && apply === undefined);
  return whole ? null : { from, options };
}

export function hover({ state }: EditorView, pos: number, side: -1 | 1): Tooltip | null {
  const node = treeOf(state, pos).resolveInner(pos, side);
  if (!node.name.endsWith('Literal')) return null;
  const path = pathOf(state, node);
  const field = path.slice(0, path.findLastIndex((key) => key !== 0) + 1);
  const dom = describe(`${field.at(-1)}`, shapesAt(field));
  return dom ? { pos: node.from, end: node.to, above: true, create: () => ({ dom }) } : null;
}
