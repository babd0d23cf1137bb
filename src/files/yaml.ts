import { buildPack, type Pack, type PackOptions } from '../content/define-pack.js';
import { expected, PackError } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { tooLarge } from './size-limit.js';
import { readYaml } from './yaml-document.js';

export interface ParseOptions extends PackOptions {
  /** The name that problems give for the text. */
  readonly file?: string;
}

/**
 * Reads a pack from YAML or JSON text.
 * @throws PackError with all of its problems, each with a line and column.
 */
export function parsePack(text: string, options: ParseOptions = {}): Pack {
  if (typeof text !== 'string') throw new TypeError(`parsePack: text: ${expected('a string', text)}`);
  if (text.length > LIMITS.fileBytes) throw tooLarge(options.file);
  // Editors count columns from after a byte order mark, and the parser does not end a line at a lone carriage return.
  const { value, locate, problems } = readYaml(text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n'), options.file);
  let all = problems;
  try {
    const pack = buildPack(value, options, locate);
    if (problems.length === 0) return pack;
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    all = [...problems, ...error.problems];
  }
  throw new PackError([...all].sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)));
}
