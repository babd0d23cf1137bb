// Compiles the crowd's AssemblyScript and inlines the binary in a module, so that users configure no bundler.
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const crowd = fileURLToPath(new URL('../src/sim/space/crowd/', import.meta.url));
const output = resolve(crowd, 'binary.generated.ts');

// Compiling takes seconds, so it is skipped while the output is newer than all that goes into it.
const sources = readdirSync(crowd, { recursive: true, encoding: 'utf8' }).map((name) => resolve(crowd, name));
const inputs = [...sources.filter((path) => path.endsWith('.ts') && path !== output), fileURLToPath(import.meta.url)];
if (existsSync(output) && inputs.every((path) => statSync(path).mtimeMs < statSync(output).mtimeMs)) process.exit(0);

const { default: asc } = await import('assemblyscript/asc');
/** @type {Uint8Array | string} */
let binary = '';
const options = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert --outFile kernel.wasm';
const { error, stderr } = await asc.main(['assembly/index.ts', '--baseDir', crowd, ...options.split(' ')], {
  writeFile: (_name, contents) => {
    binary = contents;
  },
});
if (error) {
  console.error(stderr.toString());
  process.exit(1);
}

// Hexadecimal gzips smaller than base64, in which a repeated run of bytes has three spellings.
writeFileSync(
  output,
  `// Made from assembly/ by scripts/build-kernel.mjs.\nexport const KERNEL_BINARY: string =\n  '${Buffer.from(binary).toString('hex')}';\n`,
);
