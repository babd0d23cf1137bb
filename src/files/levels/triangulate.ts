type Vector = readonly number[];

/** Beyond this many corners, a face is taken to be convex, which bounds the cost. */
const MOST_CORNERS = 512;

const between = (from: Vector, to: Vector): Vector => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Cuts a face of n corners into n - 2 triangles that face the same way, by clipping its ears. Nine numbers each. */
export function triangulate(face: readonly Vector[]): number[] {
  const normal = [0, 0, 0];
  for (let at = 2; at < face.length; at++) {
    const part = cross(between(face[0], face[at - 1]), between(face[0], face[at]));
    for (let axis = 0; axis < 3; axis++) normal[axis] += part[axis];
  }
  const turn = (a: Vector, b: Vector, c: Vector): number =>
    cross(between(a, b), between(a, c)).reduce((sum, part, axis) => sum + part * normal[axis], 0);

  const left = [...face];
  const earAt = (at: number): Vector[] => [left.at(at - 1) as Vector, left[at], left[(at + 1) % left.length]];
  const isEar = (_: Vector, at: number): boolean => {
    const [a, b, c] = earAt(at);
    const isInside = (other: Vector): boolean =>
      turn(a, b, other) > 0 && turn(b, c, other) > 0 && turn(c, a, other) >= 0;
    return turn(a, b, c) > 0 && !left.some(isInside);
  };
  const corners: number[] = [];
  while (left.length > 2) {
    const at = face.length > MOST_CORNERS ? left.length - 1 : Math.max(0, left.findIndex(isEar));
    corners.push(...earAt(at).flat());
    left.splice(at, 1);
  }
  return corners;
}
