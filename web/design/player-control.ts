import type { Player, PlayerId, Point, World, WorldEvent } from 'mobwright';
import { bots } from 'mobwright/lab';
import { FloorPlan } from '../floor-plan.js';
import { clamp } from '../geometry.js';
import type { DuelSetup } from './duel.js';

export type Opponent = 'dummy' | 'bot' | 'you';

type Push = WorldEvent<string, 'pushed'>;

/** Plays the workbench's one player. The engine moves no player, so this also carries out the pushes on it. */
export class PlayerControl {
  readonly #plan: FloorPlan;
  #opponent: Opponent | undefined;
  #botTurn: ((dt: number) => void) | undefined;
  /** Each with the seconds of it that are still to come. */
  #pushes: { push: Push; left: number }[] = [];

  constructor(
    private readonly world: World,
    private readonly id: PlayerId,
    private readonly bot: DuelSetup['bot'],
  ) {
    this.#plan = new FloorPlan(world.pack.grid);
  }

  onEvent(event: WorldEvent): void {
    if (event.kind === 'pushed') this.#pushes.push({ push: event, left: event.seconds });
  }

  /** `direction` is where the visitor steers, with a length of at most 1. */
  beforeStep(dt: number, opponent: Opponent, direction: Point): void {
    const { world, id } = this;
    if (opponent !== this.#opponent) {
      this.#opponent = opponent;
      this.#botTurn = opponent === 'bot' ? bots[this.bot](world, id) : undefined;
      world.stopAttack(id);
    }
    // As in the lab, the player gets up at once, so that the fight can be seen to its end.
    if (!this.#me.alive) world.revivePlayer(id);
    for (const entry of this.#pushes) {
      const { dx, dy, seconds } = entry.push;
      const share = seconds > 0 ? Math.min(dt, entry.left) / seconds : 1;
      this.#shift(dx * share, dy * share);
      entry.left -= dt;
    }
    this.#pushes = this.#pushes.filter(({ left }) => left > 0);
    if (opponent === 'you') this.#followVisitor(dt, direction);
    else this.#botTurn?.(dt);
  }

  get #me(): Player {
    return this.world.player(this.id) as Player;
  }

  /** Walks where the visitor steers, and swings at the nearest foe in range. */
  #followVisitor(dt: number, { x, y }: Point): void {
    const { world, id } = this;
    const me = this.#me;
    const stride = me.speed * me.speedFactor * dt;
    this.#shift(x * stride, y * stride);
    const target = world.nearest(me.x, me.y, me.attackRange, { foeOf: { player: id } });
    if (target === undefined) world.stopAttack(id);
    else if (target !== me.target) world.startAttack(id, target);
  }

  #shift(dx: number, dy: number): void {
    const { minX, minY, maxX, maxY } = this.world.pack.bounds;
    const me = this.#me;
    const { x, y } = this.#plan.slide(me, { x: me.x + dx, y: me.y + dy });
    this.world.movePlayer(this.id, clamp(x, minX, maxX), clamp(y, minY, maxY));
  }
}
