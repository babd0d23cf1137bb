import type { Pack, PackOptions } from '../content/define-pack.js';
import { expected, type Problem } from '../content/problems.js';
import { checkKeys } from '../sim/api/checks.js';
import { LIMITS } from '../sim/pack/limits.js';
import { buildParsedPack } from './build.js';
import { tooLarge } from './errors.js';
import { warningsOf } from './warnings/index.js';
import { readYaml } from './yaml-document.js';

/** The options of `parsePack`. */
export interface ParseOptions extends PackOptions {
  /** The name that problems give for the text. */
  readonly file?: string;
  /** Hears each warning of `mobwright check`: what is legal but surely a mistake, such as a spawn in a wall. */
  readonly onWarning?: (warning: Problem) => void;
}

/**
 * Reads a pack from YAML or JSON text.
 * @throws PackError with all of its problems, each with a line and column.
 */
export function parsePack(text: string, options: ParseOptions = {}): Pack {
  if (typeof text !== 'string') throw new TypeError(`parsePack: text: ${expected('a string', text)}`);
  const { file, onWarning, ...code } = checkKeys(
    options,
    ['file', 'onWarning', 'behaviors', 'effects'],
    'parsePack: options',
  );
  if (onWarning !== undefined && typeof onWarning !== 'function') {
    throw new TypeError(`parsePack: onWarning: ${expected('a function', onWarning)}`);
  }
  if (text.length > LIMITS.fileBytes) throw tooLarge(file);
  const { value, locate, problems, slips } = readYaml(text, file);
  const pack = buildParsedPack(value, code, locate, problems);
  if (onWarning)
    for (const warning of warningsOf({ pack, locate, written: value, slips }).flatMap(({ first }) => first))
      onWarning(warning);
  return pack;
}
