import { beforeAll, describe, expect, it } from 'vitest';
import { install, npm } from './example.js';

describe('the custom behaviour example', () => {
  let output: string;
  beforeAll(async () => {
    await install('custom-behavior');
    output = await npm('custom-behavior', 'start');
  });

  function resultOf(blade: string) {
    const line = output.split('\n').find((text) => text.startsWith(blade));
    const [wins, seconds, swings, misses, bites] = line.match(/[\d.]+/g).map(Number);
    return { wins, seconds, swings, misses, bites };
  }

  it('has wolves that bite, and a formula that misses and favours fire', () => {
    const fire = resultOf('fire');
    expect(fire.bites).toBeGreaterThan(4);
    expect(fire.misses / fire.swings).toBeGreaterThan(0.1);
    expect(fire.wins).toBeGreaterThan(resultOf('frost').wins);
    expect(resultOf('storm').wins).toBe(0);
  });

  it('ends a restored fight exactly as its source', () => {
    const [original, restored] = output.match(/\b[0-9a-f]{16}\b/g);
    expect(restored).toBe(original);
  });
});
