import { EnemyFlag, type Point, type WorldEvent } from 'mobwright';
import { css, PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { TAU } from '../geometry.js';
import { el } from '../ui/dom.js';
import { findBoss } from './boss.js';
import type { Run } from './run.js';

/** The radius that a real game's minimap would show. This minimap shows more, so that the leash can be seen working. */
export const VIEW_RADIUS = 500;
/** Canvas pixels from the centre to the rim. */
const RIM = 190;
const JUMP_SECONDS = 1.6;
const MAX_DOTS = 2000;

export class Minimap {
  readonly element = el('canvas.minimap', { width: RIM * 2, height: RIM * 2, role: 'img', ariaLabel: 'Minimap' });
  readonly #ctx = this.element.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  #jumps: WorldEvent<string, 'teleported'>[] = [];

  jumped(jump: WorldEvent<string, 'teleported'>): void {
    this.#jumps.push(jump);
  }

  draw({ world, player: ship }: Run, skins: readonly Skin[]): void {
    const ctx = this.#ctx;
    const leash = world.leashDistance;
    const scale = RIM / (Math.max(VIEW_RADIUS, Number.isFinite(leash) ? leash : 0) * 1.2);
    // Whatever lies beyond the map is pinned to its rim.
    const plot = (x: number, y: number): Point => {
      const squeeze = Math.min(scale, (RIM - 7) / Math.hypot(x - ship.x, y - ship.y));
      return { x: (x - ship.x) * squeeze, y: (y - ship.y) * squeeze };
    };
    ctx.reset();
    ctx.translate(RIM, RIM);
    Object.assign(ctx, { lineWidth: 2, textAlign: 'center', font: '600 19px system-ui, sans-serif' });
    this.#circle(VIEW_RADIUS * scale, `view ${VIEW_RADIUS}`, '#9aa1c9');
    ctx.setLineDash([7, 7]);
    const { count, x, y, type, flags } = world.columns;
    const resting = world.pack.leash?.pauseForBoss && findBoss(world.columns) >= 0;
    const leashState = !world.leashEnabled ? 'off' : resting ? 'rests' : undefined;
    if (Number.isFinite(leash))
      this.#circle(leash * scale, `leash ${leashState ?? leash}`, leashState ? '#666c91' : css(PALETTE.sky));
    ctx.setLineDash([]);

    for (let at = 0; at < count; at += Math.ceil(count / MAX_DOTS)) {
      this.#dot(plot(x[at], y[at]), flags[at] & EnemyFlag.protected ? 6 : 2.6, skins[type[at]].color);
    }
    const ageOf = ({ tick }: WorldEvent): number => (world.tick - tick) / world.pack.tickRate / JUMP_SECONDS;
    this.#jumps = this.#jumps.filter((jump) => ageOf(jump) >= 0 && ageOf(jump) < 1);
    ctx.strokeStyle = css(PALETTE.sky);
    for (const jump of this.#jumps) {
      const [from, to] = [plot(jump.fromX, jump.fromY), plot(jump.x, jump.y)];
      ctx.globalAlpha = 1 - ageOf(jump);
      ctx.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
      for (const end of [from, to]) this.#dot(end, 5, PALETTE.sky);
    }
    ctx.globalAlpha = 1;
    this.#dot({ x: 0, y: 0 }, 5, PALETTE.lime);
  }

  #circle(radius: number, label: string, color: string): void {
    const ctx = this.#ctx;
    ctx.strokeStyle = ctx.fillStyle = color;
    ctx.beginPath();
    ctx.arc(0, 0, radius, 0, TAU);
    ctx.stroke();
    ctx.fillText(label, 0, radius - 18);
  }

  #dot({ x, y }: Point, radius: number, color: number): void {
    const ctx = this.#ctx;
    ctx.fillStyle = css(color);
    ctx.beginPath();
    ctx.arc(x, y, radius, 0, TAU);
    ctx.fill();
  }
}
