/** Problems as a compiler prints them: the place and the cause, then the line with a caret under the mistake. */

import { describe, PackError, type Problem } from '../content/problems.js';
import { InputReader } from '../files/input.js';
import { counted } from '../files/wording.js';
import { levelProgress } from './level-progress.js';

const MAX_SHOWN = 1000;
/** Characters shown on each side of the mistake. */
const CONTEXT = 80;
/** Matches the characters that take two columns of a terminal. */
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;

/** Replaces control characters, so that text from a file cannot send escape sequences to the terminal. */
export function printable(text: string): string {
  return text.replace(/[\t\n]/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');
}

function excerpt(text: string, line: number, column: number): string[] {
  const start = Math.max(0, column - 1 - CONTEXT);
  const before = (start > 0 ? '…' : '') + text.slice(start, column - 1);
  const after = text.slice(column - 1, column - 1 + CONTEXT) + (text.length >= column + CONTEXT ? '…' : '');
  const indent = [...before.replace(/\p{M}/gu, '').replace(WIDE, '  ')].length;
  const gutter = `${line}`.padStart(5);
  return [`${gutter} | ${printable(before + after)}`, `${' '.repeat(gutter.length)} | ${' '.repeat(indent)}^`];
}

/** Prints to standard error. The lines come from the files as `reader` read them. */
export function printProblems(problems: readonly Problem[], reader: InputReader, label?: 'warning'): void {
  const texts = new Map<string, string[]>();
  const linesOf = (name: string): string[] => {
    if (!texts.has(name)) texts.set(name, reader.textOf(name)?.split(/\r\n?|\n/) ?? []);
    return texts.get(name) as string[];
  };
  for (const problem of problems.slice(0, MAX_SHOWN)) {
    const { file, line, column = 1 } = problem;
    const text = file && line ? linesOf(file)[line - 1] : undefined;
    const shown = text && line ? excerpt(text, line, column) : [];
    console.error([printable(describe(problem, label)), ...shown].join('\n'));
  }
  if (problems.length > MAX_SHOWN) console.error(`and ${problems.length - MAX_SHOWN} more`);
}

/** Runs a command's work. If the content is bad, it prints why and sets the exit code. */
export async function explainingProblems(work: (reader: InputReader) => Promise<void>): Promise<void> {
  const reader = new InputReader();
  reader.onProgress = await levelProgress(printable);
  try {
    await work(reader);
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    printProblems(error.problems, reader);
    for (const note of reader.notes) console.error(`note: ${printable(note)}`);
    console.error(counted(error.problems.length, 'error'));
    process.exitCode = 1;
  }
}
