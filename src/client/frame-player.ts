import { List, type ZoneInfo } from '../wire/frame.js';
import { type FrameNotice, FrameReader, type StreamBody } from '../wire/frame-reader.js';
import { Projectile } from './entities.js';
import type { Announce, Scene, Volley } from './scene.js';

/** How much of a frame's lateness is put down to the clocks, rather than to the network. */
const DRIFT_SHARE = 0.05;
/** Milliseconds. A frame this late means that the server stood still, or that the route has changed. */
const LONGEST_LATENESS = 1000;

/** Plays a compact stream into a scene. */
export class FramePlayer {
  /** Set from the stream's start to its stop. */
  zone: ZoneInfo | undefined;
  /** The client's own character, as the server has it. */
  own: StreamBody | undefined;
  readonly #scene: Scene;
  readonly #announce: Announce;
  readonly #reader = new FrameReader();
  /** The local clock less the server's, by the quickest of the recent frames. Jitter then moves no sample. */
  #offset = Number.POSITIVE_INFINITY;
  #lastAt = 0;

  constructor(scene: Scene, announce: Announce) {
    this.#scene = scene;
    this.#announce = announce;
  }

  /**
   * Returns whether the stream starts in this frame, or nothing if the message is only a part of one.
   * @throws FrameError
   */
  play(message: Uint8Array, now: number): boolean | undefined {
    const frame = this.#reader.read(message);
    if (!frame) return undefined;
    const { time, notices } = frame;
    const lateness = now - time - this.#offset;
    const starts = notices.some(({ kind }) => kind === 'start');
    const fresh = lateness < 0 || lateness > LONGEST_LATENESS || starts;
    this.#offset = fresh ? now - time : this.#offset + lateness * DRIFT_SHARE;
    const at = time + this.#offset;
    for (const notice of notices) this.#apply(notice, at);
    const { self, enemies } = this.#scene;
    // The news of its end may have been lost in the gap.
    if (starts && self.target !== undefined && !enemies.has(self.target)) self.target = undefined;
    this.#follow(at);
    this.#lastAt = at;
    return starts;
  }

  #apply(notice: FrameNotice, at: number): void {
    const scene = this.#scene;
    switch (notice.kind) {
      case 'start':
      case 'stop':
        this.zone = notice.kind === 'start' ? notice.zone : undefined;
        this.own = undefined;
        scene.self.id = this.zone?.self.id ?? scene.self.id;
        if (!this.zone) scene.self.target = undefined;
        scene.clear();
        break;
      case 'event':
        scene.hear(notice.event, notice.payload, at);
        break;
      case 'enemy': {
        const { body, type, health, maxHealth, extras } = notice;
        const identity = { enemyId: body.id as number, templateId: type.id, name: type.name, level: type.level };
        const spawn = { ...identity, health, maxHealth, x: body.x, y: body.y, z: body.third, ...extras };
        body.jumped = false;
        scene.addEnemy(spawn, type.radius, at, body.flags);
        this.#announce('enemy:spawn', spawn);
        break;
      }
      case 'player': {
        const { body, name, health, maxHealth } = notice;
        const { id, x, y, third: z } = body;
        if (id === scene.self.id) {
          this.own = body;
          scene.setHealth(id, health, maxHealth);
        } else scene.addPlayer({ characterId: id, characterName: name, x, y, z, health, maxHealth }, at);
        break;
      }
      case 'shot':
      case 'shockwave': {
        const { id, x, y, third } = notice.body;
        const { known } = notice.kind === 'shot' ? scene.shots : scene.shockwaves;
        known.set(id as number, new Projectile(id as number, notice.type.id, at, x, y, third));
        break;
      }
      case 'leave': {
        const projectile = (notice.list === List.shots ? scene.shots : scene.shockwaves).known.get(notice.id as number);
        // It ended at some time since the last frame.
        projectile?.end((this.#lastAt + at) / 2);
        break;
      }
    }
  }

  #follow(at: number): void {
    const scene = this.#scene;
    const { lists } = this.#reader;
    for (const { id, x, y, third, flags, jumped } of lists[List.enemies].values()) {
      const enemy = scene.enemies.get(id as number);
      if (!enemy) continue;
      enemy.flags = flags;
      scene.moveEnemy(enemy, at, x, y, third, jumped);
    }
    for (const { id, x, y, third, jumped } of lists[List.players].values()) {
      scene.players.get(id)?.arrive(at, x, y, third, jumped);
    }
    this.#fly(List.shots, scene.shots, at);
    this.#fly(List.shockwaves, scene.shockwaves, at);
  }

  #fly(list: List, { known }: Volley, at: number): void {
    for (const { id, x, y, third } of this.#reader.lists[list].values()) {
      known.get(id as number)?.arrive(at, x, y, third);
    }
  }
}
