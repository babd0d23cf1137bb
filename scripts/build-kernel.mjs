// Compiles the crowd's AssemblyScript and inlines the binaries in a module, so that users configure no bundler.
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
const options = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert --outFile kernel.wasm';
let text = '// Made from assembly/ by scripts/build-kernel.mjs.\n';
for (const [name, entry] of Object.entries({ KERNEL_BINARY: 'index.ts', FENCES_BINARY: 'fences.ts' })) {
  const { error, stderr } = await asc.main([`assembly/${entry}`, '--baseDir', crowd, ...options.split(' ')], {
    writeFile: (_name, binary) => {
      // Hexadecimal gzips smaller than base64, in which a repeated run of bytes has three spellings.
      text += `export const ${name}: string =\n  '${Buffer.from(binary).toString('hex')}';\n`;
    },
  });
  if (error) {
    console.error(stderr.toString());
    process.exit(1);
  }
}
writeFileSync(output, text);
