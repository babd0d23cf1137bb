// Writes the JSON Schema that editors use, from the declarations of the pack's fields.
import { writeFileSync } from 'node:fs';
import { packJsonSchema } from '../dist/files/editor/json-schema.js';
import { readDescriptions } from './field-descriptions.mjs';

const schema = packJsonSchema(await readDescriptions());
writeFileSync(new URL('../dist/pack.schema.json', import.meta.url), `${JSON.stringify(schema, null, 1)}\n`);
