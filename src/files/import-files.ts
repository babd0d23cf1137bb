import { PackError, type Problem } from '../content/problems.js';
import { FORMATS, type Format } from './formats.js';
import type { Imported, ImportOptions } from './importer.js';
import { fileError, type InputFile, type InputReader } from './input.js';
import { merge } from './merge.js';

/** Imports each file as the format that it holds, and merges the results in order. */
export async function importFiles(
  names: readonly string[],
  options: ImportOptions,
  reader: InputReader,
): Promise<Imported> {
  const jobs: { format: Format; files: InputFile[] }[] = [];
  for (const name of names) {
    const file = reader.open(name, options.encoding);
    const format = FORMATS.find(({ recognises }) => recognises(file));
    if (!format) throw fileError(name, 'is in no format that can be imported');
    const job = format.together && jobs.find((earlier) => earlier.format === format);
    if (job) job.files.push(file);
    else jobs.push({ format, files: [file] });
  }
  const parts: Imported[] = [];
  let problems: Problem[] = [];
  for (const { format, files } of jobs) {
    try {
      parts.push(await (await format.load())(files, options, reader));
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      problems = problems.concat(error.problems);
    }
  }
  if (problems.length > 0) throw new PackError(problems);
  return { ...merge(parts), notes: parts.flatMap((part) => part.notes) };
}
