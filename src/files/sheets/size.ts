import { LIMITS } from '../../sim/pack/limits.js';
import { tooManyResidents } from '../census.js';
import { fileError } from '../faults.js';
import { columnOf, findHeader, HEADER_ROWS, type Header } from './columns.js';
import { isBlank, type Row } from './sheet.js';
import { isComment, sumsUp } from './table.js';

/**
 * Counts a sheet's rows, and the residents that they plainly give, before any cell is read as a field.
 * @throws PackError if there are too many.
 */
export function checkSize(file: string, { index, kind }: Header, rows: Iterable<Row>): void {
  let [below, residents, enemyAt, countAt] = [-index - 1, 0, -1, -1];
  for (const row of rows) {
    if (++below < 0 || kind.gives !== 'spawns') continue;
    if (below === 0) {
      const names = row.cells.map((heading) => columnOf(kind, heading)?.name);
      [enemyAt, countAt] = [names.indexOf('enemy'), names.indexOf('count')];
    } else if (countAt >= 0 && !isBlank(row.cells[enemyAt]) && !isComment(row) && !sumsUp(row, enemyAt)) {
      const count = row.cells[countAt];
      if (isBlank(count)) residents++;
      // A count that is too large by itself gets a message with its cell.
      else if (/^\d+$/.test(`${count}`) && Number(count) <= LIMITS.enemies) residents += Number(count);
    }
  }
  const most = kind.gives === 'enemies' ? LIMITS.types : LIMITS.enemies;
  if (below > most) throw fileError(file, `has ${below} rows of ${kind.gives}; the limit is ${most}`);
  if (residents > LIMITS.enemies) throw fileError(file, tooManyResidents(residents));
}

/** `checkSize` for a long sheet that has not been parsed yet. Each call of `skim` starts from its top. */
export function checkSkimmed(file: string, skim: () => Iterable<Row>): void {
  const top: Row[] = [];
  for (const row of skim()) if (top.push(row) === HEADER_ROWS) break;
  const header = findHeader(top);
  if (header) checkSize(file, header, skim());
}
