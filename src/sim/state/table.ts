import { ARRAY_OF, type ColumnList, type ColumnsOf, grownCapacity, type NumberArray } from './columns.js';

interface TableShape {
  /** Rows in use. Those beyond always hold initial values. */
  count: number;
  capacity: number;
  readonly declared: ColumnList;
  /** The optional groups of columns that have been given memory. */
  readonly groups: Set<string>;
  /** Names of the columns that have memory. */
  allocated: string[];
  /** What `clearRow` writes, and where. Derived, and dropped when an array is replaced. */
  resettable: { values: AnyColumn; initial: number | undefined }[] | undefined;
}

/** Parallel arrays. Growth replaces the arrays but never the table, so hold the table, not a column. */
export type Table<List extends ColumnList = Record<never, never>> = TableShape & ColumnsOf<List>;
export type AnyColumn = NumberArray | unknown[];

const GROWTH = 1.25;
const SMALLEST_CAPACITY = 16;
const GUESSES = 6;

export function createTable<List extends ColumnList>(declared: List): Table<List> {
  const shape: TableShape = {
    count: 0,
    capacity: 0,
    declared,
    groups: new Set(),
    allocated: Object.keys(declared).filter((name) => declared[name].group === undefined),
    resettable: undefined,
  };
  const columns = Object.keys(declared).map((name) => [name, allocate(declared[name], 0)]);
  return Object.fromEntries([...Object.entries(shape), ...columns]) as Table<List>;
}

export function columnOf(table: Table, name: string): AnyColumn {
  return (table as unknown as Record<string, AnyColumn>)[name];
}

export function initialOf(column: ColumnList[string]): number | undefined {
  return column.kind === 'record' ? undefined : (column.initial ?? 0);
}

function allocate(column: ColumnList[string], capacity: number): AnyColumn {
  if (column.kind === 'record') return new Array<unknown>(capacity).fill(undefined);
  const values = new ARRAY_OF[column.kind](capacity);
  return column.initial ? values.fill(column.initial) : values;
}

function reallocate(table: Table, name: string): void {
  const old = columnOf(table, name);
  const grown = allocate(table.declared[name], table.capacity);
  if (Array.isArray(grown)) for (let row = 0; row < old.length; row++) grown[row] = old[row];
  else grown.set(old as NumberArray);
  Object.assign(table, { [name]: grown, resettable: undefined });
}

/** `enough` is the most rows that it is likely ever to need. */
export function reserveRows(table: Table, count: number, enough?: number): void {
  if (count <= table.capacity) return;
  table.capacity = grownCapacity(count, Math.max(SMALLEST_CAPACITY, table.capacity * GROWTH), enough);
  for (const name of table.allocated) reallocate(table, name);
}

export function addRow(table: Table): number {
  reserveRows(table, table.count + 1);
  return table.count++;
}

export function allocateGroup(table: Table, group: string): void {
  if (table.groups.has(group)) return;
  table.groups.add(group);
  for (const [name, column] of Object.entries(table.declared)) {
    if (column.group !== group) continue;
    table.allocated.push(name);
    reallocate(table, name);
  }
}

/** Gives memory to exactly these groups. What the others held is lost. */
export function setGroups(table: Table, groups: ReadonlySet<string>): void {
  for (const group of table.groups) if (!groups.has(group)) table.groups.delete(group);
  table.allocated = table.allocated.filter((name) => {
    const column = table.declared[name];
    const kept = column.group === undefined || groups.has(column.group);
    if (!kept) Object.assign(table, { [name]: allocate(column, 0), resettable: undefined });
    return kept;
  });
  for (const group of groups) allocateGroup(table, group);
}

/** Puts every column of a row back to its initial value, but for the lasting ones. */
export function clearRow(table: Table, row: number): void {
  table.resettable ??= table.allocated
    .filter((name) => !table.declared[name].lasting)
    .map((name) => ({ values: columnOf(table, name), initial: initialOf(table.declared[name]) }));
  for (const { values, initial } of table.resettable) {
    // Two stores, since one that met all five kinds of array would be left unoptimised.
    if (initial === undefined) (values as unknown[])[row] = undefined;
    else values[row] = initial;
  }
}

/** Opens a gap of `count` rows with initial values before the row `at`. */
export function insertRows(table: Table, at: number, count: number): void {
  reserveRows(table, table.count + count);
  for (const name of table.allocated) {
    const values = columnOf(table, name) as unknown[];
    values.copyWithin(at + count, at, table.count).fill(initialOf(table.declared[name]), at, at + count);
  }
  table.count += count;
}

/** Keeps only the first `count` of `rows`, which ascend, and closes the gaps. */
export function keepRows(table: Table, rows: Int32Array, count: number): void {
  for (const name of table.allocated) {
    const values = columnOf(table, name) as unknown[];
    if (Array.isArray(values)) gatherRecords(values, rows, count);
    else gatherNumbers(values, rows, count);
    values.fill(initialOf(table.declared[name]), count, table.count);
  }
  table.count = count;
}

// These two are alike on purpose: one function that met every kind of array would be left unoptimised.
function gatherRecords(values: unknown[], rows: Int32Array, count: number): void {
  for (let to = 0; to < count; to++) values[to] = values[rows[to]];
}

function gatherNumbers(values: NumberArray, rows: Int32Array, count: number): void {
  for (let to = 0; to < count; to++) values[to] = values[rows[to]];
}

/** The rows of ids lately handed out, by their low bits. Each is checked before use, so all tables share them. */
const hints = new Int32Array(256);

/** The id of a row, for a caller who is likely to come back with it: a game hits what its queries find. */
export function handOutId(table: { id: Float64Array }, row: number): number {
  const id = table.id[row];
  hints[id & (hints.length - 1)] = row;
  return id;
}

/** The row whose id is `id`, or -1, among the rows from `first` on. Their ids must ascend. */
export function findRow(table: { count: number; id: Float64Array }, id: number, first = 0): number {
  const ids = table.id;
  let low = first;
  let high = table.count - 1;
  if (!Number.isInteger(id)) return -1;
  const hint = hints[id & (hints.length - 1)];
  if (hint >= low && hint <= high && ids[hint] === id) return hint;
  // Ids thin out evenly, so a guess by proportion is near, and exact where there are no gaps. Halving bounds the worst.
  for (let guesses = 0; low <= high && ids[low] <= id && id <= ids[high]; guesses++) {
    const share = guesses < GUESSES ? (id - ids[low]) / (ids[high] - ids[low] || 1) : 0.5;
    const row = (low + (high - low) * share + 0.5) | 0;
    if (ids[row] === id) return row;
    if (ids[row] < id) low = row + 1;
    else high = row - 1;
  }
  return -1;
}
