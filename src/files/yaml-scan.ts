/**
 * Finds the lists and mappings of YAML or JSON text without building them, many times faster than the parser and in
 * constant memory. It checks no syntax, and passes over what it does not know (`? key`), so it may count too few.
 */

export interface Collection {
  readonly isList: boolean;
  /** The column of its entries, or `IN_BRACKETS`. */
  readonly indent: number;
  /** Its offset in the text. */
  readonly start: number;
  /** The number of entries seen so far. */
  entries: number;
  /** In a mapping, the key of the latest entry. */
  key: string;
}

/** In each call, `open` is the stack of collections that enclose the current position, outermost first. */
export interface YamlVisitor {
  /** The last of `open` has begun. */
  opened(open: readonly Collection[]): void;
  /** The last of `open` is complete. */
  closed(open: readonly Collection[]): void;
  /** A scalar or an alias that is no key, as written. Outside brackets, only its first line. */
  scalar?(open: readonly Collection[], written: string): void;
}

const IN_BRACKETS = -1;

const isGap = (character: string | undefined): boolean =>
  character === ' ' || character === '\n' || character === '\t' || character === '\r' || character === undefined;
const isPunctuation = (character: string): boolean =>
  character === ',' || character === '}' || character === ']' || character === '{' || character === '[';

function quotedEnd(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    const escapes = quote === '"' ? text[at] === '\\' : text[at] === quote && text[at + 1] === quote;
    if (escapes) at++;
    else if (text[at] === quote) return at + 1;
  }
  return text.length;
}

function plainEnd(text: string, start: number, inBrackets: boolean): number {
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inBrackets ? isPunctuation(character) : character === '\n') return at;
    if (character === '#' && isGap(text[at - 1])) return at;
    if (character === ':' && (isGap(text[at + 1]) || (inBrackets && isPunctuation(text[at + 1])))) return at;
  }
  return text.length;
}

export function scanYaml(text: string, visitor: YamlVisitor): void {
  const open: Collection[] = [];
  let lineStart = 0;
  /** True after an opening bracket or a comma, where the next token starts an entry. */
  let entryIsDue = false;
  /** True after a scalar outside brackets. Any lines that are indented further continue that scalar. */
  let inScalar = false;
  /** Where the latest anchor or tag began, if nothing has followed it. */
  let prefix = -1;

  function begin(isList: boolean, indent: number, start: number): Collection {
    const collection = { isList, indent, start, entries: 0, key: '' };
    open.push(collection);
    visitor.opened(open);
    return collection;
  }

  function end(): void {
    visitor.closed(open);
    open.pop();
  }

  /** A list may have the indent of the mapping that holds it. */
  function indentedEntry(isList: boolean, start: number): Collection {
    const indent = start - lineStart;
    let last = open.at(-1);
    for (; last && (last.indent > indent || (last.indent === indent && last.isList && !isList)); last = open.at(-1)) {
      end();
    }
    const holder = last?.indent === indent && last.isList === isList ? last : begin(isList, indent, start);
    holder.entries++;
    return holder;
  }

  /** Reads a key or a value, and gives the offset after it. */
  function scalar(start: number, inBrackets: boolean): number {
    const isQuoted = text[start] === '"' || text[start] === "'";
    const stop = isQuoted ? quotedEnd(text, start) : plainEnd(text, start, inBrackets);
    const written = isQuoted ? text.slice(start + 1, stop - 1) : text.slice(start, stop).trimEnd();
    let next = stop;
    while (text[next] === ' ') next++;
    if (text[next] === ':') {
      const holder = inBrackets ? open[open.length - 1] : indentedEntry(false, prefix >= lineStart ? prefix : start);
      holder.key = written;
      return next + 1;
    }
    inScalar = !inBrackets && open.length > 0;
    visitor.scalar?.(open, written);
    return next;
  }

  for (let at = 0; at < text.length; ) {
    const character = text[at];
    if (isGap(character)) {
      at++;
      if (character === '\n') lineStart = at;
      continue;
    }
    const last = open[open.length - 1];
    const inBrackets = last?.indent === IN_BRACKETS;
    if (character === '#' || (inScalar && at - lineStart > last.indent)) {
      at = text.indexOf('\n', at);
      if (at < 0) break;
      continue;
    }
    inScalar = false;
    const closes = inBrackets && (character === ']' || character === '}');
    if (entryIsDue && !closes) last.entries++;
    const opens = character === '[' || character === '{';
    entryIsDue = opens || (inBrackets && character === ',');
    if (character === '&' || character === '!') {
      if (prefix < lineStart) prefix = at;
      while (!isGap(text[at]) && !isPunctuation(text[at])) at++;
      continue;
    }
    if (opens) begin(character === '[', IN_BRACKETS, at++);
    else if (inBrackets && isPunctuation(character)) {
      if (closes) end();
      at++;
    } else if (!inBrackets && character === '-' && isGap(text[at + 1])) indentedEntry(true, at++);
    else if (at === lineStart && text.startsWith('---', at) && isGap(text[at + 3])) at += 3;
    else at = scalar(at, inBrackets);
    prefix = -1;
  }
  while (open.length > 0) end();
}
