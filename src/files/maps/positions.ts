import { LineCounter } from 'yaml';
import type { Place } from '../errors.js';
import type { InputFile } from '../input.js';

/** Turns offsets into a file's text into lines and columns. The lines are found when first needed. */
export function positionsIn(file: InputFile): (offset: number) => Place {
  const lines = new LineCounter();
  return (offset) => {
    if (lines.lineStarts.length === 0) {
      lines.addNewLine(0);
      for (const end of file.text().matchAll(/\r\n?|\n/g)) lines.addNewLine(end.index + end[0].length);
    }
    const { line, col } = lines.linePos(offset);
    return { file: file.name, line, column: col };
  };
}
