import {
  DEEP,
  eyes,
  FULL,
  fill,
  line,
  mirrored,
  outlined,
  oval,
  PALE,
  SHADE,
  type Sprite,
  star,
  WHITE,
} from './sprite.js';

/** The sprites of everything but enemies: players, weapons, pickups and scenery. */
export const PROPS = {
  ship: [
    { path: mirrored(54, 0, 6, 18, -20, 46, -40, 42, -24, 14, -32, 0), fill: [0.1, 0.9], stroke: FULL, width: 6 },
    fill(mirrored(26, 0, -2, 9, -12, 0), DEEP),
  ],
  blade: [fill('M8 -54C54 -22 54 22 8 54C28 20 28 -20 8 -54Z', PALE), line('M8 -54C54 -22 54 22 8 54', WHITE, 5)],
  gem: [fill('M0 -52L34 0L0 52L-34 0Z', SHADE), fill('M0 -52L34 0H-34Z'), fill('M0 -52L0 0H-34Z', PALE)],
  cross: [{ path: 'M-14 -44H14V-14H44V14H14V44H-14V14H-44V-14H-14Z', fill: FULL, stroke: WHITE, width: 7 }],
  magnet: [line('M-28 -30V8A28 28 0 0 0 28 8V-30', FULL, 22), line('M-28 -38V-30M28 -38V-30', WHITE, 22)],
  shard: [fill('M50 0L-30 26L-44 -20Z')],
  sparkle: [fill(star(4, 56, 12), PALE)],
  pointer: [fill(mirrored(44, 0, -30, 40, -12, 0))],
  wanderer: [
    outlined(oval(-11, 44, 9, 6) + oval(12, 44, 9, 6), DEEP),
    outlined('M-16 2C-24 16 -30 30 -28 40H26C28 28 22 14 16 2Z', SHADE),
    outlined('M-28 -12C-30 -34 -24 -44 -36 -54C0 -58 30 -44 29 -12C28 14 -28 14 -28 -12Z'),
    outlined(oval(5, -13, 19, 16), [0.1, 0.86]),
    ...eyes(8, -13, 8, 4.5),
    line('M-18 13Q0 21 18 13', PALE, 6),
  ],
  sword: [outlined('M-14 -7H42L56 0L42 7H-14Z', [0.1, 0.86]), line('M-16 -15V15M-16 0H-36', FULL, 8)],
  staff: [line('M-50 0H30', SHADE, 8), outlined(oval(40, 0, 15), [0.2, 0.8])],
  alarm: [outlined(`M-14 -52H14L8 16H-8Z${oval(0, 40, 12)}`)],
  door: [
    outlined('M-54 -44H54V44H-54Z'),
    line('M-52 -15H52M-52 15H52', SHADE),
    line('M-30 -42V42M30 -42V42', DEEP, 12),
  ],
  torch: [
    fill('M-12 12H12L5 56H-5Z', DEEP),
    fill('M0 -54C8 -30 26 -22 20 0C14 20 -14 20 -20 0C-24 -18 -6 -26 0 -54Z'),
    fill(oval(0, -2, 9, 14), WHITE),
  ],
  bones: [
    line('M-36 -20L36 20M-26 34L20 -36', FULL, 10),
    fill(oval(-38, -21, 10) + oval(38, 21, 10) + oval(-27, 36, 10) + oval(21, -38, 10)),
  ],
  tuft: [line('M-4 40Q-10 10 -32 -6M2 40Q4 0 -4 -30M8 40Q14 14 34 0', FULL, 9)],
  flower: [
    fill([0, 1, 2, 3, 4].map((at) => oval(Math.sin(at * 1.257) * 27, Math.cos(at * 1.257) * -27, 19)).join('')),
    fill(oval(0, 0, 13), WHITE),
  ],
  rock: [fill('M-46 30L-34 -10L-6 -28L30 -16L48 30Z', SHADE), fill('M-34 -10L-6 -28L30 -16L14 6L-18 8Z')],
  pine: [
    fill('M-5 36H5V56H-5Z', DEEP),
    fill('M0 -58L20 -24H11L32 8H20L44 42Q0 52 -44 42L-20 8H-32L-11 -24H-20Z', SHADE),
    fill('M0 -58L-20 -24L2 -27ZM-10 -20L-32 8L2 3L1 -22ZM-19 13L-44 42Q-20 48 3 44L2 9Z'),
  ],
  bush: [
    fill(oval(-26, 18, 28, 24) + oval(26, 18, 28, 24) + oval(0, 0, 34, 34), SHADE),
    fill(oval(-30, 10, 18, 14) + oval(-5, -10, 24, 21) + oval(26, 8, 14, 11)),
  ],
} satisfies Record<string, Sprite>;
