/** A study that cannot be done. `options`: it was asked for wrongly. `run`: a bot or a behaviour failed in play. */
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
