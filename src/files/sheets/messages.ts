import { PackError, type Problem } from '../../content/problems.js';
import type { Place } from '../errors.js';
import { type Sheet, sheetTitle } from './sheet.js';

/** Reading stops after this many problems, since the sheet is then wrong as a whole. */
const MAX_PROBLEMS = 1000;
/** The most notes of one kind that are shown for a sheet. */
const MAX_NOTES = 20;

/** Gathers what is wrong with a file's sheets, and what was left out of them. */
export class SheetMessages {
  readonly problems: Problem[] = [];
  readonly notes: string[] = [];

  refuse(place: Place, message: string): null {
    this.problems.push({ path: '', message, ...place });
    if (this.problems.length >= MAX_PROBLEMS) throw new PackError(this.problems);
    return null;
  }

  note(sheet: Sheet, lines: readonly string[]): void {
    const more = lines.length > MAX_NOTES ? [`and ${lines.length - MAX_NOTES} more like it`] : [];
    for (const line of [...lines.slice(0, MAX_NOTES), ...more]) this.notes.push(`${sheetTitle(sheet)}: ${line}`);
  }
}
