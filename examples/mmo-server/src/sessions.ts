import type { AttachedZone } from 'mobwright/server';
import type { Socket } from 'socket.io';
import type { Accounts, Character } from './accounts.js';
import { castFrostNova } from './frost-nova.js';
import type { GroundLoot } from './ground-loot.js';

type Payload = Record<string, unknown>;

/** The game's own handlers. The zone listens to no socket: it hears of players through `join`, `drop` and `world`. */
export function sessions(zone: AttachedZone, accounts: Accounts, loot: GroundLoot): (socket: Socket) => void {
  const { world } = zone;
  const sockets = new Map<Character, Socket>();

  return (socket) => {
    let character: Character | undefined;
    let movedAt = 0;

    /** Handles a request, once the socket has joined. */
    function request(event: string, handle: (character: Character, payload: Payload) => void): void {
      socket.on(event, (payload) => character && handle(character, Object(payload)));
    }

    socket.on('player:join', (sent) => {
      const payload: Payload = Object(sent);
      const claimed = accounts.withToken(payload.token);
      if (!claimed || character) {
        socket.emit('player:join_error', { error: character ? 'Already joined' : 'Log in first' });
        return;
      }
      sockets.get(claimed)?.disconnect(true);
      sockets.set(claimed, socket);
      character = claimed;
      const { id, name, xp, leftAs } = character;
      // One whose connection dropped in a fight may still be in the world.
      const { x, y, z } = world.player(id) ?? leftAs ?? world.pack.player.start;
      socket.emit('player:joined', { success: true, characterId: id, x, y, z });
      // The payload says whether this client wants the compact stream.
      zone.join(socket, { id, name, ...leftAs, x, y, z, level: 1 + Math.floor(xp / 100) }, payload);
      loot.showBag(character);
    });

    request('disconnect', (leaver) => {
      sockets.delete(leaver);
      zone.drop(leaver.id, ({ x, y, z, hp, maxHp }) => {
        leaver.leftAs = { x, y, z, hp, maxHp };
      });
      character = undefined;
    });

    // How far to trust a client's moves is the game's own affair. This one allows its speed, and half a second more.
    request('player:position', ({ id }, { x, y }) => {
      const player = world.player(id);
      if (!player?.alive || typeof x !== 'number' || typeof y !== 'number') return;
      const now = performance.now() / 1000;
      const earliest = Math.max(movedAt, now - 0.5);
      const seconds = Math.hypot(x - player.x, y - player.y) / player.speed;
      if (earliest + seconds <= now) {
        movedAt = earliest + seconds;
        world.movePlayer(id, x, y);
      } else socket.emit('player:corrected', { x: player.x, y: player.y, z: player.z });
    });

    request('combat:attack', ({ id }, { targetEnemyId }) => {
      if (typeof targetEnemyId === 'number' && zone.sees(id, targetEnemyId)) world.startAttack(id, targetEnemyId);
    });
    request('combat:stop_attack', ({ id }) => world.stopAttack(id));
    request('combat:respawn', ({ id }) => world.revivePlayer(id));

    request('skill:cast', (caster) => {
      const reason = castFrostNova(zone, caster);
      if (reason) socket.emit('skill:refused', { reason });
    });
    request('ground:pick_up', (taker, { pileId }) => {
      const reason = loot.pickUp(taker, pileId);
      if (reason) socket.emit('ground:refused', { reason });
    });
  };
}
