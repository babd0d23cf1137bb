import { definePack, PackError } from 'mobwright';
import { expect } from 'vitest';

/** The smallest pack, with one type and whatever else is given. */
export const source = (rest = {}, bat = {}) => ({
  format: 1,
  name: 'test',
  enemies: { bat: { hp: 10, ...bat } },
  ...rest,
});

export const packOf = (rest = {}, bat = {}) => definePack(source(rest, bat));

export const typeOf = (bat = {}, rest = {}) => packOf(rest, bat).types[0];

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(PackError);
    return error;
  }
  throw new Error('The pack was accepted');
}

export const problemsOf = (input) => errorOf(() => definePack(input)).problems;

export const pathsOf = (input) =>
  problemsOf(input)
    .map((problem) => problem.path)
    .sort();
