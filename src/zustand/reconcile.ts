import type { EnemyType, SpawnRequest, World } from '../index.js';
import { refuse } from '../sim/api/checks.js';
import { headingOf, readEach } from './arguments.js';
import { checkWritable, EnemyBinding } from './enemy-binding.js';
import type { EnemyList } from './enemy-list.js';
import type { StoreEnemy } from './types.js';

/** An entry of an `enemies` list that the game has passed to `setState`. Any field may be missing. */
type GameEntry = Partial<StoreEnemy>;

/**
 * Spawns, updates and despawns enemies until the world matches the `enemies` and `nextId` that the game has passed to
 * `setState`. If either is invalid, it throws before it changes anything.
 */
export function reconcileEnemies(
  world: World,
  enemies: EnemyList,
  entries: readonly GameEntry[],
  nextId: number,
): void {
  if (!Number.isInteger(nextId) || nextId > Math.max(1e15, world.nextId)) {
    refuse('setState: nextId', 'a whole number up to 1e15', nextId);
  }
  readEach(entries, 'setState: enemies', (entry) => {
    checkWritable(entry);
    headingOf(entry.sweepDirection);
  });
  const staying = new Set<EnemyBinding>();
  const arriving: GameEntry[] = [];
  const names = new Set<string>();
  for (const entry of new Set(entries)) {
    if (entry.id !== undefined && names.has(entry.id)) continue;
    if (entry.id !== undefined) names.add(entry.id);
    const binding = enemies.byName.get(entry.id as string);
    if (binding && isSameKind(binding, entry)) {
      if (binding.object !== entry || Object.isFrozen(entry)) binding.adopt(entry);
      staying.add(binding);
    } else if ((entry.hp ?? 1) > 0) arriving.push(entry);
  }
  for (const binding of enemies.bindings) {
    if (staying.has(binding)) binding.pushWrites();
    else world.despawn(binding.id);
  }

  // `nextId` must end up above every number used in the list, so that no later enemy repeats a string id.
  const idAfter = arriving.reduce((after, entry) => Math.max(after, numberOf(entry) + 1), nextId);
  arriving.forEach((entry, at) => {
    // Give `enemy_7` the numeric id 7 if that is still free and leaves enough ids for the entries after it.
    raiseNextId(world, Math.min(numberOf(entry), idAfter - (arriving.length - at)));
    spawnEntry(world, enemies, entry);
  });
  raiseNextId(world, idAfter);
}

/** An enemy's type and protection are fixed when it spawns, so an entry that changes either is a new enemy. */
function isSameKind(
  binding: EnemyBinding,
  { typeId = binding.typeId, behavior = binding.behavior }: GameEntry,
): boolean {
  return typeId === binding.typeId && (behavior === 'boss') === (binding.behavior === 'boss');
}

/** The number in an id such as `enemy_7`, or -1 for an id of any other form. */
function numberOf({ id }: GameEntry): number {
  return Number(/^enemy_(\d{1,15})$/.exec(String(id))?.[1] ?? -1);
}

function raiseNextId(world: World, id: number): void {
  if (id > world.nextId) world.nextId = id;
}

/** The entry's type. If the pack has no such type, it falls back to the first type with the same behaviour. */
function typeFor({ pack: { types } }: World, { typeId, behavior = 'chase' }: GameEntry): EnemyType {
  return types.find(({ id }) => id === typeId) ?? types.find((type) => type.behavior === behavior) ?? types[0];
}

/**
 * Spawns one entry. Entries are not batched, so that a list longer than the pool loses the enemies that the pool's
 * policy evicts, rather than its last entries.
 */
function spawnEntry(world: World, enemies: EnemyList, entry: GameEntry): void {
  const { x = 0, z = 0, hp, maxHp, speed, damage } = entry;
  const type = typeFor(world, entry);
  const request: SpawnRequest = { type: type.id, x, y: z, hp, heading: headingOf(entry.sweepDirection) };
  if (maxHp !== undefined) request.maxHp = Math.max(maxHp, hp ?? 0);
  if (entry.behavior === 'boss') request.protected = true;
  const [id] = world.spawn([request]).ids;
  if (id === undefined) return;
  if (speed !== undefined || damage !== undefined) world.updateEnemy(id, { speed, damage });
  enemies.add(new EnemyBinding(world, id, type, entry));
}
