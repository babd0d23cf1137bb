/** Only this much of a name is compared. */
const LONGEST = 48;

/** Insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    older = last;
    last = row;
  }
  return last[b.length];
}

/** Finds the valid name that is most like `name`, and says whether it is close enough to be a typo. */
export function nearestName(name: string, valid: Iterable<string>): { nearest?: string; close: boolean } {
  const fold = (text: string): string => text.slice(0, LONGEST).toLowerCase();
  const wanted = fold(name);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of valid) {
    const folded = fold(candidate);
    const edits = editDistance(wanted, folded);
    // One name inside the other (`range`, `attackRange`) is likelier than its many edits suggest.
    const inside = Math.min(wanted.length, folded.length) > 2 && (folded.includes(wanted) || wanted.includes(folded));
    const distance = inside ? Math.min(edits, 1 + edits / 100) : edits;
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return { nearest, close: least <= Math.max(1, wanted.length / 3) };
}
