// Between a scene's columns and the libraries, which keep an object for each body.

/** @import { Crowd } from '../types.js' */

/**
 * How far from the origin a body can get along either axis, and the largest radius.
 * @param {Crowd} crowd
 */
export function extentOf({ x, y, radius }) {
  /** @param {Float64Array} values */
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return { reach: Math.max(largest(x), largest(y)) + 40, widest: largest(radius) };
}

/**
 * @param {Crowd} crowd
 * @param {number[][]} points
 */
export const placesOf = ({ radius }, points) => ({
  count: points.length,
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
  radius,
});
