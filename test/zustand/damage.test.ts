import { describe, expect, it } from 'vitest';
import { ofKind, packOf } from '../support/world.js';
import { drones, idsOf, ORIGIN, storeOf } from './store-of.js';

describe('damage', () => {
  it('wounds, flashes and stamps the enemy at once', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    const [enemy] = get().enemies;
    const result = get().damageEnemy('enemy_0', 5, 1234);
    expect(result.killed).toBe(false);
    expect(result.enemy).toBe(enemy);
    expect(enemy).toMatchObject({ hp: 15, lastHitTime: 1234, hitFlashTimer: 0.12 });
    get().tick(0.1, ORIGIN);
    expect(enemy.hitFlashTimer).toBeCloseTo(0.02);
    get().tick(0.1, ORIGIN);
    expect(enemy.hitFlashTimer).toBe(0);
    expect(get().damageEnemy('enemy_0', 1).enemy.lastHitTime).toBe(200);
  });

  it('returns the fallen once, with its place and reward, and credits the player', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    get().enemies[0].z = 7;
    expect(get().damageEnemy('enemy_0', 25)).toMatchObject({
      killed: true,
      enemy: { x: 200, z: 7, hp: 0, xpReward: 12 },
    });
    expect(get().enemies).toEqual([]);
    expect(get().damageEnemy('enemy_0', 25)).toEqual({ killed: false, enemy: null });
    expect(ofKind(get().consumeEvents(), 'died')).toMatchObject([{ id: 0, y: 7, xpFor: [{ player: 1, xp: 12 }] }]);
  });

  it('sums the hits of a batch for each enemy, and skips unknown ids', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(3));
    const hits = [
      ['enemy_1', 12],
      ['nobody', 1],
      ['enemy_0', 4],
      ['enemy_1', 12],
      ['enemy_1', 12],
      ['enemy_0', 4],
    ].map(([enemyId, damage]) => ({ enemyId, damage }));
    expect(get().damageEnemiesBatch(hits, 50)).toMatchObject([
      { killed: true, enemy: { id: 'enemy_1' } },
      { killed: false, enemy: { id: 'enemy_0', hp: 12, lastHitTime: 50 } },
    ]);
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_2']);
    expect(ofKind(get().consumeEvents(), 'damaged').map((event) => event.amount)).toEqual([36, 8]);
    expect(get().damageEnemiesBatch([])).toEqual([]);
  });

  it('leaves no mark on an immune enemy', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    get().world.updateEnemy(0, { immune: true });
    expect(get().damageEnemy('enemy_0', 99, 5).enemy).toMatchObject({
      hp: 20,
      lastHitTime: -Infinity,
      hitFlashTimer: 0,
    });
  });

  it("lists a splitter's parts in the update that removes it", () => {
    const pack = packOf({ blob: { hp: 1, onDeath: { summon: { enemy: 'drop', count: 2 } } }, drop: { hp: 1 } });
    const { get, heard } = storeOf({ pack });
    get().spawnEnemy('blob', 50, 0);
    get().damageEnemy('enemy_0', 1);
    expect(heard.map(({ enemies }) => enemies.map((enemy) => enemy.typeId))).toEqual([['blob'], ['drop', 'drop']]);
  });

  it('pays nothing for killEnemy', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(2));
    get().consumeEvents();
    get().killEnemy('enemy_0');
    expect(idsOf(get)).toEqual(['enemy_1']);
    expect(get().consumeEvents()).toMatchObject([{ kind: 'despawned', id: 0, reason: 'removed' }]);
  });
});
