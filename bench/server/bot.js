import { WebSocket } from 'ws';
import { List, STREAM_VERSION } from '../../dist/wire/frame.js';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { choosePrey, stride, TURN_SECONDS } from './scene.js';

/** @import { Point } from '../types.js' */
/** @typedef {Point & { enemyId: number, characterId: number, error: string }} Payload The fields that a bot reads, of any event. */
/** @import { PlayerId } from 'mobwright' */

/** Of all bots together. */
export const traffic = { places: 0, bytes: 0, frames: 0, corrections: 0 };

/**
 * A player on a bare WebSocket. It sends what `mobwright/client` would, but keeps only the places that it needs to
 * fight, and draws nothing, so that one core can play more clients than one can serve.
 */
export class Bot {
  joined = false;
  #id;
  #home;
  #self = { x: 0, y: 0 };
  /** @type {PlayerId | undefined} */
  #target;
  #socket;
  #frames;
  /** @type {Map<PlayerId, Point & { id: PlayerId }>} */
  #enemies = new Map();
  /** @type {Map<PlayerId, unknown>} */
  #players = new Map();

  /**
   * @param {string} url
   * @param {number} id
   * @param {Point} home
   * @param {boolean} compact
   */
  constructor(url, id, home, compact) {
    this.#id = id;
    this.#home = home;
    if (compact) {
      this.#frames = new FrameReader();
      this.#enemies = this.#frames.lists[List.enemies];
      this.#players = this.#frames.lists[List.players];
    }
    const address = `${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`;
    this.#socket = new WebSocket(address, { perMessageDeflate: false, skipUTF8Validation: true });
    this.#socket.on('message', (data, binary) => this.#receive(/** @type {Buffer} */ (data), binary));
    this.#socket.on('close', () => {
      this.joined = false;
    });
  }

  get enemiesSeen() {
    return this.#enemies.size;
  }

  get playersSeen() {
    return this.#players.size - Number(this.#players.has(this.#id));
  }

  playTurn() {
    if (!this.joined) return;
    let prey = this.#target === undefined ? undefined : this.#enemies.get(this.#target);
    if (!prey) {
      prey = choosePrey(this.#self, this.#home, this.#enemies.values());
      this.#target = prey?.id;
      if (prey) this.#send('combat:attack', { targetEnemyId: prey.id });
    }
    this.#self = stride(this.#self, prey ?? this.#home, TURN_SECONDS);
    this.#socket.send(`42["player:position",{"x":${this.#self.x},"y":${this.#self.y},"z":0}]`);
    traffic.places++;
  }

  close() {
    this.joined = false;
    this.#socket.terminate();
  }

  /**
   * @param {string} event
   * @param {object} payload
   */
  #send(event, payload) {
    this.#socket.send(`42${JSON.stringify([event, payload])}`);
  }

  /**
   * @param {Buffer} data
   * @param {boolean} binary
   */
  #receive(data, binary) {
    traffic.bytes += data.length;
    if (binary) {
      traffic.frames++;
      for (const notice of this.#frames?.read(data)?.notices ?? [])
        if ('event' in notice) this.#hear(notice.event, /** @type {Payload} */ (notice.payload));
      return;
    }
    const text = data.toString();
    if (text.startsWith('42')) this.#hear(.../** @type {[string, Payload]} */ (JSON.parse(text.slice(2))));
    else if (text === '2') this.#socket.send('3');
    else if (text.startsWith('0')) this.#socket.send('40');
    else if (text.startsWith('40')) {
      const stream = this.#frames && { compact: STREAM_VERSION, bareFrames: true, inventoryChanges: true };
      this.#send('player:join', { characterId: this.#id, ...stream });
    }
  }

  /**
   * @param {string} event
   * @param {Payload} payload
   */
  #hear(event, payload) {
    switch (event) {
      case 'player:join_error':
        throw new Error(payload.error);
      case 'player:joined':
        this.joined = true;
        this.#self = payload;
        break;
      case 'player:corrected':
        traffic.corrections++;
        this.#self = payload;
        break;
      case 'combat:error':
      case 'combat:auto_attack_stopped':
        this.#target = undefined;
        break;
      default:
        if (!this.#frames) this.#follow(event, payload);
    }
  }

  /**
   * @param {string} event
   * @param {Payload} payload
   */
  #follow(event, { enemyId, characterId, x, y }) {
    if (event === 'enemy:spawn' || event === 'enemy:move') this.#enemies.set(enemyId, { id: enemyId, x, y });
    else if (event === 'enemy:death' || event === 'enemy:despawn') this.#enemies.delete(enemyId);
    else if (event === 'player:moved') this.#players.set(characterId, true);
    else if (event === 'player:left') this.#players.delete(characterId);
  }
}
