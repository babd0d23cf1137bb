// Writes docs/pack-fields.md from the declarations of the pack's fields.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { targetOf } from '../dist/content/walk.js';
import { includeEntry } from '../dist/files/import-options.js';
import { PACK } from '../dist/sim/pack/fields/pack.js';
import { readDescriptions } from './field-descriptions.mjs';

/** @import { Field, Fields } from '../dist/sim/pack/field.js' */

const PAGE = new URL('../docs/pack-fields.md', import.meta.url);
const HEAD = '| Field | Takes | Default | Meaning |\n| --- | --- | --- | --- |';

/** What the manual calls the types of field that it does not call by their own names. @type {Record<string, string>} */
const TYPE_NAMES = {
  amount: 'number',
  length: 'distance',
  whole: 'whole number',
  count: 'whole number',
  flag: '`true`, `false`',
  data: 'any fields',
  plain: 'any value',
  format: '`1`',
  playerHp: 'number',
  gridRow: 'text',
  custom: 'text',
};

const describe = await readDescriptions();

/** @param {unknown} value */
const code = (value) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

export function packFields() {
  /**
   * By their keys, so that a block which recurs, as a phase's abilities do, gets one table.
   * @type {Map<string, { heading: string, anchor: string, rows: string[] }>}
   */
  const sections = new Map();

  /** A link to the table of these fields, which is made if it is new. @param {Fields} fields @param {string} path */
  function linkTo(fields, path) {
    const keys = Object.keys(fields);
    let section = sections.get(keys.join());
    if (!section) {
      const anchor = path.toLowerCase().replace(/\W/g, '');
      section = { heading: path ? code(path) : 'The top level', anchor, rows: [] };
      sections.set(keys.join(), section);
      // A type's fields are listed under `enemies`, where readers look for them.
      const ordered = [
        ...keys.filter((key) => key !== 'enemyDefaults'),
        ...keys.filter((key) => key === 'enemyDefaults'),
      ];
      section.rows = ordered.map((key) => rowOf(fields, key, path ? `${path}.${key}` : key));
    }
    return `[fields](#${section.anchor})`;
  }

  /** What a field takes, in a few words. @param {Field} field @param {string} path @returns {string} */
  function takes(field, path) {
    switch (field.type) {
      case 'block': {
        const link = linkTo(field.fields, path);
        return field.bare ? `${link}, or just its ${code(field.bare)}` : link;
      }
      case 'variants':
        return `${linkTo(field.of, path)}, or a list of them`;
      case 'include':
        return `list of paths or ${linkTo(includeEntry.fields, `${path}[]`)}`;
      case 'list':
        return `list of ${takes(field.of, `${path}[]`)}`;
      case 'table':
        return `${takes(field.of, `${path}.*`)} by ${field.keys ?? 'id'}`;
      case 'either':
        return field.of.map((option) => takes(option, path)).join(' or ');
      case 'recursive':
        return takes(targetOf(field), path);
      case 'choice':
        return field.of.map(code).join(', ');
      case 'name':
        return field.builtIn ? `${field.builtIn.map(code).join(', ')}, or your own` : field.of;
      case 'pair':
        return code(field.shape);
      default:
        return (TYPE_NAMES[field.type] ?? field.type) + ('range' in field ? ' or range' : '');
    }
  }

  /** @param {Fields} fields @param {string} key @param {string} path */
  function rowOf(fields, key, path) {
    const field = fields[key];
    const initial = field.default ?? field.fallback;
    const isShown = initial !== undefined && !['{}', '[]', '""'].includes(JSON.stringify(initial));
    const name = field.required ? `**${code(key)}**` : code(key);
    return `| ${name} | ${takes(field, path)} | ${isShown ? code(initial) : ''} | ${describe(fields, key)} |`;
  }

  linkTo(PACK.fields, '');
  const tables = [...sections.values()].map(({ heading, rows }) => [`## ${heading}`, '', HEAD, ...rows].join('\n'));
  return `# Pack fields

<!-- Made from src/sim/pack/fields by scripts/pack-fields.mjs. -->

A field in **bold** is required, though a type or a phase may inherit it. [Packs](packs.md) says how [durations, shares, ranges and the other values](packs.md#values) are written, and gives the defaults that depend on other fields.

${tables.join('\n\n')}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, packFields());
