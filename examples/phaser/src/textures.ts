import type Phaser from 'phaser';
import type { EnemyKind } from './pack';

/** Every texture is this wide, and a body in it has this radius. All face right. */
const SIZE = 96;
export const BODY_RADIUS = 32;

type Paint = (pen: Phaser.GameObjects.Graphics) => void;

function eyes(pen: Phaser.GameObjects.Graphics, color: number): void {
  pen.fillStyle(color).fillCircle(44, 44, 6).fillCircle(63, 44, 6);
}

const slime =
  (color: number): Paint =>
  (pen) => {
    pen.fillStyle(color).fillRoundedRect(15, 22, 66, 56, { tl: 33, tr: 33, bl: 12, br: 12 });
    eyes(pen, 0x12301c);
  };

/** How to draw each texture. If you add an enemy type to the pack, this fails to compile until you add it here. */
const TEXTURES: Record<EnemyKind | 'hero' | 'gem' | 'shot' | 'spark' | 'ground', Paint> = {
  bat(pen) {
    pen.fillStyle(0x7d5fc4).fillTriangle(0, 18, 40, 40, 24, 68).fillTriangle(96, 18, 56, 40, 72, 68);
    pen.fillStyle(0xa585f0).fillCircle(48, 48, 26);
    eyes(pen, 0xffe9a8);
  },
  slime: slime(0x5fcf7a),
  droplet: slime(0x9be88c),
  wisp(pen) {
    pen.fillStyle(0xff8ad8, 0.25).fillCircle(48, 48, 46).fillStyle(0xffc2ec).fillCircle(48, 48, 29);
    eyes(pen, 0x6b1450);
  },
  boar(pen) {
    pen.fillStyle(0xc07a4c).fillEllipse(46, 50, 78, 58).fillTriangle(30, 28, 42, 8, 52, 26);
    pen.fillStyle(0xfff4dc).fillTriangle(72, 56, 96, 38, 80, 68);
    eyes(pen, 0x2b1408);
  },
  golem(pen) {
    pen.fillStyle(0x66727f).fillRoundedRect(6, 42, 84, 28, 10).fillStyle(0x8d9aa8).fillRoundedRect(20, 18, 56, 62, 12);
    eyes(pen, 0xff7b3d);
  },
  hero(pen) {
    pen.fillStyle(0xe8564a).fillTriangle(48, 30, 14, 88, 82, 88).fillCircle(48, 36, 26);
    pen.fillStyle(0xffe2bd).fillCircle(54, 38, 16).fillStyle(0xffd75e).fillCircle(83, 62, 12);
  },
  gem: (pen) => pen.fillStyle(0x6fe3ff).fillTriangle(48, 4, 20, 48, 76, 48).fillTriangle(48, 92, 20, 48, 76, 48),
  shot: (pen) => pen.fillStyle(0xff4fb8, 0.4).fillCircle(48, 48, 46).fillStyle(0xffffff).fillCircle(48, 48, 26),
  spark: (pen) => pen.fillStyle(0xffe9a8).fillCircle(48, 48, 32),
  ground(pen) {
    pen.fillStyle(0x15201f).fillRect(0, 0, SIZE, SIZE).fillStyle(0x20332d);
    pen.fillTriangle(14, 26, 17, 14, 20, 26).fillTriangle(20, 26, 25, 17, 26, 26).fillCircle(68, 70, 3);
  },
};

export function paintTextures(scene: Phaser.Scene): void {
  const pen = scene.make.graphics();
  for (const [key, paint] of Object.entries(TEXTURES)) {
    paint(pen.clear());
    pen.generateTexture(key, SIZE, SIZE);
  }
  pen.destroy();
}
