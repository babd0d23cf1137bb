import type { Point, World } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { DUNGEON_KEY, OVERLAY_KEY, paintAiDebugInfo, paintWalls } from '../draw/debug-overlay.js';
import { SPRITE_SCALE } from '../draw/enemy-painter.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';
import type { FloorPlan } from '../floor-plan.js';
import { colorKey, note, section, toggle } from '../ui/controls.js';
import { aiDebugInfoInView, aiDebugInfoOf } from './ai-debug-info.js';
import { Inspector } from './inspector.js';
import { pickEnemy } from './pick.js';

/** The AI debugging tools: an overlay of homes, targets and routes for all enemies, and an inspector for one. */
export class AiDebugger {
  readonly inspector = new Inspector();

  constructor(
    private readonly batch: SpriteBatch,
    public overlay: boolean,
  ) {}

  section(walled: boolean): HTMLElement {
    return section(
      'Minds',
      toggle('Draw what they think', this.overlay, (on) => {
        this.overlay = on;
      }),
      colorKey({ ...OVERLAY_KEY, ...(walled && DUNGEON_KEY) }),
      note('Click any enemy to ask why it does what it does.'),
    );
  }

  /** Selects the enemy whose sprite is under a click, and returns its id. */
  pick(world: World, skins: readonly Skin[], place: Point): number | undefined {
    const { columns } = world;
    const { id, type } = columns;
    const found = pickEnemy(columns, skins, place, this.batch.camera);
    if (found < 0) this.inspector.close();
    else this.inspector.open(id[found], world.pack.types[type[found]].name, skins[type[found]]);
    this.inspector.refresh(world);
    return this.inspector.selected;
  }

  draw(world: World, plan: FloorPlan): void {
    const { batch, inspector } = this;
    if (this.overlay) paintWalls(batch, plan, world);
    if (this.overlay) for (const info of aiDebugInfoInView(world, batch.camera)) paintAiDebugInfo(batch, info);
    const enemy = inspector.selected === undefined ? undefined : world.enemy(inspector.selected);
    const info = enemy && aiDebugInfoOf(world, enemy.id, true);
    if (!info) return;
    paintAiDebugInfo(batch, info);
    batch.ring(enemy.x, enemy.y, enemy.radius * SPRITE_SCALE + 8 * batch.camera.pixel, 2, PALETTE.white, 1);
  }
}
