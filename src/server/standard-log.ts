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

/** JSON lines on standard error. If their reader falls behind, lines wait and then are dropped: no step waits. */
export function standardLog(): Logger {
  logger ??= openLog();
  return logger;
}
