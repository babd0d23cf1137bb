/** Keeps a statement well under either database's limit on parameters. */
const ROWS_PER_STATEMENT = 1000;

export function* batchesOf<Row>(rows: Iterable<Row>): Generator<Row[]> {
  const all = [...rows];
  for (let start = 0; start < all.length; start += ROWS_PER_STATEMENT)
    yield all.slice(start, start + ROWS_PER_STATEMENT);
}

/** Text as it comes back from either database. PostgreSQL refuses a NUL, and UTF-8 has no half of a surrogate pair. */
export function sanitizeText(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\ufffd');
}
