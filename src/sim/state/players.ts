import { LIMITS } from '../pack/limits.js';
import type { Data, PlayerId } from '../pack/values.js';
import { NOBODY } from './rows.js';

/** What a player has beyond its row and its slot, with what a snapshot that lacks a field restores. */
export const PLAYER_FIELDS = {
  /** The game's name for it. */
  id: 0 as PlayerId,
  /** Unlike an enemy's, a player's row stays the same until it leaves. */
  row: 0,
  level: 1,
  speed: 0,
  damage: 0,
  defense: 0,
  attackRange: 0,
  attackInterval: 0,
  immunity: 0,
  regen: 0,
  dropRate: 1,
  /** The id of the enemy that it is attacking through `startAttack`. */
  attacking: NOBODY,
  swingAt: 0,
  /** When the attack times out, unless a swing lands. */
  attackUntil: 0,
  /** When it may next be told that it is out of range. */
  outOfRangeAt: 0,
  /** When regeneration resumes. */
  calmAt: 0,
  element: '',
  /** Both of these are replaced, never changed in place. */
  skills: [] as readonly string[],
  resist: {} as Readonly<Record<string, number>>,
  /** Where it stood as the last step began, and its recent velocity, for shots that aim ahead of it. */
  lastX: 0,
  lastY: 0,
  velocityX: 0,
  velocityY: 0,
};

export type PlayerState = typeof PLAYER_FIELDS & {
  /** The game's own. A `damageFormula` reads it, so it is saved and hashed. */
  data: Data | undefined;
};

/** The rules know the player in row 0 by this id, the one in row 1 by the next, and so on. All are below `NOBODY`. */
export const FIRST_PLAYER_ID = NOBODY - 2 * LIMITS.players;

const BLANK_PLAYER: PlayerState = { ...PLAYER_FIELDS, data: undefined };

/** Copies one whole template, since a spread that adds a key gives each player its own shape and slows every read. */
export function createPlayer(fields: Partial<PlayerState>): PlayerState {
  return { ...BLANK_PLAYER, ...fields };
}

/** Numbers first, then strings. */
export function comparePlayerIds(a: PlayerId, b: PlayerId): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}
