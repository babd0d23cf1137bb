import type { Point, World } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import type { Brush } from '../draw/brush.js';
import { FIGURE_SCALE } from '../draw/enemy-painter.js';
import { DUNGEON_KEY, OVERLAY_KEY, paintIntent, paintWalls } from '../draw/overlay.js';
import type { FloorPlan } from '../floor-plan.js';
import { distance } from '../geometry.js';
import { colorKey, note, section, toggle } from '../ui/controls.js';
import { Inspector } from './inspector.js';
import { intentOf, intentsInView } from './intents.js';

const PICK_PIXELS = 36;

/** Shows what enemies think: the overlay for all of them, and the inspector for one. */
export class Minds {
  readonly inspector = new Inspector();

  constructor(
    private readonly brush: Brush,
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

  /** Inspects the enemy whose figure is under a click, and returns its id. An upright one stands above its place. */
  pick(world: World, looks: readonly Look[], place: Point): number | undefined {
    const { count, id, type, x, y, radius } = world.columns;
    let [found, least] = [-1, PICK_PIXELS * this.brush.camera.pixel];
    for (let at = 0; at < count; at++) {
      const lift = looks[type[at]].upright ? radius[at] * 1.3 : 0;
      const miss = distance(place, { x: x[at], y: y[at] - lift }) - radius[at];
      if (miss < least) [found, least] = [at, miss];
    }
    if (found < 0) this.inspector.close();
    else this.inspector.open(id[found], world.pack.types[type[found]].name, looks[type[found]]);
    this.inspector.refresh(world);
    return this.inspector.selected;
  }

  draw(world: World, plan: FloorPlan): void {
    const { brush, inspector } = this;
    if (this.overlay) paintWalls(brush, plan, world);
    if (this.overlay) for (const intent of intentsInView(world, brush.camera)) paintIntent(brush, intent);
    const enemy = inspector.selected === undefined ? undefined : world.enemy(inspector.selected);
    const intent = enemy && intentOf(world, enemy.id, true);
    if (!intent) return;
    paintIntent(brush, intent);
    brush.ring(enemy.x, enemy.y, enemy.radius * FIGURE_SCALE + 8 * brush.camera.pixel, 2, PALETTE.white, 1);
  }
}
