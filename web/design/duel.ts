/** The fight that both the workbench's stage and its lab play: one type of enemy against one player. */
import { definePack, type Pack, type Player, type PlayerId, type World } from 'mobwright';

export interface DuelSetup {
  /** The id of the type under study. */
  enemy: string;
  /** Whether the pack's own spawns, waves and walls are in the fight too. */
  company: boolean;
  bot: 'kite' | 'farm';
}

/** The sections that an enemy which is met alone goes without, as it does without the pack's spawns. */
const SETTING = ['waves', 'grid', 'navmesh', 'links', 'regions'];
const RETURN_SECONDS = 2;
/** How far from the player the enemy starts, in radii of the larger of the two. */
const START_RADII = 16;

export function duelPack(source: Pack['source'], { enemy, company }: DuelSetup): Pack {
  const kept = Object.entries(source).filter(([section]) => company || !SETTING.includes(section));
  // The lab compares times to kill only for packs that have a spawn point, even an empty one.
  const empty = { enemy, x: source.player.start?.x, y: source.player.start?.y, count: 0 };
  const whole: object = { ...Object.fromEntries(kept), spawns: [...(company ? source.spawns : []), empty] };
  return definePack(whole);
}

/** Keeps an enemy of one type in a world. */
export class Duel {
  /** The one that is followed, dead or alive. */
  subject: number | undefined;
  #lastSeen = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
    private readonly type: string,
  ) {}

  /** Call it before each step. Once the subject has been gone for a moment, it finds another of its type, or spawns one. */
  keepSubject(): void {
    const { world } = this;
    if (this.subject !== undefined && world.enemy(this.subject)) this.#lastSeen = world.time;
    if (world.time < this.#lastSeen + RETURN_SECONDS) return;
    this.#lastSeen = world.time;
    const { count, id, type } = world.columns;
    const index = world.pack.types.findIndex((candidate) => candidate.id === this.type);
    const living = id.subarray(0, count).filter((_, at) => type[at] === index);
    if (living.length > 0) this.subject = living.reduce((a, b) => Math.min(a, b));
    else if (!world.residents().some((resident) => resident.type === this.type)) this.subject = this.#spawn(index);
  }

  #spawn(index: number): number | undefined {
    const { x, y, radius } = this.world.player(this.player) as Player;
    const type = this.world.pack.types[index];
    const notices = type.aggro === 'aggressive' ? type.aggroRange * 0.9 : Number.POSITIVE_INFINITY;
    const gap = Math.min(notices, START_RADII * Math.max(radius, type.radius));
    const side = x + gap > this.world.pack.bounds.maxX ? -1 : 1;
    return this.world.spawn([{ type: type.id, x: x + side * gap, y }]).ids.at(0);
  }
}
