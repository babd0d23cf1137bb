import type { Point, Shape } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import { lerp, pointAt, TAU } from '../geometry.js';
import { paintArea } from './shapes.js';
import type { SpriteBatch } from './sprite-batch.js';

/** Draws an effect that is `age` of the way, from 0 to 1, through its life. */
type Paint = (batch: SpriteBatch, age: number) => void;

const MAX_EFFECTS = 600;
const easeOut = (age: number): number => 1 - (1 - age) ** 3;

/** Short-lived decoration. It runs on the scene's clock, so it pauses and speeds up with the game. */
export class Effects {
  #live: { paint: Paint; born: number; seconds: number }[] = [];
  /** Seconds. New effects start at this time. */
  now = 0;

  add(seconds: number, paint: Paint): void {
    if (this.#live.push({ paint, born: this.now, seconds }) > MAX_EFFECTS) this.#live.shift();
  }

  draw(batch: SpriteBatch): void {
    this.#live = this.#live.filter(({ born, seconds }) => this.now - born < seconds);
    for (const { paint, born, seconds } of this.#live) paint(batch, Math.max(0, this.now - born) / seconds);
  }

  /** An explosion of shards, for a body of radius `size`. */
  burst({ x, y }: Point, size: number, color: number, pieces = 9): void {
    const shards = Array.from({ length: pieces }, () => ({
      angle: Math.random() * TAU,
      reach: 2 + Math.random() * 4,
    }));
    this.add(0.6, (batch, age) => {
      batch.glow(x, y, size * 6, color, 0.7 * (1 - age) ** 3);
      batch.glow(x, y, size * 3, PALETTE.white, 0.5 * (1 - age) ** 6);
      batch.ring(x, y, size * 3.2 * easeOut(age), 2, color, (1 - age) ** 3);
      for (const { angle, reach } of shards) {
        const at = pointAt({ x, y }, angle, size * reach * easeOut(age));
        const pose = { angle: angle + age * reach * 2, flash: (1 - age) ** 5 };
        batch.sprite(PROPS.shard, at.x, at.y, size * 0.62 * (1 - age), color, pose);
      }
    });
  }

  /** The flash of an area that is gone at once. */
  blast(shape: Shape, color: number): void {
    this.add(0.35, (batch, age) => paintArea(batch, shape, color, 2 * (1 - age)));
  }

  /** A ring that moves from one radius to another as it fades. */
  ripple({ x, y }: Point, from: number, to: number, color: number, seconds = 0.5, squash = 1): void {
    this.add(seconds, (batch, age) => {
      batch.ring(x, y, lerp(from, to, easeOut(age)), 1 + 3 * (1 - age), color, 1 - age, squash);
    });
  }

  number({ x, y }: Point, value: number, color: number, pixels: number): void {
    const drift = Math.random() * 30 - 15;
    this.add(0.75, (batch, age) => {
      const { pixel } = batch.camera;
      const pop = 1 + 0.5 * (1 - age) ** 8;
      const top = y - (14 + 26 * easeOut(age)) * pixel;
      batch.number(value, x + drift * age * pixel, top, pixels * pop, color, 3 * (1 - age));
    });
  }

  /** Marks both ends of a jump, and the line between them. */
  jump(from: Point, to: Point, size: number, color: number): void {
    this.ripple(from, size * 4, 0, color, 0.6);
    this.ripple(to, 0, size * 5, color, 0.9);
    this.add(0.9, (batch, age) => {
      batch.beam(from, to, size * 1.3, color, 0.6 * (1 - age) ** 2);
      batch.glow(to.x, to.y, size * 7, color, 1 - age);
    });
  }
}
