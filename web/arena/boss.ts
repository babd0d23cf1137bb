import { type EnemyColumns, EnemyFlag } from 'mobwright';

/** The index in `columns` of a living boss, or -1 if there is none. */
export function findBoss({ count, flags }: EnemyColumns): number {
  return flags.subarray(0, count).findIndex((bits) => (bits & EnemyFlag.boss) !== 0);
}
