import type { Data, PlayerId } from '../pack/values.js';

/** The saved state of a player, and what a snapshot that lacks a field restores. */
export const PLAYER_FIELDS = {
  id: 0 as PlayerId,
  x: 0,
  y: 0,
  z: 0,
  /** 0 while dead. */
  hp: 0,
  maxHp: 0,
  level: 1,
  radius: 0,
  speed: 0,
  damage: 0,
  defense: 0,
  attackRange: 0,
  attackInterval: 0,
  immunity: 0,
  regen: 0,
  dropRate: 1,
  invulnerable: false,
  targetable: true,
  /** The id of the enemy that it has engaged, or -1. */
  attacking: -1,
  swingAt: 0,
  /** When the attack times out, unless a swing lands. */
  attackUntil: 0,
  /** When it may next be told that it is out of range. */
  outOfRangeAt: 0,
  immuneUntil: 0,
  /** When regeneration resumes. */
  calmAt: 0,
};

export type PlayerState = typeof PLAYER_FIELDS & {
  /** The game's own. A `damageFormula` reads it, so it is saved and hashed. */
  data: Data | undefined;
  /** Its place in the world's list of players, which is in id order. Derived. */
  index: number;
};

const BLANK_PLAYER: PlayerState = { ...PLAYER_FIELDS, data: undefined, index: 0 };

/** Copies one whole template: a spread that adds a key gives each player a shape of its own, and slows every read. */
export function createPlayer(fields: Partial<PlayerState>): PlayerState {
  return { ...BLANK_PLAYER, ...fields };
}

/** True if enemies, waves and the leash take notice of this player. */
export function inPlay(player: PlayerState): boolean {
  return player.hp > 0 && player.targetable;
}

/** Numbers first, then strings. */
export function comparePlayerIds(a: PlayerId, b: PlayerId): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}
