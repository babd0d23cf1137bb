import { expected } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { boxAt, cornersOf, type Layer, type MapObject, type Placement, type Point } from '../maps/level.js';

const ADVICE = 'save the project again from LDtk';

function intGridCells(layer: Entry, count: number): number[] {
  const values = layer.raw('intGridCsv');
  if (!Array.isArray(values)) throw layer.error(`${expected('a list of cells', values)}; ${ADVICE}`, 'intGridCsv');
  if (values.length !== count) {
    throw layer.error(`has ${values.length} cells, but the layer has ${count}; ${ADVICE}`, 'intGridCsv');
  }
  const invalidAt = values.findIndex((value) => !Number.isInteger(value) || value < 0);
  if (invalidAt >= 0)
    throw layer.error(`${expected('a whole number', values[invalidAt])}; ${ADVICE}`, 'intGridCsv', invalidAt);
  return values;
}

/** 1 for each cell that has a tile, whether a person or a rule put it there. */
function tiledCells(layer: Entry, side: number, columns: number, rows: number): Uint8Array {
  const cells = new Uint8Array(columns * rows);
  for (const tile of layer.list('gridTiles').concat(layer.list('autoLayerTiles'))) {
    // A rule may nudge its tile by a few pixels.
    const [column, row] = tile.pair('px').map((pixels) => Math.round(pixels / side));
    if (column >= 0 && column < columns && row >= 0 && row < rows) cells[row * columns + column] = 1;
  }
  return cells;
}

function entityOf(entry: Entry, side: number, corner: Point, resizable: ReadonlySet<string>): MapObject {
  const identifier = entry.name('__identifier');
  const fields = (): Entry[] => entry.list('fieldInstances');

  function body(): { at: Point; size: Point } {
    const size: Point = [Math.abs(entry.number('width')), Math.abs(entry.number('height'))];
    const [px, pivot] = [entry.pair('px'), entry.pair('__pivot')];
    const centre = (axis: number): number => corner[axis] + px[axis] + (0.5 - pivot[axis]) * size[axis];
    return { at: [centre(0), centre(1)], size };
  }

  function placement(): Placement {
    const { at, size } = body();
    const route = fields().find((field) => field.raw('__type') === 'Array<Point>');
    const stops = (route?.list('__value') ?? []).map(
      (stop): Point => [corner[0] + (stop.number('cx') + 0.5) * side, corner[1] + (stop.number('cy') + 0.5) * side],
    );
    return {
      at,
      ...(resizable.has(identifier) && { area: [size[0] / 2, size[1] / 2] }),
      ...(stops.length > 0 && { patrol: [at, ...stops] }),
    };
  }

  return {
    entry,
    label: `entity ${entry.name('iid', identifier)}`,
    name: identifier,
    class: identifier,
    property(name) {
      const field = fields().find((each) => each.raw('__identifier') === name);
      return field?.has('__value') ? [field, '__value'] : undefined;
    },
    placement,
    shapes() {
      const { at, size } = body();
      return [{ points: cornersOf(boxAt([at[0] - size[0] / 2, at[1] - size[1] / 2], size)) }];
    },
  };
}

/** One of a level's `layerInstances`. `resizable` holds the identifiers of the entities whose size means something. */
export function layerOf(entry: Entry, resizable: ReadonlySet<string>): Layer {
  const names = [entry.name('__identifier')];
  const type = entry.choice('__type', ['IntGrid', 'Entities', 'Tiles', 'AutoLayer']);
  const side = entry.whole('__gridSize', 1);
  const corner: Point = [entry.number('__pxTotalOffsetX', 0), entry.number('__pxTotalOffsetY', 0)];
  if (type === 'Entities') {
    return { names, objects: entry.list('entityInstances').map((each) => entityOf(each, side, corner, resizable)) };
  }
  const [columns, rows] = [entry.whole('__cWid', 1), entry.whole('__cHei', 1)];
  const plain = type !== 'IntGrid';
  const values = () => (plain ? tiledCells(entry, side, columns, rows) : intGridCells(entry, columns * rows));
  const box = boxAt(corner, [columns * side, rows * side]);
  return { names, plain, blocks: [{ entry, box, cell: [side, side], columns, rows, values }] };
}
