/** Plays the workbench's fight many times over, before and after an edit. It runs in a worker. */
import type { Pack } from 'mobwright';
import { type Bot, bots, type MeasuredDifference, type MeasureName, study, type Variant } from 'mobwright/lab';
import { Duel, type DuelSetup, duelPack } from './duel.js';

export interface LabRequest {
  /** Both are a pack's source, as JSON. */
  source: string;
  baseline: string | undefined;
  setup: DuelSetup;
}

/** A mean over the runs. It is missing if no run has a value, or there is no baseline. */
export interface LabRow {
  label: string;
  unit: string;
  before: number | undefined;
  after: number | undefined;
  verdict?: MeasuredDifference['verdict'];
}

export interface LabResult {
  runs: number;
  seconds: number;
  compared: boolean;
  rows: LabRow[];
  /** The damage that each skill did to the player, and that each of the player's did. */
  taken: LabRow[];
  dealt: LabRow[];
}

const RUNS = 10;
const SECONDS = 120;
const MOST_SKILLS = 12;
const MEASURES: [MeasureName, label: string, unit: string][] = [
  ['timeToKill', 'Time to kill it', ' s'],
  ['killed', 'Times it was killed', ''],
  ['damageTaken', 'Damage to the player', ''],
  ['deaths', 'Player’s deaths', ''],
  ['survival', 'First death, or the end', ' s'],
];

type Tally = 'damageBySkill' | 'dealtBySkill';

function meansOf({ runs }: Variant, tally: Tally): Map<string, number> {
  const means = new Map<string, number>();
  for (const [name, amount] of runs.flatMap((run) => Object.entries(run[tally]))) {
    if (amount > 0) means.set(name, (means.get(name) ?? 0) + amount / runs.length);
  }
  return means;
}

function compareDamage(tally: Tally, after: Variant, before: Variant | undefined): LabRow[] {
  const [now, earlier] = [meansOf(after, tally), before && meansOf(before, tally)];
  return [...new Set([...now.keys(), ...(earlier?.keys() ?? [])])]
    .map((label) => ({ label, unit: '', before: earlier && (earlier.get(label) ?? 0), after: now.get(label) ?? 0 }))
    .sort((a, b) => b.after - a.after)
    .slice(0, MOST_SKILLS);
}

export async function runLab(
  { source, baseline, setup }: LabRequest,
  onProgress: (share: number) => void,
): Promise<LabResult> {
  const old: Pack['source'] | undefined =
    baseline !== undefined && baseline !== source ? JSON.parse(baseline) : undefined;
  const against = old && Object.hasOwn(old.enemies, setup.enemy) ? duelPack(old, setup) : undefined;
  const bot: Bot = (world, player, seed) => {
    const [duel, turn] = [new Duel(world, player, setup.enemy), bots[setup.bot](world, player, seed)];
    return (dt) => {
      duel.keepSubject();
      turn(dt);
    };
  };
  const { variants } = await study(duelPack(JSON.parse(source), setup), {
    against,
    bot,
    focus: setup.enemy,
    runs: RUNS,
    duration: SECONDS,
    onProgress: (played, total) => onProgress(played / total),
  });
  const [after, before] = variants.toReversed() as [Variant, Variant?];
  const rows = MEASURES.map(([name, label, unit]): LabRow => {
    const verdict = after.differences.find(({ measure }) => measure === name)?.verdict;
    return { label, unit, before: before?.summary[name]?.mean, after: after.summary[name]?.mean, verdict };
  });
  return {
    runs: RUNS,
    seconds: SECONDS,
    compared: before !== undefined,
    rows,
    taken: compareDamage('damageBySkill', after, before),
    dealt: compareDamage('dealtBySkill', after, before),
  };
}
