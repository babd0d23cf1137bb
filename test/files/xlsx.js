// @ts-nocheck: tests carry no types, though a checked script imports this one.
import { strToU8, zipSync } from 'fflate';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** `{ xml }` gives all that follows a cell's address, for formulas, errors and styles. Style 1 is a date. */
function cell(value, address) {
  if (value === null || value === undefined || value === '') return '';
  if (value.xml) return `<c r="${address}"${value.xml}</c>`;
  if (typeof value === 'string') return `<c r="${address}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  return `<c r="${address}"${typeof value === 'boolean' ? ' t="b"' : ''}><v>${Number(value)}</v></c>`;
}

/** A sheet of up to 26 columns. `merged` lists ranges such as `A2:A3`. */
export function sheetXml(rows, merged = []) {
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, at) => cell(value, String.fromCharCode(65 + at) + (index + 1))).join('')}</row>`;
  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `<worksheet ${MAIN}><sheetData>${rows.map(row).join('')}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`;
}

/** The parts of a workbook whose sheets are given by name, as rows or as XML. */
function workbookParts(sheets) {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const list = each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`);
  const targets = each((_, i) => relation(`s${i}`, 'worksheet', `worksheets/${i}.xml`));
  return {
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${list}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${targets}${relation('t', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [`xl/worksheets/${i}.xml`, Array.isArray(rows) ? sheetXml(rows) : rows]),
    ),
  };
}

export function zip(parts) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), { level: 1 });
}

export const xlsx = (sheets) => zip(workbookParts(sheets));
