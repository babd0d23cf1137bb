import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../packs/bestiary/', import.meta.url);

/** Each entry's YAML, by its name. */
export const ENTRIES = Object.fromEntries(
  readdirSync(FOLDER).map((file) => [file.replace('.yaml', ''), readFileSync(new URL(file, FOLDER), 'utf8')]),
);
