import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { isMapping } from '../../content/mapping.js';
import { expected, type Path } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { Entry } from '../entry.js';
import { errorAt, fileError, TOO_DEEP, tooManyObjects } from '../errors.js';
import type { InputFile } from '../input.js';
import { withoutJsonComments } from '../json-comments.js';
import { positionsIn } from './positions.js';

/** The keys under which Tiled and LDtk list a layer's objects. */
const OBJECT_LISTS = new Set(['objects', 'entityInstances']);

/** Where each value directly inside the object or list at `start` begins. */
function valuesWithin(text: string, start: number): Map<string | number, number> {
  const offsets = new Map<string | number, number>();
  if (text[start] !== '{' && text[start] !== '[') return offsets;
  const scanner = createScanner(text, true);
  scanner.setPosition(start + 1);
  let key = '';
  let previous = text[start];
  for (let depth = 1; depth > 0; ) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const first = text[offset];
    if (first === '}' || first === ']') depth--;
    else if (depth === 1 && first !== ',' && first !== ':') {
      if (text[start] === '[') offsets.set(offsets.size, offset);
      else if (previous === ':') offsets.set(key, offset);
      else key = scanner.getTokenValue();
    }
    if (first === '{' || first === '[') depth++;
    previous = first;
  }
  return offsets;
}

/** Reads an editor's JSON. Positions are worked out only on demand, since a map may hold millions of values. */
export function readJson(file: InputFile): Entry {
  const text = withoutJsonComments(file.text());
  const position = positionsIn(file);
  const errorAtOffset = (offset: number, message: string) => errorAt(position(offset), message);

  // A streaming pass comes first, since `JSON.parse` has no limits and does not always say where it stopped.
  /** For each open object or list, whether it is a layer's list of objects. */
  const stack: boolean[] = [];
  let key = '';
  let objects = 0;
  const open = (offset: number): void => {
    if (stack.at(-1)) objects++;
    if (stack.push(OBJECT_LISTS.has(key)) > LIMITS.nesting) throw errorAtOffset(offset, TOO_DEEP);
    key = '';
  };
  const close = (): void => void stack.pop();
  const onObjectProperty = (name: string): void => {
    key = name;
  };
  const onSeparator = (separator: string): void => {
    if (separator === ',') key = '';
  };
  const onError = (code: number, offset: number): never => {
    const mistake = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
    throw errorAtOffset(
      offset,
      `is not valid JSON: ${mistake.toLowerCase()}; mend this line, or save it again from its editor`,
    );
  };
  const visitor = { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close };
  visit(text, { ...visitor, onObjectProperty, onSeparator, onError }, { disallowComments: true });
  if (objects > LIMITS.enemies) throw fileError(file.name, tooManyObjects(objects));

  const start = text.search(/\S/);
  const value: unknown = JSON.parse(text);
  if (!isMapping(value)) throw errorAtOffset(start, expected('a mapping', value));

  const known = new Map<number, Map<string | number, number>>();
  return new Entry(value, (path: Path) => {
    let offset = start;
    for (const key of path) {
      if (!known.has(offset)) known.set(offset, valuesWithin(text, offset));
      const inner = known.get(offset)?.get(key);
      if (inner === undefined) break;
      offset = inner;
    }
    return position(offset);
  });
}
