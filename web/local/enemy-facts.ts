/** Puts what a world knows of one enemy into words, for its card. */
import { EnemyFlag, type Explanation, type PlayerId, type Point, type StatusView, type World } from 'mobwright';
import { whole } from '../ui/format.js';
import type { Fate } from './fates.js';

/** A label and its text. A row with no text is left out. */
export type Fact = [label: string, text: string | undefined];

const place = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;

function named(player: PlayerId | undefined, enemy?: number): string | undefined {
  return player !== undefined ? `player ${player}` : enemy !== undefined ? `enemy ${enemy}` : undefined;
}

function statusFact({ kind, stacks, seconds }: StatusView): Fact {
  return [
    stacks > 1 ? `${kind} ×${stacks}` : kind,
    Number.isFinite(seconds) ? `${seconds.toFixed(1)} s left` : 'until cleansed',
  ];
}

const DEPARTURES = {
  evicted: 'Evicted: the pool was full, and a newcomer needed its place.',
  expired: 'Its lifetime ran out.',
  leashed: 'The leash removed it: it was too far from every player.',
  arrived: 'It reached the end of its lane.',
  removed: 'Removed, by the game or with the enemy that summoned it.',
};

export function summaryOf({ state, summary }: Explanation, fate: Fate | undefined): string {
  // The card opens on a living enemy, so an id that is unknown now is one that a replay has gone back before.
  if (state === 'unknown') return 'It has not spawned yet.';
  if (state !== 'gone' || !fate) return summary;
  if (fate.kind === 'despawned') return DEPARTURES[fate.reason];
  const killer = named(fate.byEnemy === undefined ? fate.by : undefined, fate.byEnemy);
  return killer ? `Killed by ${killer}${fate.skill ? `, with ${fate.skill}` : ''}.` : 'It has died.';
}

function evictionOf(world: World, { key, protected: isProtected, evictionRank }: Explanation): string | undefined {
  if (key !== undefined) return undefined;
  if (isProtected) return 'never: it is protected';
  if (evictionRank === undefined) return 'never: a full pool refuses newcomers';
  const [most, more] = world.overflow === 'evict-oldest' ? ['oldest', 'older'] : ['farthest', 'farther'];
  return evictionRank === 0 ? `next, as the ${most}` : `after ${whole(evictionRank)} ${more}`;
}

function hasTransientBoss({ columns: { count, flags } }: World): boolean {
  return flags.subarray(0, count).some((bits) => (bits & (EnemyFlag.boss | EnemyFlag.resident)) === EnemyFlag.boss);
}

/** The world's leash acts on those that `teleport` or `despawn`. The other policies are the enemy's own. */
function leashOf(world: World, { leash }: Explanation): string | undefined {
  if (leash === 'none') return undefined;
  if (leash !== 'teleport' && leash !== 'despawn') return leash;
  if (!world.leashEnabled || world.leashDistance === Number.POSITIVE_INFINITY) return undefined;
  return world.pack.leash?.pauseForBoss && hasTransientBoss(world) ? 'rests while a boss lives' : leash;
}

export function factsOf(world: World, explanation: Explanation): Fact[] {
  const enemy = world.enemy(explanation.id);
  const { skills, target, targetEnemy } = explanation;
  const listed = new Set([...skills.map(({ id }) => id), ...(enemy?.statuses ?? []).map(({ kind }) => kind)]);
  const timers = Object.entries(explanation.timers).flatMap(([name, left]): Fact[] =>
    listed.has(name) ? [] : [[name, `${left.toFixed(1)} s`]],
  );
  if (!enemy) return timers;
  return [
    ['state', explanation.state],
    ['health', `${whole(Math.ceil(enemy.hp))} / ${whole(enemy.maxHp)}`],
    ['faction', enemy.faction],
    ['affixes', enemy.affixes.join(', ')],
    ['owner', named(enemy.owner)],
    ['stance', enemy.stance],
    ['target', named(target, targetEnemy)],
    ...enemy.statuses.map(statusFact),
    ...skills.map(({ id, reason }): Fact => [id, reason]),
    ...timers,
    ['goal', explanation.goal && place(explanation.goal)],
    ['home', explanation.home && place(explanation.home)],
    ...explanation.threat.map(({ player, threat }): Fact => [`threat of ${player}`, whole(threat)]),
    ...explanation.enemyThreat.map(({ enemy: id, threat }): Fact => [`threat of enemy ${id}`, whole(threat)]),
    ['leash', leashOf(world, explanation)],
    ['evicted', evictionOf(world, explanation)],
  ];
}
