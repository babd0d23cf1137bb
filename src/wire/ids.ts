/**
 * Clients tell enemies from characters by the size of an id, so a served pack's enemy ids start here rather than at 0.
 */
export const FIRST_SERVED_ENEMY_ID = 2_000_001;

/** An item id made of digits is sent as a number, unless that would change it: `007` and `7` are different items. */
export function wireItemId(id: string): number | string {
  return /^(0|[1-9]\d*)$/.test(id) && Number.isSafeInteger(Number(id)) ? Number(id) : id;
}
