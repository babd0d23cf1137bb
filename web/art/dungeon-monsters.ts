import {
  BLACK,
  DEEP,
  eyes,
  FULL,
  fill,
  line,
  outlined,
  oval,
  PALE,
  SHADE,
  type Sprite,
  type Tint,
  WHITE,
} from './sprite.js';

const BONE: Tint = [0.25, 0.72];
const FEET = outlined(oval(-11, 43, 9, 5) + oval(12, 43, 9, 5), DEEP);
const ROBE = outlined('M-15 -4C-24 12 -30 30 -30 44H30C30 30 24 12 15 -4Z', SHADE);
const stare = (y: number): Sprite => [
  fill(oval(5, y, 16, 13), BLACK),
  fill(oval(-1, y, 3.5) + oval(12, y, 3.5), WHITE),
];
const skull = (y: number): Sprite => [
  outlined(`M-12 ${y + 15}C-36 ${y} -22 ${y - 22} 2 ${y - 22}S38 ${y} 16 ${y + 15}v10H-12Z`, BONE),
  fill(oval(-6, y, 6, 7) + oval(13, y, 6, 7), BLACK),
  line(`M-3 ${y + 17}v7M7 ${y + 17}v7`, DEEP, 3),
];

/** Dungeon monsters, in the same side view as `CREATURES`. A type whose id is one of these names gets that sprite. */
export const DUNGEON_MONSTERS = {
  rat: [
    line('M-34 30C-62 30 -58 0 -46 -6', PALE, 6),
    outlined('M-38 42C-46 0 4 -6 22 10L56 30C46 42 20 44 -38 42Z'),
    outlined(oval(14, 2, 11, 13), PALE),
    fill(oval(32, 23, 4.5) + oval(55, 30, 4), BLACK),
  ],
  sentry: [
    line('M38 44V-34', SHADE, 5),
    outlined('M38 -58L46 -34H30Z', WHITE),
    line('M0 0V26M-13 8H13M-10 17H10M-12 44L-7 27H7L12 44M13 6L36 14M-13 6L-22 22', FULL, 6),
    ...skull(-24),
    outlined('M-26 -32C-22 -58 26 -58 30 -32Z', [0.42, 0.04]),
  ],
  zealot: [ROBE, outlined('M-24 2L-4 -58L28 2Q2 14 -24 2Z'), ...stare(-10), line('M0 18V38M-8 25H8', PALE, 4)],
  acolyte: [
    ROBE,
    outlined(oval(1, -16, 25, 25)),
    ...stare(-13),
    line(oval(1, -50, 19, 5), PALE, 4),
    line('M36 30V10', WHITE, 8),
    fill('M36 -12Q46 2 36 4Q26 2 36 -12Z', PALE),
  ],
  robber: [
    outlined(oval(-28, 6, 22, 25), [0.45, 0.05]),
    FEET,
    outlined(oval(2, 20, 21, 21), SHADE),
    outlined(oval(6, -14, 22, 20), BONE),
    line('M-12 -14H25', BLACK, 11),
    fill(oval(3, -14, 3.5) + oval(17, -14, 3.5), WHITE),
    outlined('M-18 -24C-14 -52 24 -50 28 -28L42 -23Z'),
  ],
  thug: [
    FEET,
    outlined('M30 22L38 -34C42 -48 60 -42 56 -28L38 24Z', [0.45, 0.05]),
    outlined('M-38 -6C-30 -26 30 -26 36 -6L22 38H-24Z'),
    line('M-24 27H22', DEEP, 7),
    outlined(oval(-37, 16, 10) + oval(34, 16, 10), PALE),
    outlined(oval(4, -24, 18, 17), PALE),
    ...eyes(7, -23, 7, 3.5),
    line('M-5 -32L5 -28M19 -32L10 -28', DEEP, 3),
  ],
  hexer: [
    ROBE,
    ...stare(-6),
    outlined('M-40 -12L-16 -22L-8 -46L-26 -56C10 -60 14 -40 22 -22L44 -12Q2 -22 -40 -12Z'),
    outlined(oval(40, 16, 10), PALE),
  ],
  king: [
    outlined('M-22 -6C-44 4 -46 28 -50 44L-30 38L-16 46L0 39L16 46L30 38L50 44C46 28 44 4 24 -6Z', SHADE),
    fill('M-10 4H12L16 40H-14Z', DEEP),
    line('M-7 16H9M-7 24H9M-5 32H7', BONE, 3),
    outlined(oval(-27, 2, 14, 9) + oval(29, 2, 14, 9), PALE),
    ...skull(-16),
    fill(oval(-6, -16, 3) + oval(13, -16, 3)),
    outlined('M-20 -30L-26 -54L-10 -43L2 -58L14 -43L30 -54L24 -30Z'),
  ],
  bonelet: [line('M-8 26L-14 43M10 26L16 43', FULL, 7), ...skull(4)],
} satisfies Record<string, Sprite>;

/** The hero's companions. */
export const COMPANIONS = {
  knight: [
    FEET,
    outlined('M-22 2H22L24 38H-24Z', SHADE),
    outlined('M-2 -36C-6 -60 -34 -58 -40 -36C-26 -46 -16 -42 -12 -32Z'),
    outlined('M-22 6V-16C-22 -48 26 -48 26 -16V6Z', [0.25, 0.58]),
    line('M-6 -15H24M10 -15V0', BLACK, 6),
    outlined('M-46 4H-6V22Q-8 38 -26 46Q-44 38 -46 22Z'),
    line('M-26 11V36M-37 20H-15', WHITE, 4),
  ],
  cleric: [
    { ...ROBE, fill: BONE },
    outlined(oval(0, -16, 27, 27)),
    outlined(oval(5, -12, 17, 15), [0.1, 0.86]),
    ...eyes(8, -12, 7, 4),
    line('M0 19V37M-9 28H9', SHADE, 6),
  ],
} satisfies Record<string, Sprite>;
