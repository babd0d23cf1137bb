// A world's areas, shockwaves and shots, straight from their columns.
import { type AreaColumns, type Pack, SHAPES, type Shape, type ShockwaveColumns, type ShotColumns } from 'mobwright';
import type { Skin } from '../art/skins.js';
import { lerp } from '../geometry.js';
import type { PackColors } from './pack-colors.js';
import { paintBolt, paintShockwave, paintShot, SHOT_FIGURES } from './projectiles.js';
import { paintArea } from './shapes.js';
import type { SpriteBatch } from './sprite-batch.js';

const FADE_SECONDS = 0.25;
const TAIL_SECONDS = 1 / 15;

export function paintAreas(batch: SpriteBatch, areas: AreaColumns, alpha: number, colors: PackColors): void {
  for (let at = 0; at < areas.count; at++) {
    const shape: Shape = {
      kind: SHAPES[areas.shape[at]],
      x: lerp(areas.prevX[at], areas.x[at], alpha),
      y: lerp(areas.prevY[at], areas.y[at], alpha),
      radius: areas.radius[at],
      innerRadius: areas.innerRadius[at],
      angle: areas.angle[at],
      width: areas.width[at],
      directionX: areas.directionX[at],
      directionY: areas.directionY[at],
    };
    // An aura is cast again as it ends, so no area fades right out.
    const strength = lerp(0.5, 1, Math.min(1, areas.seconds[at] / FADE_SECONDS));
    paintArea(batch, shape, colors.ofMissile(areas.skill[at], areas.faction[at]), strength);
  }
}

export function paintShockwaves(
  batch: SpriteBatch,
  waves: ShockwaveColumns,
  colors: PackColors,
  skins: readonly Skin[],
): void {
  const { count, x, y, radius, type, skill, faction } = waves;
  for (let at = 0; at < count; at++) {
    paintShockwave(
      batch,
      { x: x[at], y: y[at] },
      radius[at],
      colors.ofMissile(skill[at], faction[at], skins[type[at]]?.color),
    );
  }
}

export function paintShots(
  batch: SpriteBatch,
  shots: ShotColumns,
  alpha: number,
  colors: PackColors,
  pack: Pick<Pack, 'skills' | 'factions'>,
): void {
  const { count, x, y, prevX, prevY, velocityX, velocityY, radius, skill, faction } = shots;
  const usual = pack.factions.map(({ foes }) => (foes.includes('players') ? paintShot : paintBolt));
  for (let at = 0; at < count; at++) {
    const head = { x: lerp(prevX[at], x[at], alpha), y: lerp(prevY[at], y[at], alpha) };
    const tail = { x: head.x - velocityX[at] * TAIL_SECONDS, y: head.y - velocityY[at] * TAIL_SECONDS };
    const paint = SHOT_FIGURES.get(pack.skills[skill[at]]?.data?.figure) ?? usual[faction[at]];
    paint(batch, head, tail, radius[at], colors.ofMissile(skill[at], faction[at]));
  }
}
