import { BLACK, DEEP, fill, line, mirrored, oval, PALE, plate, type Sprite, star, WHITE } from './sprite.js';

const eye = (x: number, size: number): Sprite => [
  fill(oval(x, 0, size), WHITE),
  fill(oval(x + size * 0.3, 0, size * 0.5), BLACK),
];

/** Seen from above, heading toward +x. */
export const MACHINES = {
  drone: [plate(mirrored(26, 0, 48, 14, 20, 32, -14, 32, -44, 42, -30, 14, -38, 0)), ...eye(2, 15)],
  tank: [
    plate(mirrored(44, 0, 44, 20, 24, 42, -28, 42, -44, 24, -44, 0)),
    fill(mirrored(-8, 0, -8, 30, -22, 30, -32, 18, -32, 0)),
    fill(mirrored(30, 0, 30, 16, 14, 22, 14, 0), WHITE),
  ],
  dart: [plate(mirrored(54, 0, -40, 38, -18, 0)), fill(mirrored(28, 0, -6, 11, 0, 0), WHITE)],
  pulsar: [plate(star(8, 50, 46, 34, 46)), line(oval(0, 0, 24), PALE, 5), ...eye(0, 13)],
  stinger: [plate(mirrored(56, 0, 56, 4, 10, 9, -2, 24, 14, 46, -24, 38, -42, 12, -30, 0)), ...eye(-12, 11)],
  turret: [plate(star(4, 52, 24)), plate(mirrored(54, 0, 54, 7, 0, 9, 0, 0)), plate(oval(0, 0, 22)), ...eye(0, 11)],
  shifter: [
    plate(mirrored(44, 0, 0, 24, -44, 0)),
    line('M26 34L0 50L-26 34M26 -34L0 -50L-26 -34', PALE, 7),
    ...eye(2, 11),
  ],
  brute: [
    plate(mirrored(24, 0, 30, 14, 56, 18, 40, 42, 10, 50, 0, 36, -26, 48, -28, 28, -50, 22, -42, 0)),
    fill(mirrored(-8, 0, -2, 22, -20, 16, -32, 0)),
    fill('M20 5L14 24L4 14ZM20 -5L14 -24L4 -14Z', WHITE),
  ],
  gunship: [
    plate(mirrored(36, 0, 16, 14, 6, 30, 48, 34, 48, 44, -26, 50, -16, 22, -48, 14, -36, 0)),
    line('M-8 38H24M-8 -38H24', WHITE, 4),
    ...eye(2, 12),
  ],
  sentinel: [
    { ...plate(star(6, 58, 30, 42, 30)), width: 3 },
    { path: star(6, 27, 31), fill: DEEP, stroke: PALE, width: 2 },
    fill('M0 -22Q24 0 0 22Q-24 0 0 -22Z', WHITE),
    fill(oval(2, 0, 4, 12), BLACK),
  ],
} satisfies Record<string, Sprite>;

/** Abstract shapes, all different, for packs that have more types than there are drawn sprites. */
export const FALLBACK_SPRITES: Sprite[] = [[52, 26], [50, 50, 30], [48]].flatMap((radii) =>
  [3, 4, 5, 6, 7, 9].map((points) => [plate(star(points, ...radii)), ...eye(0, 11)]),
);
