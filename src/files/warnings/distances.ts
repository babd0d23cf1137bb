/** Warns of distances that contradict each other. */
import type { Pack } from '../../content/pack.js';
import type { Path } from '../../content/problems.js';
import { farthestReach } from '../../sim/pack/skills.js';
import type { Range } from '../../sim/pack/values.js';
import { startingTerrain } from './places.js';
import type { Warn } from './warn.js';

const rounded = (distance: number): number => Number(distance.toPrecision(6));

/** The rings on which enemies arrive must lie inside the leash, and must meet the bounds or the level. */
export function warnOfRings(pack: Pack, warn: Warn): void {
  const { leash, waves, types, source, bounds, navmesh } = pack;
  const box = (navmesh && startingTerrain(pack).level?.box) ?? [bounds.minX, bounds.minY, 0, bounds.maxX, bounds.maxY];
  const [width, height] = [box[3] - box[0], box[4] - box[1]];
  const size = `(${rounded(width)} × ${rounded(height)})`;
  const checkRing = (name: string, [near, far]: Range, leashed: boolean, path: Path, leashPath = path): void => {
    if (leash && leashed && far > leash.distance) {
      const fault = `the leash (${leash.distance}) is shorter than ${name} (${far})`;
      warn('leash', `${fault}, so arrivals are leashed at once; raise leash.distance, or narrow the ring`, leashPath);
    }
    if (near > Math.hypot(width, height) / 2) {
      const fault = navmesh
        ? `the level ${size} is too small for ${name} (${near}), which lies wholly outside it`
        : `the bounds ${size} are too small for ${name} (${near}), which lies wholly outside them`;
      warn('ring', `${fault} for a player in the middle; narrow it${navmesh ? '' : ', or widen bounds'}`, path);
    }
  };
  const isLeashed = (type: Pack['types'][number]): boolean => type.leash === 'teleport' || type.leash === 'despawn';
  if (leash) checkRing('leash.ring', leash.ring, true, ['leash', 'ring'], ['leash', 'distance']);
  // Without a ring of their own, waves use the leash's. Those on lanes use none.
  const ringed = waves && [...waves.phases, ...waves.scheduled].some(({ lane }) => lane === undefined);
  if (ringed && (source.waves?.ring !== undefined || !leash) && types.some(({ spawnRing }) => !spawnRing)) {
    checkRing(
      'waves.ring',
      waves.ring,
      types.some((type) => isLeashed(type) && !type.spawnRing),
      ['waves', 'ring'],
    );
  }
  for (const type of types) {
    if (type.spawnRing) checkRing('spawnRing', type.spawnRing, isLeashed(type), ['enemies', type.id, 'spawnRing']);
  }
}

export function warnOfRanges({ types, player }: Pack, warn: Warn): void {
  for (const { id, aggro, aggroRange, chaseRange, anchoredLeash, keepDistance, behavior, forms } of types) {
    const givesUp = anchoredLeash === 'return' || anchoredLeash === 'give-up';
    if (aggro === 'aggressive' && givesUp && chaseRange !== undefined && aggroRange > chaseRange) {
      const fault = `aggroRange (${aggroRange}) is beyond chaseRange (${chaseRange})`;
      const advice = 'so it overlooks players that it should notice; raise chaseRange, or lower aggroRange';
      warn('aggroRange', `${fault}, ${advice}`, ['enemies', id, 'aggroRange']);
    }
    if (!keepDistance || (behavior !== 'boss' && behavior !== 'sniper_mobile')) continue;
    const reach = Math.max(...forms.map(({ reaches }) => farthestReach(reaches, player.radius, true)));
    if (reach > 0 && keepDistance[0] > reach) {
      const fault = `keepDistance (${keepDistance[0]}) is beyond the range of every attack (${rounded(reach)})`;
      const advice = 'so it comes nearer than that to fight; lower keepDistance, or give an attack more range';
      warn('keepDistance', `${fault}, ${advice}`, ['enemies', id, 'keepDistance']);
    }
  }
}
