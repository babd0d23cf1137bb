/**
 * Thrown when a study cannot be completed. `code` is `options` if an option was invalid, and `run` if a bot or a
 * behaviour threw during a run.
 */
export class LabError extends Error {
  override readonly name = 'LabError';

  constructor(
    readonly code: 'options' | 'run',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
