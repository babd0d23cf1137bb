/** An error that the server's operator can fix. Its message gives the whole cause. */
export class ServerError extends Error {
  override readonly name = 'ServerError';

  constructor(
    /** What is at fault: the options given, the address to listen on, the database, or a request of `mobwright admin`. */
    readonly code: 'options' | 'listen' | 'database' | 'admin',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  // When every address of a host name fails, Node throws an AggregateError with an empty message.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  return error instanceof Error ? error.message : String(error);
}
