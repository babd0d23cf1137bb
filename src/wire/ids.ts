/** Clients tell enemies from characters by the size of an id, so a served pack's enemies start here, not at 0. */
export const FIRST_SERVED_ENEMY_ID = 2_000_001;

/** An item id of digits leaves as a number, unless that would change it: `007` and `7` are two items. */
export function wireItemId(id: string): number | string {
  return /^(0|[1-9]\d*)$/.test(id) && Number.isSafeInteger(Number(id)) ? Number(id) : id;
}
