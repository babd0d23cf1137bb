// Writes docs/pack-fields.md from the pack's JSON Schema.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const PAGE = new URL('../docs/pack-fields.md', import.meta.url);

/** Sentences that many descriptions end with, and what a table's cell says in their place. */
const KINDS = [
  [/ Seconds, or text such as .*?2m\./, 'duration'],
  [/ From 0 to 1, or text such as 70%\./, 'share'],
  [/ One value, or \[lowest, highest\] for a random one\./, 'range'],
];

const SHAPES = { '': 'fields', '[]': 'list', '.*': 'by id' };
const HEAD = '| Field | Takes | Default | Meaning |\n| --- | --- | --- | --- |';

const code = (value) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
const choicesIn = (node) => node.enum ?? node.examples ?? node.anyOf?.flatMap(choicesIn) ?? [];

/** The block of fields that a value is, or is a list or a table of, and how its path goes on. */
function blockIn(node, definitions) {
  if (node.$ref) return { block: definitions[node.$ref.split('/').at(-1)], suffix: '' };
  if (node.properties) return { block: node, suffix: '' };
  const parts = [
    [node.items, '[]'],
    [node.additionalProperties, '.*'],
    ...(node.anyOf ?? node.allOf ?? []).map((part) => [part, '']),
  ];
  for (const [part, suffix] of parts) {
    const inner = typeof part === 'object' && blockIn(part, definitions);
    if (inner) return { block: inner.block, suffix: suffix + inner.suffix };
  }
}

function rowOf(name, field, required, link) {
  let meaning = field.description;
  const kinds = KINDS.filter(([sentence]) => sentence.test(meaning));
  for (const [sentence] of kinds) meaning = meaning.replace(sentence, '');
  const values = link ?? [...kinds.map(([, kind]) => kind), ...choicesIn(field).map(code)].join(', ');
  const fallback = field.default === undefined || link ? '' : code(field.default);
  return `| ${required ? `**${code(name)}**` : code(name)} | ${values} | ${fallback} | ${meaning} |`;
}

export function packFields() {
  const schema = JSON.parse(readFileSync(new URL('../dist/pack.schema.json', import.meta.url), 'utf8'));
  const { enemyDefaults, ...others } = schema.properties;
  /** By their fields, so that a block which recurs, as a phase's abilities do, gets one table. */
  const sections = new Map();

  function sectionOf(block, path) {
    const fields = Object.keys(block.properties).join();
    if (sections.has(fields)) return sections.get(fields);
    const section = { heading: path ? code(path) : 'The top level', anchor: path.toLowerCase().replace(/\W/g, '') };
    sections.set(fields, section);
    section.rows = Object.entries(block.properties).map(([name, field]) => {
      const inner = blockIn(field, schema.definitions);
      const anchor = inner && sectionOf(inner.block, `${path && `${path}.`}${name}${inner.suffix}`).anchor;
      const link = inner && `[${SHAPES[inner.suffix]}](#${anchor})`;
      return rowOf(name, field, block.required?.includes(name), link);
    });
    return section;
  }

  sectionOf({ properties: { ...others, enemyDefaults }, required: schema.else.required }, '');
  const tables = [...sections.values()].map(({ heading, rows }) => [`## ${heading}`, '', HEAD, ...rows].join('\n'));
  return `# Pack fields

<!-- Made from the schema by \`npm run docs\`. -->

A field in **bold** is required. [Packs](packs.md) says how [durations, shares and ranges](packs.md#values) are written, and gives the defaults that depend on other fields.

${tables.join('\n\n')}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, packFields());
