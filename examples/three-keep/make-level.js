// Writes keep.obj, which stands in for a level that you would export from an editor. Run it with `node make-level.js`.
import { writeFileSync } from 'node:fs';

const [GALLERY, ROOF, SLAB] = [4.5, 9, 0.5];
const lines = ['# Written by make-level.js. y is up.'];
let vertices = 0;

/** A block between two corners of the map. `top` gives the height of its upper face at each corner. */
function solid(name, [left, back], [right, front], top, bottom) {
  const corners = [
    [left, back],
    [left, front],
    [right, front],
    [right, back],
  ];
  lines.push(`o ${name}`);
  for (const height of [top, bottom]) for (const [x, y] of corners) lines.push(`v ${x} ${height(x, y)} ${y}`);
  for (const face of ['1234', '8765', '1562', '2673', '3784', '4851']) {
    lines.push(`f ${[...face].map((corner) => vertices + Number(corner)).join(' ')}`);
  }
  vertices += 8;
}

const block = (name, from, to, bottom, top) =>
  solid(
    name,
    from,
    to,
    () => top,
    () => bottom,
  );
const floor = (name, from, to, top) => block(name, from, to, top - SLAB, top);
const ramp = (from, to, top) => solid('ramp', from, to, top, (x, y) => top(x, y) - SLAB);
const pillar = (x, y, bottom, top) => block('pillar', [x - 0.5, y - 0.5], [x + 0.5, y + 0.5], bottom, top - SLAB);

block('court', [-24, -20], [24, 20], -1.5, 0);
block('wall', [-24, -21], [24, -20], -1.5, ROOF + 1);
for (const x of [-11, 11]) block('wall', [x - 3, 11], [x + 3, 12], 0, 2.2);
block('rock', [29, -6], [36, 2], -1.5, 3);

floor('gallery', [-24, -20], [24, -10], GALLERY);
floor('gallery', [-17, 0], [17, 4], GALLERY);
for (const [left, right] of [
  [-24, -17],
  [17, 24],
]) {
  floor('gallery', [left, -10], [right, 7], GALLERY);
  ramp([left + 1, 7], [right - 1, 16], (_, y) => (GALLERY * (16 - y)) / 9);
}
for (const x of [-17.5, -6, 6, 17.5]) for (const y of [-10.5, 2]) pillar(x, y, 0, GALLERY);

floor('roof', [-9, -20], [9, -12], ROOF);
ramp([9, -20], [18, -16], (x) => GALLERY + ((ROOF - GALLERY) * (18 - x)) / 9);
for (const x of [-8.5, 8.5]) pillar(x, -12.5, GALLERY, ROOF);

writeFileSync(new URL('keep.obj', import.meta.url), `${lines.join('\n')}\n`);
