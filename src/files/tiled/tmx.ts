import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import type { PackError, Path } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { Entry } from '../entry.js';
import { errorAt, fileError, TOO_DEEP, tooManyObjects } from '../errors.js';
import type { InputFile } from '../input.js';
import { positionsIn } from '../maps/positions.js';

type Fields = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
]);

/** The list that each kind of element joins in its parent. */
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
  ['chunk', 'chunks'],
  ...[...LAYER_TYPES.keys()].map((name) => [name, 'layers'] as const),
]);

const elementsIn = (parent: XmlElement): XmlElement[] => parent.children.filter((node) => node instanceof XmlElement);

/** The parser never expands an entity that the file declares, so none can blow up or reach for another file. */
function parse(file: InputFile, errorAtOffset: (offset: number, message: string) => PackError): XmlElement {
  const text = file.text();
  // Counted first, since the parser's tree for so many would fill the heap.
  let objects = 0;
  for (const _ of text.matchAll(/<object[\s/>]/g)) objects++;
  if (objects > LIMITS.enemies) throw fileError(file.name, tooManyObjects(objects));
  // Strictly, nothing may come before the declaration, but a blank line there is harmless.
  const declared = text.replace(/^(\s+)(<\?xml\s[^>]*>)/, '$2$1');
  try {
    return parseXml(declared, { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw fileError(file.name, TOO_DEEP);
    if (!(error instanceof XmlError)) throw error;
    const mistake = error.message.slice(0, error.message.indexOf(' (line ')).slice(0, 200);
    throw errorAtOffset(error.pos, `is not valid XML: ${mistake}; mend this line, or save it again from Tiled`);
  }
}

/** Reads a map, tileset or template in Tiled's XML, and gives it the shape that it has in Tiled's JSON. */
export function readTmx(file: InputFile): Entry {
  const position = positionsIn(file);
  const errorAtOffset = (offset: number, message: string) => errorAt(position(offset), message);
  const starts = new Map<unknown, number>();

  function checkNesting(element: XmlElement, depth: number): void {
    if (depth > LIMITS.nesting) throw errorAtOffset(element.start, TOO_DEEP);
    for (const child of element.children) if (child instanceof XmlElement) checkNesting(child, depth + 1);
  }

  function placed(element: XmlElement, fields: Fields): Fields {
    starts.set(fields, element.start);
    return fields;
  }

  function property(element: XmlElement): Fields {
    const { name, type, value } = element.attributes;
    const inner = elementsIn(element);
    const members = inner.flatMap(elementsIn).map((member) => [member.attributes.name, property(member).value]);
    // Text of several lines stands inside the element.
    const content = type === 'class' ? Object.fromEntries(members) : type === 'list' ? [] : element.text;
    return placed(element, { name, value: value ?? content });
  }

  function points(element: XmlElement): Fields[] {
    const pairs = element.attributes.points?.match(/\S+/g) ?? [];
    return pairs.map((pair) => {
      const [x, ...rest] = pair.split(',');
      return placed(element, { x, y: rest.join(',') });
    });
  }

  /** With no encoding, each cell is an element of its own. */
  function cells(element: XmlElement): unknown {
    const tiles = elementsIn(element);
    return tiles.length > 0 ? tiles.map((tile) => tile.attributes.gid ?? 0) : element.text;
  }

  function convert(element: XmlElement): Fields {
    const fields = placed(element, { ...element.attributes });
    if (LAYER_TYPES.has(element.name)) fields.type = LAYER_TYPES.get(element.name);
    if (element.name === 'chunk') return Object.assign(fields, { data: cells(element) });
    for (const child of elementsIn(element)) {
      const { name } = child;
      const list = LISTS.get(name);
      if (list && element.name === 'template') fields[name] = convert(child);
      else if (list) {
        if (!Array.isArray(fields[list])) fields[list] = [];
        (fields[list] as Fields[]).push(convert(child));
      } else if (name === 'data') {
        const chunked = elementsIn(child)[0]?.name === 'chunk';
        Object.assign(fields, chunked ? convert(child) : { ...child.attributes, data: cells(child) });
      } else if (name === 'properties') fields.properties = elementsIn(child).map(property);
      else if (name === 'polygon' || name === 'polyline') fields[name] = points(child);
      else if (name === 'point' || name === 'ellipse') fields[name] = true;
      else if (name === 'tileoffset' || name === 'grid') fields[name] = convert(child);
      else if (name === 'image') {
        fields.imagewidth = child.attributes.width;
        fields.imageheight = child.attributes.height;
      }
    }
    return fields;
  }

  const root = parse(file, errorAtOffset);
  checkNesting(root, 1);
  const top = Object.assign(convert(root), { type: root.name });

  return new Entry(top, (path: Path) => {
    let value: unknown = top;
    let start = root.start;
    for (const key of path) {
      value = (value as Fields | undefined)?.[key];
      start = starts.get(value) ?? start;
    }
    const tag = file.text().slice(start, file.text().indexOf('>', start));
    const attribute = starts.has(value) ? -1 : tag.indexOf(` ${path.at(-1)}=`);
    return position(start + attribute + 1);
  });
}
