/** Notes what the workbench's enemy does, step by step, for the timeline. */
import type { Explanation, PlayerId, World, WorldEvent } from 'mobwright';
import { summaryOf } from '../local/enemy-facts.js';
import type { Fate } from '../local/fates.js';
import { type LaneNow, lanesOf, type Mood } from './lanes.js';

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
    this.#extendLanes(explanation);
    for (const event of events) this.#note(event);
    this.#summary = explanation ? summaryOf(explanation, this.#fate) : 'The pool has no room for it.';
    const share = (body?: { hp: number; maxHp: number }): number => (body ? Math.min(1, body.hp / body.maxHp || 0) : 0);
    const [enemy, player] = [world.enemy(subject ?? -1), world.player(this.player)];
    if (world.time < (this.#health.at(-2)?.at ?? Number.NEGATIVE_INFINITY) + SAMPLE_SECONDS) this.#health.pop();
    this.#health.push({ at: world.time, enemy: share(enemy), player: player?.hp === Infinity ? 1 : share(player) });
  }

  story(): Story {
    const { time } = this.world;
    const isRecent = ({ at }: { at: number }): boolean => at > time - PAST_SECONDS;
    this.#health = this.#health.filter(isRecent);
    this.#milestones = this.#milestones.filter(isRecent).slice(-MOST_MILESTONES);
    for (const [key, lane] of this.#lanes) {
      lane.spans = lane.spans.filter(({ to }) => to > time - PAST_SECONDS);
      lane.marks = lane.marks.filter(isRecent);
      if (lane.spans.length === 0) this.#lanes.delete(key);
    }
    const lanes = [...this.#lanes.values()];
    return {
      time,
      subject: this.#subject,
      summary: this.#summary,
      health: this.#health,
      milestones: this.#milestones,
      lanes,
    };
  }

  #extendLanes(explanation: Explanation | undefined): void {
    const { time } = this.world;
    const present = new Map(lanesOf(this.world, explanation, this.player).map((now) => [now.key, now]));
    for (const lane of this.#lanes.values()) {
      const last = lane.spans.at(-1);
      if (last && last.mood === lane.mood) last.to = time;
      if (!present.has(lane.key)) Object.assign(lane, { mood: undefined, why: '', seconds: undefined });
    }
    for (const [key, now] of present) {
      if (!this.#lanes.has(key) && this.#lanes.size >= MOST_LANES) continue;
      const lane = this.#lanes.get(key) ?? { ...now, mood: undefined, spans: [], marks: [] };
      if (now.mood && now.mood !== lane.mood) lane.spans.push({ from: time, to: time, mood: now.mood });
      this.#lanes.set(key, Object.assign(lane, now));
    }
  }

  #note(event: WorldEvent): void {
    const at = this.world.time;
    if (event.kind === 'playerDied') this.#milestones.push({ at, text: 'player died' });
    if (!('id' in event) || event.id !== this.#subject) return;
    if (event.kind === 'died' || event.kind === 'despawned') {
      this.#fate = event;
      this.#milestones.push({ at, text: event.kind === 'died' ? 'died' : event.reason });
    } else if (event.kind === 'phaseChanged') {
      this.#milestones.push({ at, text: `phase ${event.phase + 1}` });
    } else if (event.kind === 'signalled') {
      this.#milestones.push({ at, text: `“${event.name}”` });
    } else if (event.kind === 'fired') {
      const marks = this.#lanes.get(`skill ${event.ability}`)?.marks;
      if (marks && (marks.at(-1)?.at ?? -1) <= at - SAMPLE_SECONDS) marks.push({ at, kind: event.kind });
    }
  }
}
