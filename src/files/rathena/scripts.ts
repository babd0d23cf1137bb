import { expected } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { errorAt, fileError, type Place, type ProblemCollector } from '../errors.js';
import type { InputFile } from '../input.js';

/** `map,x,y,xs,ys ⇥ monster ⇥ name ⇥ id,amount,delay1,delay2`, with 0 for each number that is left off. */
export interface SpawnLine {
  readonly place: Place;
  readonly map: string;
  readonly x: number;
  readonly y: number;
  readonly xs: number;
  readonly ys: number;
  readonly boss: boolean;
  /** An `Id` or an `AegisName`. */
  readonly monster: string;
  readonly amount: number;
  /** Milliseconds. */
  readonly delay: number;
  readonly variance: number;
}

/** Matches a comment. It also matches a string, so that a `//` inside one is not taken for a comment. */
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("[^"\r\n]*")/g;
/** Tabs belong between the columns, but pasting turns them into spaces. */
const COMMAND = /\s(monster|boss_monster)\s/;
/** Inside a script, `monster` is a statement, which has no map before it. */
const LOCATION = /^(?!else$)[\w@#.-]+ *(?:,[^"();]*)?$/;
/** Cells, along either side of a map. */
const MAX_CELLS_A_SIDE = 1_000_000;
const SHAPE = 'write map,x,y ⇥ monster ⇥ name ⇥ id,amount, with tabs between the four';

function readLine(text: string, command: RegExpExecArray, place: Place): SpawnLine {
  const fault = (offset: number, path: string, message: string) =>
    errorAt({ ...place, column: offset + 1 }, message, path);
  /** The values between commas in a stretch of the line. */
  const valuesIn = (start: number, end: number) => {
    let offset = start;
    return text
      .slice(start, end)
      .split(',', 5)
      .map((written) => {
        const value = { text: written.trim(), offset };
        offset += written.length + 1;
        return value;
      });
  };
  const whole = (value: { text: string; offset: number } | undefined, name: string, most: number): number => {
    if (!value?.text) return 0;
    if (/^\d+$/.test(value.text) && Number(value.text) <= most) return Number(value.text);
    throw fault(value.offset, name, expected(`a whole number from 0 to ${most}`, value.text));
  };

  const nameStart = command.index + command[0].length;
  // The name may have spaces, and a level after a comma, but the last column has spaces only beside its commas.
  const columns = text.slice(nameStart).replace(/(?<! ) +,|, +/g, (comma) => ','.repeat(comma.length));
  const gap = columns.search(/\s\S*$/);
  if (gap < 0) throw fault(nameStart, '', `this spawn lacks a column; ${SHAPE}`);
  const [map, x, y, xs, ys] = valuesIn(0, command.index);
  const [monster, amount, delay, variance] = valuesIn(nameStart + gap + 1, text.length);
  if (!amount?.text) throw fault(monster.offset, '', `this spawn lacks its amount; ${SHAPE}`);
  return {
    place,
    map: map.text,
    x: whole(x, 'x', MAX_CELLS_A_SIDE),
    y: whole(y, 'y', MAX_CELLS_A_SIDE),
    xs: whole(xs, 'xs', MAX_CELLS_A_SIDE),
    ys: whole(ys, 'ys', MAX_CELLS_A_SIDE),
    boss: command[1] === 'boss_monster',
    monster: monster.text,
    amount: whole(amount, 'amount', LIMITS.enemies),
    delay: whole(delay, 'delay1', LIMITS.coordinate),
    variance: whole(variance, 'delay2', LIMITS.coordinate),
  };
}

export interface Script {
  readonly file: string;
  /** Its permanent spawns. */
  readonly lines: readonly SpawnLine[];
  /** How many other lines it has, besides comments. */
  readonly others: number;
}

export function readScript(file: InputFile, problems: ProblemCollector): Script {
  // Blanked rather than removed, so that lines and columns stay put.
  const code = file.text().replace(COMMENT, (comment, string) => string ?? comment.replace(/.+/g, blank));
  // Count the spawn commands first, so that a script with too many is refused before the slower parsing.
  let commands = 0;
  for (const _ of code.matchAll(/^[\w@#.-]+(?:,[\d, ]{0,99})?\s{1,99}(?:boss_)?monster\s/gm)) commands++;
  if (commands > LIMITS.enemies) throw fileError(file.name, `has ${commands} spawns; the limit is ${LIMITS.enemies}`);
  const lines: SpawnLine[] = [];
  let others = 0;
  for (const [index, written] of code.split(/\r\n?|\n/).entries()) {
    const text = written.trimEnd();
    const command = COMMAND.exec(text);
    if (command && !text.endsWith(';') && LOCATION.test(text.slice(0, command.index).trim())) {
      problems.attempt(() => lines.push(readLine(text, command, { file: file.name, line: index + 1, column: 1 })));
    } else if (text !== '') others++;
  }
  return { file: file.name, lines, others };
}

const blank = (text: string): string => ' '.repeat(text.length);
