import { LIMITS } from '../../sim/pack/limits.js';
import { fileError, tooManyResidents } from '../errors.js';
import { columnOf } from './columns.js';
import type { Header } from './header.js';
import { isBlank, type Row } from './sheet.js';
import { isComment, isTotalRow } from './table.js';

/**
 * Counts a sheet's rows, and the residents in its `count` column, before the slower work of reading cells as fields.
 * `isWhole` is false if `rows` are only the top of the sheet.
 * @throws PackError if there are too many.
 */
export function checkSize(
  file: string,
  { index, kind, names: headings }: Header,
  rows: readonly Row[],
  isWhole = true,
): void {
  const body = rows.slice(index + 1);
  const limit = kind.gives === 'enemies' || kind.signs ? LIMITS.types : LIMITS.enemies;
  const rowCount = isWhole ? body.length : `at least ${body.length}`;
  if (body.length > limit) throw fileError(file, `has ${rowCount} rows of ${kind.gives}; the limit is ${limit}`);

  const names = headings.map((heading) => columnOf(kind, heading)?.name);
  const [enemyAt, countAt] = [names.indexOf('enemy'), names.indexOf('count')];
  if (kind.gives !== 'spawns' || countAt < 0) return;
  let residents = 0;
  for (const row of body) {
    if (!isBlank(row.cells[enemyAt]) && !isComment(row) && !isTotalRow(row, enemyAt)) {
      const count = row.cells[countAt];
      if (isBlank(count)) residents++;
      // A count that is too large by itself gets a message with its cell.
      else if (/^\d+$/.test(`${count}`) && Number(count) <= LIMITS.enemies) residents += Number(count);
    }
  }
  if (residents > LIMITS.enemies) throw fileError(file, tooManyResidents(residents));
}
