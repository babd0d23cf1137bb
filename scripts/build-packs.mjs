// Turns each of packs/*.yaml into a module of its own, so that a game ships only the packs it imports, and no parser.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';

const sources = new URL('../packs/', import.meta.url);
const target = new URL('../src/packs/', import.meta.url);
const NOTICE = '// Written by scripts/build-packs.mjs. Do not edit.';

for (const file of readdirSync(target)) if (file.endsWith('.generated.ts')) rmSync(new URL(file, target));

const index = [NOTICE];
for (const file of readdirSync(sources).sort()) {
  if (!file.endsWith('.yaml')) continue;
  const name = file.slice(0, -'.yaml'.length);
  if (!/^[a-z]\w*$/.test(name)) throw new Error(`packs/${file}: the name must be usable as a JavaScript export`);
  const text = readFileSync(new URL(file, sources), 'utf8');
  const source = parse(text, { merge: true });
  const ids = Object.keys(source.enemies).map((id) => JSON.stringify(id));
  const summary = /^# (.*)/.exec(text)?.[1].trim() ?? name;
  const module = [
    NOTICE,
    "import { definePack, type Pack } from '../content/index.js';",
    `/** ${summary} */`,
    `export const ${name}: Pack<${ids.join(' | ')}> = /* @__PURE__ */ definePack(${JSON.stringify(source, null, 2)});`,
  ];
  writeFileSync(new URL(`${name}.generated.ts`, target), `${module.join('\n')}\n`);
  index.push(`export { ${name} } from './${name}.generated.js';`);
}
writeFileSync(new URL('all.generated.ts', target), `${index.join('\n')}\n`);
