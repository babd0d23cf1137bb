import { PackError } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';

const MEBIBYTE = 1024 * 1024;

/** The error for a file or text beyond the size limit. */
export function tooLarge(file?: string, state?: 'unpacked'): PackError {
  const message = `is too large${state ? ` once ${state}` : ''}; the limit is ${LIMITS.fileBytes / MEBIBYTE} MiB`;
  return new PackError([{ path: '', message, ...(file !== undefined && { file }) }]);
}
