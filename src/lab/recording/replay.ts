import type { World } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import { CODE_KEYS, type GameCode, requireCode } from './code.js';
import { asRecording, type Recording, type RecordingSource } from './recording.js';
import { type Difference, Replayer } from './replayer.js';

/** What `replay` found. */
export interface ReplayResult {
  readonly recording: Recording;
  /** The first difference of any kind. `undefined` if the replay matches as far as the recording goes. */
  readonly difference: Difference | undefined;
  /** The first that shows in play, which may come after a `hidden` one, or never. */
  readonly visibleDifference: Difference | undefined;
  /** The world at `visibleDifference`, or else at the end. */
  readonly world: World;
}

/**
 * Plays a recording again, and finds the first tick that differs.
 * @throws RecordingError if it cannot be opened, or needs code that `code` lacks.
 */
export function replay(source: RecordingSource, code: GameCode = {}): ReplayResult {
  checkKeys(code, CODE_KEYS, 'replay: code');
  const recording = asRecording(source);
  requireCode(recording.needs, code);
  const replayer = new Replayer(recording, code);
  while (!replayer.ended && !replayer.visible) replayer.next();
  return {
    recording,
    difference: replayer.hidden ?? replayer.visible,
    visibleDifference: replayer.visible,
    world: replayer.world,
  };
}
