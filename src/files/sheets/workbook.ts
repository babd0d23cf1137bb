/**
 * XLSX. The library unpacks without a limit, fills the whole rectangle up to the farthest cell, and gives a blank for a
 * failed formula and for all of a merged cell but its corner. So the parts are unpacked and looked over here first.
 */

import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { strFromU8, Unzip, UnzipInflate, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { PackError } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError, tooLarge } from '../errors.js';
import type { InputFile } from '../input.js';
import { UNCALCULATED } from './cells.js';
import { findHeader, type Renames } from './header.js';
import { type Cell, columnIndex, isBlank, MAX_CELLS, MAX_ROWS, type Row, type Sheet, TOO_MANY_CELLS } from './sheet.js';
import { checkSize } from './size.js';

/**
 * The archive is unpacked in chunks of this size. Deflate expands at most a thousandfold, so one chunk cannot overshoot
 * the size limit by much.
 */
const CHUNK_BYTES = 8192;
const MAX_PARTS = 10_000;
/**
 * Parsing the lists of sheets and styles makes an object for each entry, so their size is limited. Real ones are far
 * smaller.
 */
const MAX_INDEX_BYTES = 4 * 1024 * 1024;
const MAX_STYLES_BYTES = 16 * 1024 * 1024;

/** This many rows from the top of a long sheet are enough to show that it has too many enemy types. */
const PREVIEW_ROWS = 3 * LIMITS.types;

