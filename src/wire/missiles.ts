import { List } from './frame.js';

/**
 * The kinds of missile: shapes that an enemy sends out, which move or grow and then end. A kind's index is its code on
 * the wire, so add new kinds at the end. A client ignores any kind that it does not know.
 */
export const MISSILE_KINDS = ['shot', 'shockwave'] as const;
export type MissileKind = (typeof MISSILE_KINDS)[number];

/** Version 1 of the stream carries only the first two kinds. */
const KINDS_IN_VERSION_1 = 2;

/**
 * True if all missiles share one list, and each names its kind as it enters. Version 1 has a list for each kind
 * instead, starting at `List.missiles`.
 */
export function hasOneMissileList(version: number): boolean {
  return version > 1;
}

/** How many lists of bodies a client of that version keeps. */
export function listCount(version: number): number {
  return List.missiles + (hasOneMissileList(version) ? 1 : KINDS_IN_VERSION_1);
}

/** The list that holds missiles with that kind's code, or `undefined` if that version cannot carry them. */
export function missileListOf(version: number, kindCode: number): number | undefined {
  if (hasOneMissileList(version)) return List.missiles;
  return kindCode < KINDS_IN_VERSION_1 ? List.missiles + kindCode : undefined;
}
