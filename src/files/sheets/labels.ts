/** Finds the rows of labels and of types that table tools, such as Unity's, want between the header and the data. */
import { holdsNumbers } from './cells.js';
import type { Column } from './columns.js';
import { type Cell, isBlank, type Row } from './sheet.js';

/** No tool wants more rows than this. */
const MAX_LABEL_ROWS = 5;
const SCALAR =
  'u?(?:int|integer|long|short|byte)\\d*|float\\d*|double|decimal|number|str|string|text|bool|boolean|enum';
/** Matches `int`, `float[]`, `list<string>`, `int#ref=Item` and the like. */
const TYPE = new RegExp(`^(?:${SCALAR}|vector\\d|json|array|list|map|dict|dictionary)(?:[^a-z\\s\\d].*|\\?)?$`, 'i');
/** Matches the marks that say whether the client, the server or both get a column. */
const AUDIENCE = /^(?:[cs]|cs|c[,/|]s|client|server|both|all)$/i;
/** Matches what a column of ids is called in a row of labels. */
const ID_LABEL = /\b(?:id|key|code|name|identifier)\b|编号|編號|序号|主键|标识|名称|名字|番号|識別|아이디|번호|номер/iu;
/** So many different words in columns of numbers are neither slips of the hand nor a placeholder such as `TBD`. */
const SURELY_LABELS = 3;

const isNumber = (cell: Cell | undefined): boolean =>
  /^[-+−[]?[.,]?\d[\d\s.,'…x×\]–-]*[a-z%]{0,3}$/i.test(`${cell ?? ''}`);

/**
 * Says what each of the rows at the top of `rows` holds, up to the first that holds data. A row that could be data with
 * a mistake in it counts as data, so that the mistake is reported. `key` is the column of ids.
 */
export function labelRows(rows: readonly Row[], columns: ReadonlyMap<number, Column>, key: number): string[] {
  const top = rows.slice(0, MAX_LABEL_ROWS + 1);
  const firstWithNumbers = top.find(({ cells }) => cells.some(isNumber));
  const numeric = [...columns]
    .filter(([at, column]) => holdsNumbers(column) || isNumber(firstWithNumbers?.cells[at]))
    .map(([at]) => at);
  const filledIn = ({ cells }: Row): string[] => cells.flatMap((cell) => (isBlank(cell) ? [] : `${cell}`));
  const isMarked = (row: Row): boolean => filledIn(row)[0].startsWith('##');
  const holdsTypes = (row: Row): boolean => {
    const cells = filledIn(row);
    // The others may name a game's own types.
    const types = cells.filter((cell) => TYPE.test(cell)).length;
    return types === cells.length || (types > 1 && 2 * types >= cells.length);
  };
  const wordy = top.slice(0, MAX_LABEL_ROWS);
  const end = wordy.findIndex((row) => !isMarked(row) && row.cells.some(isNumber));
  if (end >= 0) wordy.length = end;
  const typesAt = wordy.findLastIndex(holdsTypes);

  const found: string[] = [];
  for (const [at, row] of wordy.entries()) {
    const words = new Set(numeric.map((column) => row.cells[column]).filter((cell) => !isBlank(cell))).size;
    const isLabels =
      isMarked(row) ||
      (at < typesAt && words > 0) ||
      filledIn(row).every((cell) => AUDIENCE.test(cell) && words > 0) ||
      words >= SURELY_LABELS ||
      (words > 0 && ID_LABEL.test(`${row.cells[key]}`.replace(/(?<=[a-z])(?=[A-Z])/g, ' '))) ||
      (words > 1 && numeric.includes(key));
    if (!isLabels && !holdsTypes(row)) break;
    found.push(holdsTypes(row) ? 'types' : 'labels');
  }
  return found;
}
