import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const root = new URL('..', import.meta.url);

test("the README's game loop runs as it is written, and kills enemies", () => {
  const [, loop] = /```js\n(.*?)```/s.exec(readFileSync(new URL('README.md', root), 'utf8'));
  const output = execFileSync(process.execPath, ['--input-type=module'], { input: loop, cwd: root, encoding: 'utf8' });
  expect(output).toMatch(/^FODDER_BASIC \+12 XP$/m);
});
