/** Notes what the workbench's enemy does, step by step, for the timeline. */
import type { Explanation, Player, PlayerId, World, WorldEvent } from 'mobwright';
import { summaryOf } from '../local/enemy-facts.js';
import type { Fate } from '../local/fates.js';
import { LANE_KINDS, type LaneNow, lanesOf, type Mood } from './lanes.js';

/** A stretch of world time in which a lane stayed in one mood. */
export interface Span {
  from: number;
  to: number;
  mood: Mood;
}

export interface Mark {
  at: number;
  kind: 'fired' | 'interrupted';
}

/** One row of the timeline: a skill, or a status. */
export interface Lane extends LaneNow {
  key: string;
  spans: Span[];
  marks: Mark[];
}

/** The last seconds of the fight. */
export interface Story {
  time: number;
  subject: number | undefined;
  summary: string;
  /** The shares of the enemy's and the player's HP. */
  health: { at: number; enemy: number; player: number }[];
  /** Moments that concern the whole fight, such as a new phase. */
  milestones: { at: number; text: string }[];
  lanes: Lane[];
}

export const PAST_SECONDS = 20;
const SAMPLE_SECONDS = 0.1;
const MOST_LANES = 40;
const MOST_MILESTONES = 20;
const LONGEST_MILESTONE = 60;

/** `isOwn` is true if the event is about the enemy that the timeline follows. */
function milestoneOf(event: WorldEvent, isOwn: boolean): string | undefined {
  if (event.kind === 'playerDied') return 'player died';
  if (event.kind === 'chainCut') return `${event.ability} ran away, and was cut`;
  if (!isOwn) return undefined;
  if (event.kind === 'died' || event.kind === 'evaded') return event.kind;
  if (event.kind === 'despawned') return event.reason;
  if (event.kind === 'phaseChanged') return `phase ${event.phase + 1}`;
  if (event.kind === 'signalled') return `“${event.name}”`;
  if (event.kind === 'transformed') return `became ${event.type}`;
  return event.kind === 'factionChanged' ? `joined ${event.faction}` : undefined;
}

export class Journal {
  #subject: number | undefined;
  #fate: Fate | undefined;
  #summary = '';
  #health: Story['health'] = [];
  #milestones: Story['milestones'] = [];
  readonly #lanes = new Map<string, Lane>();

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
  ) {}

  /** Call it after each step, and after any command, with the events since the last call. */
  record(subject: number | undefined, events: readonly WorldEvent[]): void {
    const { world } = this;
    if (subject !== this.#subject) [this.#subject, this.#fate] = [subject, undefined];
    const explanation = subject === undefined ? undefined : world.explain(subject);
    const player = world.player(this.player) as Player;
    this.#extendLanes(explanation, player);
    for (const event of events) this.#note(event);
    this.#summary = explanation ? summaryOf(explanation, this.#fate) : 'The pool has no room for it.';
    const share = (body?: { hp: number; maxHp: number }): number => (body ? Math.min(1, body.hp / body.maxHp || 0) : 0);
    const enemy = world.enemy(subject ?? -1);
    if (world.time < (this.#health.at(-2)?.at ?? Number.NEGATIVE_INFINITY) + SAMPLE_SECONDS) this.#health.pop();
    this.#health.push({ at: world.time, enemy: share(enemy), player: player.hp === Infinity ? 1 : share(player) });
  }

  story(): Story {
    const { time } = this.world;
    const isRecent = ({ at }: { at: number }): boolean => at > time - PAST_SECONDS;
    this.#health = this.#health.filter(isRecent);
    this.#milestones = this.#milestones.filter(isRecent).slice(-MOST_MILESTONES);
    for (const [key, lane] of this.#lanes) {
      lane.spans = lane.spans.filter(({ to }) => to > time - PAST_SECONDS);
      lane.marks = lane.marks.filter(isRecent);
      if (!lane.why && lane.spans.length + lane.marks.length === 0) this.#lanes.delete(key);
    }
    const lanes = [...this.#lanes.values()].sort((a, b) => LANE_KINDS.indexOf(a.kind) - LANE_KINDS.indexOf(b.kind));
    return {
      time,
      subject: this.#subject,
      summary: this.#summary,
      health: this.#health,
      milestones: this.#milestones,
      lanes,
    };
  }

  #laneOf(kind: Lane['kind'], name: string): Lane | undefined {
    const key = `${kind} ${name}`;
    if (!this.#lanes.has(key) && this.#lanes.size < MOST_LANES) {
      this.#lanes.set(key, { key, kind, name, why: '', spans: [], marks: [] });
    }
    return this.#lanes.get(key);
  }

  #extendLanes(explanation: Explanation | undefined, player: Player): void {
    const { time } = this.world;
    const present = new Map(
      lanesOf(this.world, explanation, player).map((now) => [this.#laneOf(now.kind, now.name), now]),
    );
    for (const lane of this.#lanes.values()) {
      const { mood, why = '', seconds } = present.get(lane) ?? {};
      const last = lane.spans.at(-1);
      if (last && lane.mood) last.to = time;
      if (mood && mood !== lane.mood) lane.spans.push({ from: time, to: time, mood });
      Object.assign(lane, { mood, why, seconds });
    }
  }

  #note(event: WorldEvent): void {
    const at = this.world.time;
    const isOwn = 'id' in event && event.id === this.#subject;
    if (isOwn && (event.kind === 'died' || event.kind === 'despawned')) this.#fate = event;
    const text = milestoneOf(event, isOwn)?.slice(0, LONGEST_MILESTONE);
    const last = this.#milestones.at(-1);
    if (text && (text !== last?.text || at > last.at + 1)) this.#milestones.push({ at, text });
    if (event.kind !== 'fired' && event.kind !== 'interrupted') return;
    if (!isOwn && event.player === undefined) return;
    const marks = this.#laneOf(isOwn ? 'skill' : 'player skill', event.ability)?.marks;
    if (marks && (marks.at(-1)?.at ?? -1) <= at - SAMPLE_SECONDS) marks.push({ at, kind: event.kind });
  }
}