const ROW_OR_CELL = /<(?:\w+:)?(row|c)\b([^<>]*)>/g;
const FAILED_FORMULA = /(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']/g;
const BARE_FORMULA =
  /<((?:\w+:)?)c\s([^<>]*)>\s*<\1f\b[^<>]*(?:\/>|>[^<]*<\/\1f>)\s*(<\1v\s*\/>\s*|<\1v><\/\1v>\s*)?<\/\1c>/g;
const MERGE = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})([1-9]\d*):([A-Z]{1,3})(\d+)["']/g;

/** Counts the bytes that really come out, since the sizes that an archive states may be false. */
function unpack(file: InputFile): Map<string, Buffer> {
  const parts = new Map<string, Buffer>();
  let size = 0;
  const archive = new Unzip((entry) => {
    if (!/\.(xml|rels)$/.test(entry.name)) return;
    const pieces: Uint8Array[] = [];
    entry.ondata = (error, piece, last) => {
      if (error) throw error;
      size += piece.length;
      if (size > LIMITS.fileBytes || parts.size > MAX_PARTS) throw tooLarge(file.name, 'unpacked');
      pieces.push(piece);
      if (last) parts.set(entry.name, Buffer.concat(pieces));
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < file.bytes.length; at += CHUNK_BYTES) {
    archive.push(file.bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= file.bytes.length);
  }
  return parts;
}

function elements(part: Buffer | undefined, name: string): Readonly<Record<string, string>>[] {
  if (!part || part.length > MAX_INDEX_BYTES) throw new Error('it has no readable list of sheets');
  const find = ({ name: tag, attributes, children }: XmlElement): Record<string, string>[] =>
    tag.replace(/^\w+:/, '') === name
      ? [attributes]
      : children.flatMap((child) => ('attributes' in child ? find(child) : []));
  return find(parseXml(strFromU8(part)).root as XmlElement);
}

/** The name of each sheet's part, in the workbook's order. */
function sheetParts(parts: ReadonlyMap<string, Buffer>): string[] {
  const relations = elements(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  const targets = new Map(relations.map(({ Id, Target }) => [Id, Target]));
  return elements(parts.get('xl/workbook.xml'), 'sheet').map((attributes) => {
    const [, id = ''] = Object.entries(attributes).find(([key]) => key.endsWith(':id')) ?? [];
    const target = targets.get(id) ?? '';
    return target.startsWith('/') ? target.slice(1) : `xl/${target}`;
  });
}

/** Returns the number of cells that the library would allocate for a sheet. */
function extent(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, tag, attributes] of xml.matchAll(ROW_OR_CELL)) {
    const address = /(?:^|\s)r\s*=\s*["']([^"']*)/.exec(attributes)?.[1] ?? '1';
    const [, letters, row] = /^([A-Z]{0,3})(\d+)$/.exec(address) ?? [];
    if (row === undefined) throw new Error('a cell has no proper address');
    rows = Math.max(tag === 'row' ? rows + 1 : rows, Number(row));
    if (tag === 'c' && !attributes.endsWith('/')) columns = Math.max(columns, columnIndex(letters) + 1);
  }
  // Even an empty row takes the memory of a few cells.
  return rows > MAX_ROWS ? Infinity : rows * Math.max(columns, 4);
}

/** Makes text of the formulas that have failed or have never been worked out, so that they can be reported. */
function exposeFormulas(xml: string): string {
  return xml.replace(FAILED_FORMULA, '$1"str"').replace(BARE_FORMULA, (cell, prefix, attributes, emptyResult) => {
    if (emptyResult && /\bt=["']str["']/.test(attributes)) return cell;
    const address = /\br=["']\w+["']/.exec(attributes)?.[0] ?? '';
    return `<${prefix}c ${address} t="str"><${prefix}v>${UNCALCULATED}</${prefix}v></${prefix}c>`;
  });
}

/** Gives each cell of a merged range the value that the range shows. */
function spreadMerged(xml: string, data: Cell[][]): void {
  let covered = 0;
  for (const [, left, top, right, bottom] of xml.matchAll(MERGE)) {
    const [from, to] = [columnIndex(left), columnIndex(right) + 1];
    const value = data[Number(top) - 1]?.[from] ?? null;
    for (const cells of data.slice(Number(top) - 1, Number(bottom))) {
      covered += Math.max(1, Math.min(to, cells.length) - from);
      if (covered > MAX_CELLS) throw new Error('its merged cells overlap');
      cells.fill(value, from, to);
    }
  }
}

/** Has the library read some of the sheets, which are numbered from 1. */
function readParts(parts: ReadonlyMap<string, Buffer>, sheets: number[]) {
  const archive = zipSync(Object.fromEntries(parts), { level: 0 });
  return readWorkbook(new Blob([archive as Uint8Array<ArrayBuffer>]), { sheets } as object);
}

const rowsOf = (grid: Cell[][]): Row[] =>
  grid.flatMap((cells, row) => (cells.every(isBlank) ? [] : [{ number: row + 1, cells }]));

/** A sheet's XML without the rows after the first `PREVIEW_ROWS`, or undefined if it has no more than those. */
function topOf(xml: string): string | undefined {
  let rows = 0;
  for (const { 1: prefix, index } of xml.matchAll(/<((?:\w+:)?)row\b/g)) {
    if (++rows > PREVIEW_ROWS) return `${xml.slice(0, index)}</${prefix}sheetData></${prefix}worksheet>`;
  }
  return undefined;
}

async function readSheets(file: InputFile, renames: Renames): Promise<Sheet[]> {
  const parts = unpack(file);
  const paths = sheetParts(parts);
  if ((parts.get('xl/styles.xml')?.length ?? 0) > MAX_STYLES_BYTES) throw new Error('it has too many styles');
  const sources = new Map<string, string>();
  let cells = 0;
  for (const path of paths) {
    const part = parts.get(path);
    if (!part || sources.has(path)) throw new Error('a sheet is missing');
    const xml = strFromU8(part);
    cells += extent(xml);
    if (cells > MAX_CELLS) throw fileError(file.name, `${TOO_MANY_CELLS}; delete stray cells far from the table`);
    sources.set(path, xml);
    parts.set(path, Buffer.from(exposeFormulas(xml)));
  }
  // A chart is a sheet without cells.
  const wanted = paths.flatMap((path, index) => (path.includes('chartsheets/') ? [] : [index + 1]));
  // The library cannot stop early, so the top of a long sheet is read and checked before the whole.
  for (const number of wanted) {
    const path = paths[number - 1];
    const top = topOf(sources.get(path) ?? '');
    if (top === undefined) continue;
    const [{ data }] = await readParts(new Map(parts).set(path, Buffer.from(exposeFormulas(top))), [number]);
    const rows = rowsOf(data as Cell[][]);
    const header = findHeader(rows, renames);
    if (header) checkSize(file.name, header, rows, false);
  }
  const sheets = await readParts(parts, wanted);
  let characters = 0;
  return sheets.map(({ sheet: name, data }, index) => {
    const grid = data as Cell[][];
    spreadMerged(sources.get(paths[wanted[index] - 1]) ?? '', grid);
    // The file stores a shared string once, however many cells show it, so the total length needs its own check.
    for (const cells of grid) for (const cell of cells) if (typeof cell === 'string') characters += cell.length;
    if (characters > LIMITS.fileBytes) throw tooLarge(file.name, 'unpacked');
    return { file: file.name, name, rows: rowsOf(grid) };
  });
}

export async function readWorkbookSheets(file: InputFile, renames: Renames): Promise<Sheet[]> {
  try {
    return await readSheets(file, renames);
  } catch (error) {
    if (error instanceof PackError) throw error;
    // The library meets a missing part with a TypeError, whose words would tell a designer nothing.
    const cause = error instanceof TypeError ? 'it is damaged' : `${(error as Error).message}`.split('\n')[0];
    throw fileError(file.name, `is not a readable XLSX workbook (${cause}); save it again as .xlsx or CSV`, error);
  }
}
