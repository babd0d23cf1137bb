/** A failure that whoever runs the server can put right, explained in full by its message. */
export class ServerError extends Error {
  override readonly name = 'ServerError';

  constructor(
    /** What is at fault: the options given, the address to listen on, or the database. */
    readonly code: 'options' | 'listen' | 'database',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  // A connection that fails at each of a name's addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  return error instanceof Error ? error.message : String(error);
}
