/** Keeps a statement well under either database's limit on parameters. */
const ROWS_PER_STATEMENT = 1000;

export function* batchesOf<Row>(rows: Iterable<Row>): Generator<Row[]> {
  const all = [...rows];
  for (let start = 0; start < all.length; start += ROWS_PER_STATEMENT)
    yield all.slice(start, start + ROWS_PER_STATEMENT);
}

/**
 * Replaces characters that a database cannot store: PostgreSQL rejects NUL, and UTF-8 cannot encode an unpaired
 * surrogate.
 */
export function sanitizeText(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\ufffd');
}
