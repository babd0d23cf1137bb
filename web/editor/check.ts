import { PackError, type Problem } from 'mobwright';
import 'mobwright/navmesh';
import { parsePack } from 'mobwright/yaml';

/** What a check of a pack's text found. A problem has a `file` only if it lies in one that the text includes. */
export interface Verdict {
  errors: readonly Problem[];
  warnings: readonly Problem[];
  /** The pack's `source` as JSON, if there are no errors. The page can pass a string on at no cost. */
  source?: string;
}

const MOST_LISTED = 100;

export function checkPack(text: string): Verdict {
  const warnings: Problem[] = [];
  try {
    const { source } = parsePack(text, { onWarning: (warning) => warnings.push(warning) });
    return { errors: [], warnings: warnings.slice(0, MOST_LISTED), source: JSON.stringify(source) };
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    return { errors: error.problems.slice(0, MOST_LISTED), warnings: [] };
  }
}
