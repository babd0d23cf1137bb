import { EnemyFlag, type Point, type WorldEvent } from 'mobwright';
import Phaser from 'phaser';
import { pack } from './pack';
import type { Run } from './run';
import { BODY_RADIUS, paintTextures } from './textures';
import { auraRadius, boltAge } from './weapons';

const BOLT_SECONDS = 0.25;
const FIELDS = ['type', 'x', 'y', 'faceX', 'radius', 'flash', 'windup', 'flags'] as const;
/** Pixels. A sprite is larger than its body, and the camera's view is that of the last frame. */
const MARGIN = 60;
const { Linear } = Phaser.Math;

/** Interpolates between a position before the last step and after it. */
function interpolate({ x, y, was = { x, y } }: Point & { was?: Point }, alpha: number): Point {
  return { x: Linear(was.x, x, alpha), y: Linear(was.y, y, alpha) };
}

/** Draws a run from scratch in each frame. No image belongs to an enemy, so a loaded game needs no rebuilding. */
export class View {
  readonly #images: Phaser.GameObjects.Image[] = [];
  #imagesUsed = 0;
  readonly #enemies = new Float32Array(FIELDS.length * pack.pool.capacity);
  readonly #ground: Phaser.GameObjects.TileSprite;
  readonly #below: Phaser.GameObjects.Graphics;
  readonly #above: Phaser.GameObjects.Graphics;
  readonly #sparks: Phaser.GameObjects.Particles.ParticleEmitter;

  constructor(private readonly scene: Phaser.Scene) {
    paintTextures(scene);
    this.#ground = scene.add.tileSprite(0, 0, 1, 1, 'ground').setOrigin(0).setScrollFactor(0);
    this.#below = scene.add.graphics();
    this.#above = scene.add.graphics().setDepth(1);
    const burst = { emitting: false, lifespan: 300, speed: { min: 40, max: 160 }, scale: { start: 0.1, end: 0 } };
    this.#sparks = scene.add.particles(0, 0, 'spark', burst).setDepth(1);
  }

  show(event: WorldEvent): void {
    if (event.kind === 'died') this.#sparks.explode(5, event.x, event.y);
    if (event.kind === 'playerHit') this.scene.cameras.main.shake(120, 0.004);
  }

  draw(run: Run): void {
    const { world, progress, hero } = run;
    const { heroWas } = progress;
    const place = interpolate({ ...hero, was: heroWas }, world.alpha);
    const camera = this.scene.cameras.main.centerOn(place.x, place.y);
    this.#ground.setSize(camera.width, camera.height).setTilePosition(camera.scrollX, camera.scrollY);
    this.#imagesUsed = 0;
    this.#below.clear();
    this.#above.clear();

    for (const gem of progress.gems) {
      const { x, y } = interpolate(gem, world.alpha);
      this.#image('gem', x, y, gem.xp > 3 ? 7 : 4);
    }
    this.#drawEnemies(run, camera.worldView);
    this.#drawEnemyAttacks(run);
    this.#image('hero', place.x, place.y, hero.radius * 1.3).setFlipX(hero.x < heroWas.x);
    this.#drawWeapons(run, place);
    for (let at = this.#imagesUsed; at < this.#images.length; at++) this.#images[at].setVisible(false);
  }

  /** The world culls to the camera, so that enemies off screen cost no image. */
  #drawEnemies({ world }: Run, { left, top, right, bottom }: Phaser.Geom.Rectangle): void {
    const out = this.#enemies;
    const within = { minX: left - MARGIN, minY: top - MARGIN, maxX: right + MARGIN, maxY: bottom + MARGIN };
    const { count, stride } = world.writeInstances(out, { fields: FIELDS, within });
    for (let at = 0; at < count * stride; at += stride) {
      const [type, x, y, faceX, radius, flash, windup, flags] = out.subarray(at, at + stride);
      const image = this.#image(pack.types[type].id, x, y, radius * (1 + 0.3 * windup)).setFlipX(faceX < 0);
      if (flash > 0) image.setTintMode(Phaser.TintModes.FILL);
      else if (flags & EnemyFlag.windingUp) image.setTint(0xff6655);
      else if (flags & EnemyFlag.stunned) image.setTint(0x88ccff);
    }
  }

  #drawEnemyAttacks({ world: { shots, shockwaves, alpha } }: Run): void {
    for (let at = 0; at < shots.count; at++) {
      const x = Linear(shots.prevX[at], shots.x[at], alpha);
      this.#image('shot', x, Linear(shots.prevY[at], shots.y[at], alpha), shots.radius[at]);
    }
    this.#below.lineStyle(5, 0xff7b3d, 0.8);
    for (let at = 0; at < shockwaves.count; at++) {
      this.#below.strokeCircle(shockwaves.x[at], shockwaves.y[at], shockwaves.radius[at]);
    }
  }

  #drawWeapons({ world, progress: { weapons } }: Run, hero: Point): void {
    const radius = auraRadius(weapons);
    this.#below.fillStyle(0xffd75e, 0.13).fillCircle(hero.x, hero.y, radius);
    this.#below.lineStyle(2, 0xffd75e, 0.4).strokeCircle(hero.x, hero.y, radius);
    const pen = this.#above.lineStyle(3, 0xfff4dc);
    for (const arrow of weapons.arrows) {
      const { x, y } = interpolate(arrow, world.alpha);
      pen.lineBetween(x - arrow.direction.x * 26, y - arrow.direction.y * 26, x, y);
    }
    const glow = 1 - boltAge(weapons) / BOLT_SECONDS;
    if (glow <= 0) return;
    pen.lineStyle(3, 0xbfeaff, glow).beginPath();
    for (const { x, y } of weapons.bolt) pen.lineTo(x, y);
    pen.strokePath();
  }

  /** Takes the next image from the pool, and resets it. */
  #image(texture: string, x: number, y: number, radius: number): Phaser.GameObjects.Image {
    this.#images[this.#imagesUsed] ??= this.scene.add.image(0, 0, texture);
    const image = this.#images[this.#imagesUsed++];
    if (image.texture.key !== texture) image.setTexture(texture);
    image.setVisible(true).setPosition(x, y).setFlipX(false);
    return image.setScale(radius / BODY_RADIUS).clearTint();
  }
}
