import { resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build, createLogger } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';

/** Gzipped. The goal of 68 kB is not met, so this only guards against growth. docs/performance.md has the figure. */
const MOST_BYTES = 104_000;

describe('a browser game on one pack, bundled by Vite with no settings', () => {
  const warnings = [];
  let files = [];
  beforeAll(async () => {
    const customLogger = { ...createLogger('silent'), warn: (message) => warnings.push(message) };
    const rolldownOptions = { input: resolve('test/examples/small-game.js') };
    ({ output: files } = await build({
      configFile: false,
      logLevel: 'warn',
      customLogger,
      build: { write: false, rolldownOptions },
    }));
  });

  it(`is one file of at most ${MOST_BYTES / 1000} kB gzipped`, () => {
    expect(files).toHaveLength(1);
    expect(gzipSync(files[0].code).length).toBeLessThanOrEqual(MOST_BYTES);
  });

  it('holds no Node module, no library, no compiler of packs, and nothing of the server or the store', () => {
    const modules = files[0].moduleIds.map((id) => id.replaceAll('\\', '/'));
    const expected = /\/dist\/((sim|content|packs)\/|index\.js$)|\/small-game\.js$|^\0rolldown/;
    expect(modules.filter((id) => !expected.test(id))).toEqual([]);
    const compiler = /\/content\/(check|compile|define-pack)\.js$|\/fields\/(pack|enemy)\.js$/;
    expect(modules.filter((id) => compiler.test(id))).toEqual([]);
    expect([files[0].imports, warnings]).toEqual([[], []]);
  });

  it('holds no code for grids or meshes, since its pack has neither', () => {
    expect(files[0].moduleIds.filter((id) => /space[\\/](walls|mesh)[\\/]/.test(id))).toEqual([]);
  });

  it("plays and saves with none of Node's globals", async () => {
    const page = { TextEncoder, TextDecoder };
    runInNewContext(files[0].code, page, { contextCodeGeneration: { strings: false, wasm: true } });
    await import('./small-game.js');
    expect(page.result.enemies).toBeGreaterThan(3);
    expect({ ...page.result }).toEqual({ ...globalThis.result, kernel: 'wasm' });
  });
});
