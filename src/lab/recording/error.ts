/** A recording cannot be opened or played. */
export class RecordingError extends Error {
  override name = 'RecordingError';

  constructor(
    message: string,
    readonly reason: 'not-a-recording' | 'damaged' | 'newer-version' | 'needs-code',
  ) {
    super(message);
  }
}

export function damaged(how: string): RecordingError {
  return new RecordingError(`the recording is damaged: ${how}`, 'damaged');
}
