import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';

const CHARACTER = 99;
const FULL_HP = 1e9;
/** How long it waits to be struck before it starts the fight anew, and how long it then stays and is away. */
const PROVOKE_MS = 500;
const STAY_MS = 100;
const AWAY_MS = 150;

/** A pack's source, with an ogre that fights whoever hurts it, for good, and players who can take that. */
export function withOgre(source) {
  const ogre = {
    behavior: 'melee',
    aggro: 'passive',
    hp: 1e9,
    damage: 1,
    speed: 100,
    attackRange: 150,
    attackInterval: 0.05,
  };
  return {
    ...source,
    player: { ...source.player, hp: FULL_HP, regen: 0 },
    enemies: { ...source.enemies, ogre },
    spawns: [...source.spawns, { enemy: 'ogre', x: 0, y: -100, wanderRadius: 0 }],
  };
}

/** A client that fights the ogre, and keeps hanging up and coming back in the middle of it. */
export class Duelist {
  /** `{ askedAt, joinedAt, firstHp, lastHp, resumed }`. `resumed` says that the ogre struck before it was provoked. */
  visits = [];
  #timer;
  #socket;

  constructor() {
    onTestFinished(() => this.stop());
  }

  /** Plays there until `stop`. */
  fight(url, query = {}) {
    this.stop();
    const socket = io(url, { query, transports: ['websocket'], reconnection: false, forceNew: true, timeout: 2000 });
    this.#socket = socket;
    const after = (ms, action) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(action, ms);
    };
    const comeBack = () => after(AWAY_MS, () => this.fight(url, query));
    const visit = { askedAt: Date.now() };
    let provoked = false;
    socket
      .on('connect', () => socket.emit('player:join', { characterId: CHARACTER }))
      .on('connect_error', comeBack)
      .on('disconnect', comeBack)
      .on('player:join_error', () => after(1000, comeBack))
      .on('combat:health_update', ({ characterId, health }) => {
        if (characterId !== CHARACTER) return;
        if (!visit.joinedAt) this.visits.push(Object.assign(visit, { joinedAt: Date.now(), firstHp: health }));
        visit.lastHp = health;
      })
      .on('enemy:spawn', ({ enemyId, templateId }) => {
        if (templateId !== 'ogre') return;
        after(PROVOKE_MS, () => {
          provoked = true;
          socket.emit('combat:attack', { targetEnemyId: enemyId });
        });
      })
      .once('enemy:attack', () => {
        visit.resumed = !provoked;
        after(STAY_MS, () => socket.io.engine.close());
      });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#socket?.off().disconnect();
  }

  /**
   * Within one run of the zone, it must never come back with more HP than it left with. A crash may undo the last
   * moments of a run, but nothing from before the run. `starts` has the time at which each run began.
   */
  judge(starts) {
    const problems = [];
    const runAt = (time) => starts.filter((start) => start <= time).length;
    let storedHp = FULL_HP;
    let hitWhileAway = 0;
    for (const [index, visit] of this.visits.entries()) {
      const last = this.visits[index - 1];
      const sameRun = last && runAt(last.askedAt) === runAt(visit.joinedAt);
      if (visit.firstHp > (sameRun ? last.lastHp : storedHp)) problems.push({ kind: 'healed', last, visit });
      if (sameRun && visit.firstHp < last.lastHp) hitWhileAway++;
      // The first visit of a run shows what was stored.
      if (last && runAt(last.joinedAt) < runAt(visit.askedAt)) storedHp = visit.firstHp;
    }
    const resumed = this.visits.filter((visit) => visit.resumed).length;
    return { problems, reconnections: this.visits.length, resumed, hitWhileAway, hurtAcrossRuns: storedHp < FULL_HP };
  }
}
