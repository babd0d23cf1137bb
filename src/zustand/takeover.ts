import type { EnemyType, SpawnRequest, World } from '../index.js';
import { refuse } from '../sim/commands/checks.js';
import { headingOf, readEach } from './arguments.js';
import { checkWritable, EnemyLink } from './enemy-link.js';
import type { EnemyList } from './enemy-list.js';
import type { StoreEnemy } from './types.js';

/** An entry of a list that the game has set: any field may be missing. */
type HandMade = Partial<StoreEnemy>;

/**
 * Makes the world agree with a list and a `nextId` that the game has put in the store. If either is bad, it throws
 * before it changes anything.
 */
export function takeOver(world: World, enemies: EnemyList, held: readonly HandMade[], nextId: number): void {
  if (!Number.isInteger(nextId) || nextId > Math.max(1e15, world.nextId)) {
    refuse('setState: nextId', 'a whole number up to 1e15', nextId);
  }
  readEach(held, 'setState: enemies', (entry) => {
    checkWritable(entry);
    headingOf(entry.sweepDirection);
  });
  const staying = new Set<EnemyLink>();
  const arriving: HandMade[] = [];
  const names = new Set<string>();
  for (const entry of new Set(held)) {
    if (entry.id !== undefined && names.has(entry.id)) continue;
    if (entry.id !== undefined) names.add(entry.id);
    const link = enemies.byName.get(entry.id as string);
    if (link && isSameKind(link, entry)) {
      if (link.object !== entry || Object.isFrozen(entry)) link.adopt(entry);
      staying.add(link);
    } else if ((entry.hp ?? 1) > 0) arriving.push(entry);
  }
  for (const link of enemies.links) {
    if (staying.has(link)) link.pushWrites();
    else world.despawn(link.id);
  }

  // Ids end up past every number in the list, so that no later enemy repeats a name.
  const idAfter = arriving.reduce((after, entry) => Math.max(after, numberOf(entry) + 1), nextId);
  arriving.forEach((entry, at) => {
    // It gets the number in its name if that is free, and leaves enough for the others.
    raiseNextId(world, Math.min(numberOf(entry), idAfter - (arriving.length - at)));
    admit(world, enemies, entry);
  });
  raiseNextId(world, idAfter);
}

/** An enemy's type and protection are settled when it spawns, so an entry that changes them is a new enemy. */
function isSameKind(link: EnemyLink, { typeId = link.typeId, behavior = link.behavior }: HandMade): boolean {
  return typeId === link.typeId && (behavior === 'boss') === (link.behavior === 'boss');
}

/** The 7 of `enemy_7`; -1 for any other id. */
function numberOf({ id }: HandMade): number {
  return Number(/^enemy_(\d{1,15})$/.exec(String(id))?.[1] ?? -1);
}

function raiseNextId(world: World, id: number): void {
  if (id > world.nextId) world.nextId = id;
}

/** Its own type or, if the pack lacks that, the first with its behaviour. */
function typeFor({ pack: { types } }: World, { typeId, behavior = 'chase' }: HandMade): EnemyType {
  return types.find(({ id }) => id === typeId) ?? types.find((type) => type.behavior === behavior) ?? types[0];
}

/** One at a time, so that a list longer than the pool loses those that the pool would evict, and not its tail. */
function admit(world: World, enemies: EnemyList, entry: HandMade): void {
  const { x = 0, z = 0, hp, maxHp, speed, damage } = entry;
  const type = typeFor(world, entry);
  const request: SpawnRequest = { type: type.id, x, y: z, hp, heading: headingOf(entry.sweepDirection) };
  if (maxHp !== undefined) request.maxHp = Math.max(maxHp, hp ?? 0);
  if (entry.behavior === 'boss') request.protected = true;
  const [id] = world.spawn([request]).ids;
  if (id === undefined) return;
  if (speed !== undefined || damage !== undefined) world.updateEnemy(id, { speed, damage });
  enemies.add(new EnemyLink(world, id, type, entry));
}
