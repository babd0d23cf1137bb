export type { CodeName, GameCode, NeededCode } from './code.js';
export { RecordingError } from './error.js';
export { Playback, type PlaybackOptions } from './playback.js';
export { type Recorder, type RecordOptions, record } from './recorder.js';
export { openRecording, type Recording, type RecordingSource } from './recording.js';
export { type ReplayResult, replay } from './replay.js';
export type { Difference } from './replayer.js';
