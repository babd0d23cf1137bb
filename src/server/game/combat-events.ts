import type { EventKind, StopReason, WorldEvent } from '../../index.js';
import type { ServerPayloads } from '../../wire/events.js';
import type { RunningZone } from '../zone/zone.js';
import type { PlayerEvents } from './player-events.js';

/**
 * A client that is out of range is told to come this much closer than its range, so that one step by the target does
 * not put it out of range again.
 */
const RANGE_MARGIN = 50;

/** The events that `follow` acts on. Reading a player is costly, so it is not done for any other. */
const FOLLOWED = new Set<EventKind>(['playerHit', 'playerHealed', 'playerDied', 'attackStopped', 'outOfRange']);

function stopNotice(reason: StopReason, target: number): ServerPayloads['combat:auto_attack_stopped'] | undefined {
  switch (reason) {
    case 'stopped':
      return { reason: 'Player stopped' };
    case 'switched':
      return { reason: 'Switched target', oldTargetId: target, oldIsEnemy: true };
    case 'player-died':
      return { reason: 'You died' };
    case 'evaded':
    case 'despawned':
    case 'timeout':
      return { reason: 'Target lost' };
    case 'player-left':
      return undefined;
  }
}

/** Turns the characters' side of a fight into the `combat:*` events. */
export class CombatEvents {
  readonly #zone: RunningZone;
  readonly #players: PlayerEvents;

  constructor(zone: RunningZone, players: PlayerEvents) {
    this.#zone = zone;
    this.#players = players;
  }

  /** Sends `combat:damage`. It runs before the zone sends `enemy:health_update` and `enemy:death`. */
  swing(hit: WorldEvent<string, 'damaged'>): void {
    const attacker = hit.swing && this.#players.character(hit.by);
    const target = this.#zone.enemies.bodyOf(hit.id);
    if (!attacker || !target) return;
    this.#zone.broadcaster.send(target.watchers, 'combat:damage', {
      attackerId: attacker.id,
      attackerName: attacker.name,
      targetId: hit.id,
      targetName: target.name,
      isEnemy: true,
      damage: hit.amount,
      isCritical: hit.critical,
      targetHealth: hit.hp,
      targetMaxHealth: hit.maxHp,
      attackerX: attacker.x,
      attackerY: attacker.y,
      attackerZ: attacker.z,
      targetX: hit.x,
      targetY: hit.y,
      targetZ: hit.z,
      timestamp: Date.now(),
    });
  }

  /** Runs after the zone has broadcast the event, so that `enemy:attack` arrives before the victim's new health. */
  follow(event: WorldEvent): void {
    const character = FOLLOWED.has(event.kind) && 'player' in event && this.#players.character(event.player);
    if (!character) return;
    const { broadcaster, enemies, players, world } = this.#zone;
    const { id, name, maxHp, attackRange } = character;

    switch (event.kind) {
      case 'playerHit':
      case 'playerHealed':
        players.health(id, { hp: event.hp, maxHp });
        break;
      case 'playerDied':
        players.health(id, { hp: 0, maxHp });
        players.toWatchers(id, 'combat:death', {
          killedId: id,
          killedName: name,
          killerId: Math.max(0, event.id ?? 0),
          killerName: event.id === undefined ? '' : enemies.nameOf(event.id),
          isEnemy: false,
          targetHealth: 0,
          targetMaxHealth: maxHp,
          timestamp: Date.now(),
        });
        break;
      case 'attackStopped': {
        // The zone stops an attack whose target has left the view.
        const lost = event.reason === 'stopped' && !this.#zone.sees(id, event.id);
        const notice = stopNotice(lost ? 'despawned' : event.reason, event.id);
        if (notice) broadcaster.toPlayer(id, 'combat:auto_attack_stopped', notice);
        break;
      }
      case 'outOfRange': {
        const target = world.enemy(event.id);
        if (!target) break;
        broadcaster.toPlayer(id, 'combat:out_of_range', {
          targetId: target.id,
          isEnemy: true,
          targetX: target.x,
          targetY: target.y,
          targetZ: target.z,
          distance: event.distance,
          requiredRange: Math.max(attackRange - RANGE_MARGIN, (2 * attackRange) / 3),
        });
        break;
      }
    }
  }
}
