import type { Explanation, PlayerId, World } from 'mobwright';

/** `held` is a skill that has cooled down, and waits for something else. `active` is a status. */
export type Mood = 'cooling' | 'held' | 'casting' | 'active';

/** A skill or a status, at one moment. */
export interface LaneNow {
  key: string;
  name: string;
  mood: Mood | undefined;
  /** What it is doing, or waiting for. */
  why: string;
  /** How long the mood will last, if that is known. */
  seconds: number | undefined;
}

export function lanesOf(_world: World, explanation: Explanation | undefined, _player: PlayerId): LaneNow[] {
  return Object.entries(explanation?.timers ?? {}).map(([name, seconds]) => ({
    key: `skill ${name}`,
    name,
    mood: seconds > 0 ? 'cooling' : 'held',
    why: seconds > 0 ? `${seconds.toFixed(1)} s` : 'ready',
    seconds,
  }));
}
