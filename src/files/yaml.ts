import type { Pack, PackOptions } from '../content/define-pack.js';
import { expected } from '../content/problems.js';
import { checkKeys } from '../sim/api/checks.js';
import { LIMITS } from '../sim/pack/limits.js';
import { buildParsedPack } from './build.js';
import { tooLarge } from './errors.js';
import { readYaml } from './yaml-document.js';

/** The options of `parsePack`. */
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
  const { file, behaviors } = checkKeys(options, ['file', 'behaviors'], 'parsePack: options');
  if (text.length > LIMITS.fileBytes) throw tooLarge(file);
  const { value, locate, problems } = readYaml(text, file);
  return buildParsedPack(value, { behaviors }, locate, problems);
}
