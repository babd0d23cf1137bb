import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';

describe('a typed source', () => {
  it('gives its ids and the fields of its data to the pack, and fails to compile when misspelt', () => {
    const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
    const tsc = [
      'node_modules/typescript/bin/tsc',
      ...options,
      'test/fixtures/packs/typed.ts',
      'test/fixtures/packs/declared.ts',
    ];
    const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  });
});

describe('a browser bundle of one built-in pack', () => {
  it('is small, leaves the others out, and runs without eval or Node', async () => {
    const { output } = await build({
      configFile: false,
      logLevel: 'silent',
      build: { write: false, rolldownOptions: { input: resolve('test/fixtures/packs/one-pack.js') } },
    });
    const { code } = output[0];
    expect(gzipSync(code).length).toBeLessThan(10_000);
    expect(code).not.toContain('Blobby');
    const page = {};
    runInNewContext(code, page, { contextCodeGeneration: { strings: false } });
    expect(page.pack.types[0].name).toBe('Drone');
  });
});
