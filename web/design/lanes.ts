/** The rows of the workbench's timeline, as they stand at one moment. */
import type { Enemy, Explanation, Player, SkillState, StatusView, World } from 'mobwright';

/** `held` is a skill that has cooled down, and waits for something else. `active` is a status. */
export type Mood = 'cooling' | 'held' | 'casting' | 'active';

/** In the order in which they are listed. */
export const LANE_KINDS = ['skill', 'status', 'player skill', 'player status'] as const;

export interface LaneNow {
  kind: (typeof LANE_KINDS)[number];
  name: string;
  mood?: Mood;
  /** What it is doing, or waiting for. */
  why: string;
  /** How long the mood will last, if that is known. */
  seconds?: number;
}

const MOODS: Partial<Record<SkillState, Mood>> = { casting: 'casting', cooldown: 'cooling' };

/** The skills that the visitor casts with the number keys, in their order. */
export const manualSkills = ({ pack }: World, { skills }: Player): string[] =>
  skills.filter((id) => pack.skills.find((skill) => skill.id === id)?.manual);

function statusLanes(kind: LaneNow['kind'], statuses: readonly StatusView[]): LaneNow[] {
  return statuses.map(({ kind: name, stacks, seconds }) => {
    const left = Number.isFinite(seconds) ? `${seconds.toFixed(1)} s left.` : 'Until it is cleansed.';
    return { kind, name, mood: 'active', why: stacks > 1 ? `${stacks} stacks, ${left}` : left, seconds };
  });
}

/** The skills that the enemy's type has only in other phases. */
function otherPhases({ pack }: World, { type, phase }: Enemy): LaneNow[] {
  const { forms = [] } = pack.types.find(({ id }) => id === type) ?? {};
  // Of a skill that several phases have, the next one is named. The later entry of a name is the one that counts.
  const order = [...forms.keys()].filter((at) => at < phase).concat([...forms.keys()].slice(phase + 1).reverse());
  return order.flatMap((at) =>
    forms[at].skills
      .map((index) => pack.skills[index])
      .filter(({ on }) => on === 'ready')
      .map(({ id }) => ({
        kind: 'skill',
        name: id,
        why: at < phase ? `It ended with phase ${at + 1}.` : `It comes in phase ${at + 1}.`,
      })),
  );
}

function enemyLanes(world: World, { id, skills }: Explanation): LaneNow[] {
  const enemy = world.enemy(id);
  if (!enemy) return [];
  const own = skills.map(({ id: name, state, seconds, reason }): LaneNow => {
    const mood = state === 'on-demand' ? undefined : (MOODS[state] ?? 'held');
    return { kind: 'skill', name, mood, why: reason, seconds: mood === 'held' ? undefined : seconds };
  });
  const others = otherPhases(world, enemy).filter(({ name }) => !skills.some((skill) => skill.id === name));
  return [...own, ...others, ...statusLanes('status', enemy.statuses)];
}

function playerLanes(world: World, player: Player): LaneNow[] {
  const manual = manualSkills(world, player);
  const skills = player.skills.map((name): LaneNow => {
    const seconds = player.cooldowns[name];
    if (seconds > 0)
      return { kind: 'player skill', name, mood: 'cooling', why: `Ready in ${seconds.toFixed(1)} s.`, seconds };
    const why = manual.includes(name) ? `Ready: press ${manual.indexOf(name) + 1}.` : 'Ready, and fires when it can.';
    return { kind: 'player skill', name, mood: 'held', why };
  });
  return [...skills, ...statusLanes('player status', player.statuses)];
}

export function lanesOf(world: World, explanation: Explanation | undefined, player: Player): LaneNow[] {
  return [...(explanation ? enemyLanes(world, explanation) : []), ...playerLanes(world, player)];
}
