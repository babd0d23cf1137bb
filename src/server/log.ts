import { destination, pino } from 'pino';
import type { Logger } from './options.js';

const LONGEST_BACKLOG_BYTES = 4 * 1024 * 1024;

let logger: Logger | undefined;

/** JSON lines on standard error. If their reader falls behind, lines wait and then are dropped: no step waits. */
export function standardLog(): Logger {
  logger ??= pino({ base: undefined }, destination({ dest: 2, sync: false, maxLength: LONGEST_BACKLOG_BYTES }));
  return logger;
}
