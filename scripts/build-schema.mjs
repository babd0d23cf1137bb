// Writes the JSON Schema that editors use, from the schema that packs are validated with.
import { writeFileSync } from 'node:fs';
import { packJsonSchema } from '../dist/files/editor/json-schema.js';

writeFileSync(new URL('../dist/pack.schema.json', import.meta.url), `${JSON.stringify(packJsonSchema(), null, 1)}\n`);
