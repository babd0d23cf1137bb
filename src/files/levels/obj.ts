import { parseSync } from '@loaders.gl/core';
import { OBJLoader } from '@loaders.gl/obj';
import { tooManyTriangles } from '../../navmesh/options.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { errorAt, fileError } from '../errors.js';
import { triangulate } from './triangulate.js';

/** Checks the lines that give shape, and keeps only those. The loader would take a line or a point for a triangle. */
function keepShape(name: string, text: string): { lines: string[]; faces: number[] } {
  const lines: string[] = [];
  const faces: number[] = [];
  let [vertices, triangles] = [0, 0];
  let carried = '';
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = carried + written;
    carried = line.endsWith('\\') ? `${line.slice(0, -1)} ` : '';
    const [keyword, ...parts] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (carried || (keyword !== 'v' && keyword !== 'f')) continue;
    const values = keyword === 'v' ? parts.slice(0, 3).map(Number) : parts.map((part) => Number(part.split('/')[0]));
    const isVertex = (value: number): boolean => Number.isInteger(value) && value !== 0 && Math.abs(value) <= vertices;
    if (values.length < 3 || !values.every(keyword === 'v' ? Number.isFinite : isVertex)) {
      const needs =
        keyword === 'v'
          ? 'a vertex needs three numbers, such as 1.5'
          : `a face needs three or more of the ${vertices} vertices before it`;
      throw errorAt({ file: name, line: index + 1, column: 1 }, needs);
    }
    lines.push(`${keyword} ${values.join(' ')}`);
    if (keyword === 'v') vertices++;
    else {
      faces.push(values.length);
      triangles += values.length - 2;
    }
    if (triangles > LIMITS.levelTriangles) throw fileError(name, tooManyTriangles(triangles));
  }
  return { lines, faces };
}

/** The triangles of a Wavefront OBJ file, nine numbers each. */
export function readObj(name: string, text: string): Float64Array {
  const { lines, faces } = keepShape(name, text);
  if (faces.length === 0) return new Float64Array(0);
  const mesh = parseSync(lines.join('\n'), OBJLoader);
  const corners = Float64Array.from(mesh.attributes.POSITION.value);
  // The loader cuts each face into a fan, which is wrong for one that is not convex, such as an L-shaped floor.
  let at = 0;
  for (const sides of faces) {
    if (sides > 3) {
      const starts = [at, at + 3, ...Array.from({ length: sides - 2 }, (_, triangle) => at + 9 * triangle + 6)];
      corners.set(triangulate(starts.map((start) => [...corners.subarray(start, start + 3)])), at);
    }
    at += 9 * (sides - 2);
  }
  return corners;
}
