const SLOWEST = 200;
const FASTEST = 195;
const MS_PER_POINT = 50;

/** Seconds between swings at an attack speed (ASPD), which is capped at 195. */
export function intervalOfAspd(aspd: number): number {
  return ((SLOWEST - Math.min(aspd, FASTEST)) * MS_PER_POINT) / 1000;
}

/** The attack speed (ASPD) that swings once in `seconds`. */
export function aspdOfInterval(seconds: number): number {
  return SLOWEST - (seconds * 1000) / MS_PER_POINT;
}
