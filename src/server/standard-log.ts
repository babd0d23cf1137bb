import { destination, pino } from 'pino';
import type { Logger } from './logger.js';

const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;

let logger: Logger | undefined;

function openLog(): Logger {
  const stream = destination({ dest: 2, sync: false, maxLength: MAX_BACKLOG_BYTES });
  const log = pino({ base: undefined }, stream);
  // After the SIGHUP of a terminal that has closed, every write fails. The server must still drain, and then exit.
  stream.on('error', () => {
    log.level = 'silent';
    stream.destroy();
  });
  return log;
}

/**
 * Returns a logger that writes JSON lines to standard error. If the reader falls behind, lines are buffered and then
 * dropped, so logging never blocks a step.
 */
export function standardLog(): Logger {
  logger ??= openLog();
  return logger;
}
