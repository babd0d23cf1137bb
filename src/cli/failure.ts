import { CommanderError } from 'commander';

const FAILED = 1;
const BAD_USAGE = 2;

/** Explains a user's mistake on standard error and returns the exit code. Anything else is a bug, and keeps its stack. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  // Errors are recognised by name, so that a command need not import the server or the lab just for an error class.
  if (!(error instanceof Error) || !['PackError', 'ServerError', 'LabError'].includes(error.name)) throw error;
  console.error(error.name === 'PackError' ? error.message : `error: ${error.message}`);
  return 'code' in error && error.code === 'options' ? BAD_USAGE : FAILED;
}
