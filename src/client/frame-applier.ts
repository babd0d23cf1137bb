import { FRAMES_PER_SECOND, List, type ZoneInfo } from '../wire/frame.js';
import { type FrameNotice, FrameReader, type StreamBody } from '../wire/frame-reader.js';
import type { Course } from '../wire/missiles.js';
import type { Emit, MirrorState } from './mirror-state.js';
import { Missile } from './missile.js';

/** The share of a frame's lateness that is treated as clock drift. The rest is treated as network jitter. */
const DRIFT_SHARE = 0.05;
/**
 * A frame that is this many milliseconds late means that the server stalled or the route changed, so the clocks are
 * synchronised again.
 */
const MAX_LATENESS_MS = 1000;

/** Version 1 of the stream moves a missile in each frame. That is the same as a new course in each. */
function courseOf({ x, y, vx, vy, third: radius }: StreamBody): Course {
  const [heading, speed] = [Math.atan2(vy, vx), Math.hypot(vx, vy) * FRAMES_PER_SECOND];
  return { ago: 0, seconds: Infinity, x, y, z: 0, radius, growth: 0, heading, turn: 0, speed, accelerate: 0 };
}

/** Decodes the compact stream, and applies each frame to the mirror's state. */
export class FrameApplier {
  /** Set from the stream's start to its stop. */
  zone: ZoneInfo | undefined;
  /** The client's own character, as the server has it. */
  own: StreamBody | undefined;
  readonly #state: MirrorState;
  readonly #emit: Emit;
  readonly #reader = new FrameReader();
  /**
   * The local clock minus the server's, estimated from the fastest recent frames. Samples are timed by the server's
   * clock plus this offset, so network jitter does not affect them.
   */
  #offset = Number.POSITIVE_INFINITY;
  #lastAt = 0;

  constructor(state: MirrorState, emit: Emit) {
    this.#state = state;
    this.#emit = emit;
  }

  /**
   * Applies one message. Returns whether the stream starts in this frame, or `undefined` if the message is only part of
   * a frame.
   * @throws FrameError
   */
  applyFrame(message: Uint8Array, now: number): boolean | undefined {
    const frame = this.#reader.read(message);
    if (!frame) return undefined;
    const { time, notices } = frame;
    const lateness = now - time - this.#offset;
    const starts = notices.some(({ kind }) => kind === 'start');
    const fresh = lateness < 0 || lateness > MAX_LATENESS_MS || starts;
    this.#offset = fresh ? now - time : this.#offset + lateness * DRIFT_SHARE;
    const at = time + this.#offset;
    for (const notice of notices) this.#applyNotice(notice, at);
    const { self, enemies } = this.#state;
    // The target may have died while the stream was paused, in which case its death was never sent.
    if (starts && self.target !== undefined && !enemies.has(self.target)) self.target = undefined;
    this.#applyPositions(at);
    this.#lastAt = at;
    return starts;
  }

  #applyNotice(notice: FrameNotice, at: number): void {
    const state = this.#state;
    switch (notice.kind) {
      case 'start':
      case 'stop':
        this.zone = notice.kind === 'start' ? notice.zone : undefined;
        this.own = undefined;
        state.self.id = this.zone?.self.id ?? state.self.id;
        if (!this.zone) state.self.target = undefined;
        state.clear();
        break;
      case 'event':
        state.applyEvent(notice.event, notice.payload, at);
        if (notice.event === 'player:stats') this.#noteSpeed(notice.payload);
        break;
      case 'enemy': {
        const { body, type, health, maxHealth, extras } = notice;
        const identity = { enemyId: body.id as number, templateId: type.id, name: type.name, level: type.level };
        const spawn = { ...identity, health, maxHealth, x: body.x, y: body.y, z: body.third, ...extras };
        body.jumped = false;
        state.addEnemy(spawn, type.radius, at, body.flags);
        this.#emit('enemy:spawn', spawn);
        break;
      }
      case 'player': {
        const { body, name, health, maxHealth } = notice;
        const { id, x, y, third: z } = body;
        if (id === state.self.id) {
          this.own = body;
          state.setHealth(id, health, maxHealth);
        } else state.addPlayer({ characterId: id, characterName: name, x, y, z, health, maxHealth }, at);
        break;
      }
      case 'leave':
        // The missile ended at some time since the last frame, so assume halfway.
        Object.assign(state.missiles.get(notice.id as number) ?? {}, { until: (this.#lastAt + at) / 2 });
        break;
      default: {
        const { kind, body, type } = notice;
        const identity = { missileId: body.id as number, kind, templateId: type.id, skill: '', faction: 'enemies' };
        state.missiles.set(identity.missileId, new Missile(identity, courseOf(body), at));
      }
    }
  }

  #noteSpeed(stats: unknown): void {
    const { speed } = Object(stats);
    if (this.zone && typeof speed === 'number') this.zone.self.speed = speed;
  }

  #applyPositions(at: number): void {
    const state = this.#state;
    const { lists } = this.#reader;
    for (const { id, x, y, third, flags, jumped } of lists[List.enemies].values()) {
      const enemy = state.enemies.get(id as number);
      if (!enemy) continue;
      enemy.flags = flags;
      state.moveEnemy(enemy, at, x, y, third, jumped);
    }
    for (const { id, x, y, third, jumped } of lists[List.players].values()) {
      state.players.get(id)?.addSample(at, x, y, third, jumped);
    }
    for (const missiles of lists.slice(List.missiles)) {
      for (const body of missiles.values()) state.missiles.get(body.id as number)?.addCourse(courseOf(body), at);
    }
  }
}
