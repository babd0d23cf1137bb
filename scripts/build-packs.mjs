// Compiles each of packs/*.yaml into a module of its own, so that a game ships only the packs that it imports, and
// neither a parser nor the compiler.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const sources = new URL('../packs/', import.meta.url);
const src = new URL('../src/', import.meta.url);
const target = new URL('packs/', src);
const NOTICE = '// Written by scripts/build-packs.mjs. Do not edit.';

/** A digest of all the code that decides what compiled tables and cached meshes hold, so that nobody has to remember to raise a version. */
function compilerId() {
  const files = ['content/', 'sim/pack/', 'navmesh/'].flatMap((folder) =>
    readdirSync(new URL(folder, src), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('.generated.ts'))
      .map((name) => folder + name.replaceAll('\\', '/')),
  );
  const hash = createHash('sha256');
  // Git may have changed the line ends.
  for (const file of files.sort()) hash.update(readFileSync(new URL(file, src), 'utf8').replaceAll('\r\n', '\n'));
  return hash.digest('hex').slice(0, 16);
}

/** Runs a module from its source, since `tsc` comes after this script. @param {string} path */
const importSource = async (path) => (await runnerImport(fileURLToPath(new URL(path, src)))).module;

writeFileSync(
  new URL('content/compiler-id.generated.ts', src),
  `${NOTICE}\nexport const COMPILER_ID: string = '${compilerId()}';\n`,
);
const { parsePack } = /** @type {typeof import('../dist/files/yaml.js')} */ (await importSource('files/yaml.ts'));
const { writeCompiledPack } = /** @type {typeof import('../dist/content/write-compiled.js')} */ (
  await importSource('content/write-compiled.ts')
);

for (const file of readdirSync(target)) if (file.endsWith('.generated.ts')) rmSync(new URL(file, target));

const index = [NOTICE];
for (const file of readdirSync(sources).sort()) {
  if (!file.endsWith('.yaml')) continue;
  const name = file.slice(0, -'.yaml'.length);
  if (!/^[a-z]\w*$/.test(name)) throw new Error(`packs/${file}: the name must be usable as a JavaScript export`);
  const text = readFileSync(new URL(file, sources), 'utf8');
  const pack = parsePack(text, { file: `packs/${file}` });
  const module = writeCompiledPack(pack, {
    language: 'ts',
    runtimeFrom: '../content/compiled.js',
    name,
    summary: /^# (.*)/.exec(text)?.[1].trim(),
  });
  writeFileSync(new URL(`${name}.generated.ts`, target), `${NOTICE}\n${module}`);
  index.push(`export { ${name} } from './${name}.generated.js';`);
}
writeFileSync(new URL('all.generated.ts', target), `${index.join('\n')}\n`);
