/** Makes a `Pack` of a parsed file, or of merged fragments. Nothing here touches a file. */
import { buildPack, type Pack, type PackOptions } from '../content/define-pack.js';
import { type Locate, PackError, type Problem } from '../content/problems.js';

/** Sorts problems by file, and then from the top of each file. */
export function inReadingOrder(problems: readonly Problem[]): Problem[] {
  const files = new Map([...new Set(problems.map(({ file }) => file))].map((file, rank) => [file, rank]));
  const rank = ({ file }: Problem): number => files.get(file) ?? 0;
  return problems.toSorted(
    (a, b) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
}

/** Builds a pack, or throws its problems together with those found `earlier`, while reading it. */
export function buildParsedPack(
  value: unknown,
  options: PackOptions,
  locate: Locate,
  earlier: readonly Problem[],
): Pack {
  let all = earlier;
  try {
    const pack = buildPack(value, options, locate);
    if (earlier.length === 0) return pack;
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    all = [...earlier, ...error.problems];
  }
  throw new PackError(inReadingOrder(all));
}
