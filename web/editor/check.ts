import { PackError, type Problem } from 'mobwright';
import 'mobwright/navmesh';
import { parsePack } from 'mobwright/yaml';
import { checkSize } from '../local/weight.js';

/** What a check of a pack's text found. A problem has a `file` only if it lies in one that the text includes. */
export interface Verdict {
  errors: readonly Problem[];
  warnings: readonly Problem[];
  /** The pack's `source` as JSON, if there are no errors. The page can pass a string on at no cost. */
  source?: string;
}

const MOST_LISTED = 100;
/** A problem quotes the pack, whose words may be of any length. */
const LONGEST_PROBLEM = 1000;

const listed = (problems: readonly Problem[]): Problem[] =>
  problems.slice(0, MOST_LISTED).map((problem) => ({
    ...problem,
    path: problem.path.slice(0, LONGEST_PROBLEM),
    message: problem.message.slice(0, LONGEST_PROBLEM),
  }));

export function checkPack(text: string): Verdict {
  const warnings: Problem[] = [];
  try {
    const { source } = parsePack(text, { onWarning: (warning) => warnings.push(warning) });
    checkSize(source);
    return { errors: [], warnings: listed(warnings), source: JSON.stringify(source) };
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    return { errors: listed(error.problems), warnings: [] };
  }
}
