import { show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError, noteAt, type Place } from '../errors.js';
import { counted } from '../wording.js';
import type { Monster } from './monsters.js';
import type { Script, SpawnLine } from './scripts.js';

const WANDER_CELLS = 14;
/** Milliseconds: a delay under `least` means `usual`. */
const RESPAWN = { least: 1000, usual: 5000 } as const;

export interface Field {
  readonly map: string | undefined;
  readonly size: readonly [columns: number, rows: number];
  readonly cell: number;
  /** By `Id`, and by `AegisName` in capitals. */
  readonly monsters: ReadonlyMap<string, Monster>;
}

function spawnOf(line: SpawnLine, monster: Monster, { size, cell }: Field) {
  const anywhere = line.x === 0 && line.y === 0;
  const centre = anywhere ? size.map((cells) => cells / 2) : [line.x + 0.5, line.y + 0.5];
  const reach = anywhere ? centre : [line.xs, line.ys].map((cells) => Math.max(0, cells - 1));
  return {
    enemy: monster.key,
    x: centre[0] * cell,
    y: centre[1] * cell,
    count: line.amount,
    ...(reach.some(Boolean) && { area: reach.map((cells) => cells * cell) }),
    ...(monster.wanders && { wanderRadius: WANDER_CELLS * cell }),
    respawn: (line.delay < RESPAWN.least ? RESPAWN.usual : line.delay) / 1000,
    ...(line.boss && line.variance > 0 && { respawnVariance: line.variance / 1000 }),
  };
}

/** The spawns of one map. `places` runs parallel to `spawns`. */
export function spawnsOf(scripts: readonly Script[], field: Field, notes: string[]) {
  const { map } = field;
  const spawns: ReturnType<typeof spawnOf>[] = [];
  const places: Place[] = [];
  let residents = 0;
  for (const { file, lines, others } of scripts) {
    const here = lines.filter((line) => line.map === map);
    const [spawnsBefore, residentsBefore] = [spawns.length, residents];
    for (const line of here) {
      const monster = field.monsters.get(line.monster.toUpperCase());
      if (!monster) {
        notes.push(
          noteAt(line.place, `skipped line ${line.place.line}: the database has no monster ${show(line.monster)}`),
        );
        continue;
      }
      if (line.x >= field.size[0] || line.y >= field.size[1]) {
        notes.push(noteAt(line.place, `${line.x},${line.y} is outside ${field.size.join('x')} cells; give --size`));
      }
      spawns.push(spawnOf(line, monster, field));
      places.push(line.place);
      residents += line.amount;
    }
    if (residents > LIMITS.enemies) throw fileError(file, `has ${residents} monsters; the limit is ${LIMITS.enemies}`);
    const used = `${counted(spawns.length - spawnsBefore, 'spawn')} of ${counted(residents - residentsBefore, 'monster')}`;
    notes.push(`${file}: ${used}${map === undefined ? '' : ` on ${map}`}`);
    const leftOut = Object.entries({
      'of other maps': counted(lines.length - here.length, 'spawn'),
      'of other script': counted(others, 'line'),
      'of delay2, which only a boss_monster uses': counted(here.filter((l) => l.variance && !l.boss).length, 'value'),
    }).flatMap(([what, count]) => (count.startsWith('0') ? [] : `${count} ${what}`));
    if (leftOut.length > 0) notes.push(`${file}: left out ${leftOut.join('; ')}`);
  }
  return { spawns, places };
}
