import { Composer, type CST, isAlias, isMap, isScalar, Lexer, LineCounter, type ParsedNode, Parser } from 'yaml';
import { isMapping } from '../content/mapping.js';
import {
  type Finding,
  formatPath,
  type Locate,
  PackError,
  type Path,
  type Problem,
  show,
} from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { TOO_DEEP } from './errors.js';
import { withoutJsonComments } from './json-comments.js';
import { checkYamlSize } from './yaml-size.js';

/**
 * Aliases may expand to this many values, plus two for each character of the text. This stops a small file from filling
 * the memory.
 */
const MAX_ALIAS_EXPANSION = 1_000_000;
/** What the parser keeps on its stack besides open collections: the document and a scalar. */
const PARSER_OVERHEAD = 2;
/** One syntax error causes many more after it, so only the first few are useful. */
const MAX_SYNTAX_ERRORS = 10;

/**
 * Returns a hint if the line at `offset` has something that pasting from a web page brings in: a Markdown fence or a
 * no-break space.
 */
function hiddenCause(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? undefined : end);
  if (line.startsWith('```')) return '; remove the Markdown fence';
  return line.includes('\u00A0') ? '; this line has a no-break space, which is not a space in YAML' : '';
}

/** Matches a key's colon and then a colour without quotes, which YAML takes for a comment. */
const BARE_COLOUR = /: +(#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4}))(?= *(?:([,}\]])|#|$))/gim;

/** Where an entry's key and value start, as offsets into the text. */
type Place = readonly [key: number, value: number];

export interface YamlDocument {
  readonly value: unknown;
  readonly locate: Locate;
  /** Problems that do not stop the rest from being read: repeated keys and invalid merges. */
  readonly problems: readonly Problem[];
  /** What is valid YAML, but surely not what was meant. */
  readonly slips: readonly Problem[];
}

/**
 * Reads YAML or JSON into plain data, and remembers where each value came from.
 * The library's own conversion is not used: it forgets positions, takes quadratic time over keys and aliases, and
 * limits how often an anchor is used instead of how much it expands to.
 */
export function readYaml(written: string, file?: string): YamlDocument {
  // Editors count columns from after a byte order mark, and the parser does not end a line at a lone carriage return.
  const text = withoutJsonComments(written.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n'));
  checkYamlSize(text, file);
  const lines = new LineCounter();
  const position = (offset: number): ReturnType<Locate> => {
    const { line, col } = lines.linePos(offset);
    return { ...(file !== undefined && { file }), line, column: col };
  };
  const problemAt = (offset: number, message: string, path: Path = []): Problem => ({
    path: formatPath(path),
    message,
    ...position(offset),
  });

  function* tokens(): Generator<CST.Token> {
    const parser = new Parser(lines.addNewLine);
    lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      if (parser.stack.length > LIMITS.nesting + PARSER_OVERHEAD) {
        throw new PackError([problemAt(parser.offset, TOO_DEEP)]);
      }
    }
    yield* parser.end();
  }

  const documents = [...new Composer({ uniqueKeys: false }).compose(tokens(), true, text.length)];
  const errors = documents.flatMap((document) => [...document.errors, ...document.warnings]);
  const colours = new Map([...text.matchAll(BARE_COLOUR)].map((match) => [match.index, match]));
  const colourProblem = ({ 0: all, 1: colour, index }: RegExpExecArray, path?: Path): Problem =>
    problemAt(index + all.indexOf('#'), `a colour needs quotes, since # starts a comment: write "${colour}"`, path);
  if (errors.length > 0) {
    // Inside braces the comment swallows the rest of its line, and the parser stumbles only on a later one.
    const swallowing = [...colours.values()].filter((match) => match[2] && match.index < errors[0].pos[0]);
    if (swallowing.length > 0) throw new PackError(swallowing.map((match) => colourProblem(match)));
    const first = errors.sort((a, b) => a.pos[0] - b.pos[0]).slice(0, MAX_SYNTAX_ERRORS);
    throw new PackError(first.map(({ pos, message }) => problemAt(pos[0], message + hiddenCause(text, pos[0]))));
  }
  const [root, second] = documents
    .map((document) => document.contents)
    .filter((node) => node && !(isScalar(node) && node.value === null));
  if (!root) throw new PackError([problemAt(0, 'is empty: a pack needs format, name and enemies')]);
  if (second) throw new PackError([problemAt(second.range[0], 'a second document starts here; a file holds one pack')]);

  const problems: Problem[] = [];
  const slips: Problem[] = [];
  const places = new Map<unknown, Map<string | number, Place>>();
  /** An anchor has no size while its own value is still being read. */
  const anchors = new Map<string, { value?: unknown; size?: number }>();
  let expanded = 0;

  function convert(node: ParsedNode | null, path: Path): unknown {
    if (!node) return null;
    if (isAlias(node)) {
      const stop = (message: string) => new PackError([problemAt(node.range[0], message, path)]);
      const anchor = anchors.get(node.source);
      if (!anchor) throw stop(`no anchor &${node.source} comes before this alias`);
      if (anchor.size === undefined) throw stop(`is cyclic: *${node.source} lies inside its own anchor`);
      expanded += anchor.size;
      if (expanded > MAX_ALIAS_EXPANSION + 2 * text.length)
        throw stop('aliases expand to far more than the file holds');
      return anchor.value;
    }
    const anchor: { value?: unknown; size?: number } = {};
    if (node.anchor) anchors.set(node.anchor, anchor);
    const before = expanded++;
    if (isScalar(node)) {
      anchor.value = node.value;
      // Long text counts by its length, since whoever prints the pack pays for every copy.
      if (typeof node.value === 'string') expanded += node.value.length >> 5;
    } else {
      const own = new Map<string | number, Place>();
      anchor.value = isMap(node)
        ? convertPairs(node.items, path, own)
        : node.items.map((item, index) => {
            // `!!omap` and `!!pairs` hold bare pairs, which have no range.
            if (!item.range) throw new PackError([problemAt(node.range[0], `${node.tag} is not supported`, path)]);
            own.set(index, [item.range[0], item.range[0]]);
            return convert(item, [...path, index]);
          });
      places.set(anchor.value, own);
    }
    anchor.size = expanded - before;
    return anchor.value;
  }

  function convertPairs(
    pairs: readonly { key: ParsedNode; value: ParsedNode | null }[],
    path: Path,
    own: Map<string | number, Place>,
  ): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    const written = new Map<string, number>();
    for (const pair of pairs) {
      const at = pair.key.range[0];
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && pair.key.source === '<<') {
        // A mapping's own keys win over merged ones, and earlier merges over later.
        for (const base of [convert(pair.value, path)].flat()) {
          if (!isMapping(base)) problems.push(problemAt(at, `<< merges mappings, got ${show(base)}`, path));
          for (const [key, place] of (isMapping(base) && places.get(base)) || []) {
            if (own.has(key)) continue;
            entries.set(`${key}`, (base as Record<string, unknown>)[key]);
            own.set(key, place);
          }
        }
        continue;
      }
      const name = convert(pair.key, path);
      if (typeof name === 'object') {
        problems.push(problemAt(at, `expected a key, got ${show(name)}`, path));
        continue;
      }
      const key = `${name}`;
      const value = convert(pair.value, [...path, key]);
      const colour = value === null && colours.get(pair.key.range[1]);
      if (colour) slips.push(colourProblem(colour, [...path, key]));
      const first = written.get(key);
      if (first === undefined) {
        written.set(key, at);
        entries.set(key, value);
        // A mapping or list may start on a later line than its key, where the reader would not look for it.
        own.set(key, [at, pair.value && typeof value !== 'object' ? pair.value.range[0] : at]);
      } else {
        const message = `duplicate key ${show(key)}, first given on line ${position(first).line}`;
        problems.push(problemAt(at, message, [...path, key]));
      }
    }
    return Object.fromEntries(entries);
  }

  const value = convert(root, []);

  /** A missing field is placed at the nearest entry that should hold it. */
  const locate = ({ path, onKey }: Finding): ReturnType<Locate> => {
    let holder = value;
    let place: Place = [root.range[0], root.range[0]];
    for (const key of path) {
      const inner = places.get(holder)?.get(key);
      if (!inner) return position(place[0]);
      place = inner;
      holder = (holder as Record<string, unknown>)[key];
    }
    return position(place[onKey ? 0 : 1]);
  };
  return { value, locate, problems, slips };
}
