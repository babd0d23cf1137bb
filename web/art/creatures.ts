import { DEEP, eyes, fill, line, outlined, oval, PALE, SHADE, type Sprite, type Tint, WHITE } from './sprite.js';

const CREAM: Tint = [0.2, 0.78];

/** Seen from the side, facing +x, with their feet at y = 44. */
export const CREATURES = {
  slime: [
    outlined('M-44 28C-46 0 -20 -16 -4 -34C2 -20 46 -8 44 28C42 50 -42 50 -44 28Z'),
    fill('M-40 30C-20 40 22 40 40 30C34 46 -34 46 -40 30Z', SHADE),
    fill(oval(-20, 2, 6, 8), PALE),
    ...eyes(10, 12, 13, 7),
    line('M5 25Q10 30 15 25', DEEP, 3),
  ],
  hopper: [
    outlined(oval(-34, 24, 10), CREAM),
    outlined('M-12 -6C-34 -40 -18 -62 -8 -52C2 -40 2 -22 2 -8ZM8 -8C6 -40 24 -62 30 -48C34 -34 26 -18 20 -4Z'),
    line('M-7 -16L-13 -42M16 -16L23 -42', CREAM, 5),
    outlined(oval(2, 16, 33, 28)),
    outlined(oval(-12, 41, 12, 5) + oval(20, 41, 11, 5), CREAM),
    ...eyes(12, 10, 12, 6),
    fill(oval(13, 21, 4, 3), DEEP),
  ],
  beetle: [
    line('M-28 26L-38 43M-8 28L-12 44M12 28L18 44M38 2Q42 -18 54 -20', DEEP, 6),
    outlined(oval(32, 16, 20, 17), PALE),
    outlined('M-48 30C-54 -30 28 -34 24 30Z'),
    line('M-24 -12Q-32 8 -28 28M0 -12Q4 8 0 28', SHADE, 5),
    fill(oval(-14, -4, 5, 6), PALE),
    ...eyes(38, 14, 7, 5),
  ],
  mushroom: [
    outlined('M-18 -2C-30 50 -14 45 0 45C14 45 30 50 18 -2Z', CREAM),
    outlined('M-50 -2C-50 -60 50 -60 50 -2C30 10 -30 10 -50 -2Z'),
    fill(oval(-24, -18, 9, 8) + oval(6, -31, 8, 6) + oval(28, -12, 7), WHITE),
    ...eyes(4, 22, 9, 5),
  ],
  bee: [
    outlined(oval(-14, -30, 13, 22) + oval(10, -32, 11, 18), [0.08, 0.88]),
    outlined('M-34 0L-56 10L-34 18Z', DEEP),
    outlined(oval(2, 6, 40, 27)),
    line('M-20 -13Q-27 6 -20 25M-2 -17Q-9 6 -2 29', DEEP, 9),
    ...eyes(23, 5, 8, 5),
    line('M10 -6L20 -2M36 -6L27 -2', DEEP, 3),
  ],
  sprout: [
    outlined('M0 -8C-10 -44 -36 -42 -44 -32C-34 -14 -14 -16 0 -8C2 -46 26 -56 40 -48C38 -24 14 -22 0 -8Z', PALE),
    outlined(
      'M-34 42C-52 34 -44 16 -34 14C-38 -4 -18 -10 -12 -6C-4 -16 12 -14 16 -6C32 -8 38 4 34 14C48 20 48 38 32 42Z',
    ),
    ...eyes(5, 18, 12, 6),
  ],
} satisfies Record<string, Sprite>;
