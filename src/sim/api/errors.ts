/** A call was given something that it cannot use. The world is as it was. */
export class ArgumentError extends Error {
  override name = 'ArgumentError';
}

/** The bytes cannot be restored. The world, if there was one, is as it was. */
export class SnapshotError extends ArgumentError {
  override name = 'SnapshotError';

  constructor(
    message: string,
    readonly reason: 'not-a-snapshot' | 'damaged' | 'newer-version' | 'other-pack',
  ) {
    super(message);
  }
}
