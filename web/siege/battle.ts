import { createWorld, type EnemyType, type Pack, type Point, type World, type WorldEvent } from 'mobwright';
import { FloorPlan } from '../floor-plan.js';

type Lane = NonNullable<Pack['lanes']>[string];

const STARTING_GOLD = 150;
const LIVES = 20;
/** In radii of the new tower: the room that it needs round itself, and from a lane. */
const ROOM = 1.5;
const LANE_ROOM = 2.5;

const numberIn = ({ data }: EnemyType, field: string): number => Number(data[field]) || 0;
export const priceOf = (type: EnemyType): number => numberIn(type, 'price');

function distanceToLeg({ x, y }: Point, [fromX, fromY]: Lane[number], [toX, toY]: Lane[number]): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = Math.min(1, Math.max(0, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - fromX - along * dx, y - fromY - along * dy);
}

/** The rules of tower defence that are the game's own: gold, lives, and where a tower may stand. */
export class Battle {
  readonly world: World;
  readonly plan: FloorPlan;
  /** The types that have a `data.price`. */
  readonly towers: EnemyType[];
  /** The lanes that the waves' phases use, each as its points. */
  readonly lanes: Lane[];
  gold = STARTING_GOLD;
  lives = LIVES;

  constructor(pack: Pack, seed: number | string) {
    this.world = createWorld(pack, { seed });
    // Waves run only while a player lives. This one just watches.
    this.world.addPlayer({ id: 1, invulnerable: true });
    this.plan = new FloorPlan(pack.grid);
    this.towers = pack.types.filter((type) => priceOf(type) > 0);
    const used = new Set(pack.waves?.phases.flatMap(({ lane }) => lane ?? []));
    this.lanes = Object.entries(pack.lanes ?? {}).flatMap(([id, points]) => (used.has(id) ? [points] : []));
  }

  onEvent(event: WorldEvent): void {
    const { types, factions } = this.world.pack;
    if (event.kind !== 'died' && event.kind !== 'arrived') return;
    const type = types.find(({ id }) => id === event.type) as EnemyType;
    if (!factions.find(({ id }) => id === (type.faction ?? 'enemies'))?.foes.includes('players')) return;
    if (event.kind === 'died') this.gold += numberIn(type, 'bounty');
    else if (event.lane !== undefined) this.lives = Math.max(0, this.lives - 1);
  }

  /** Why this tower cannot be built here; `undefined` if it can. */
  obstacle(type: EnemyType, place: Point): string | undefined {
    const { world, plan } = this;
    const { minX, minY, maxX, maxY } = world.pack.bounds;
    const { x, y } = place;
    const onLane = (points: Lane): boolean =>
      points.some((point, at) => at > 0 && distanceToLeg(place, points[at - 1], point) < LANE_ROOM * type.radius);
    if (this.lives === 0) return 'The keep has fallen';
    if (x < minX || x > maxX || y < minY || y > maxY || plan.isBlocked(...plan.cellAt(place))) return 'Not on a wall';
    if (this.lanes.some(onLane)) return 'Not on a lane';
    if (world.inCircle(x, y, ROOM * type.radius).length > 0) return 'No room there';
    return this.gold < priceOf(type) ? 'Not enough gold' : undefined;
  }

  /** Builds a tower, or says why not. */
  build(type: EnemyType, { x, y }: Point): string | undefined {
    const obstacle = this.obstacle(type, { x, y });
    if (obstacle) return obstacle;
    if (this.world.spawn([{ type: type.id, x, y }]).refused > 0) return 'No room in the pool';
    this.gold -= priceOf(type);
    return undefined;
  }
}
