import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import type { Fragment } from './importer.js';

/** Writes a fragment as a designer would: a line for each spawn, drop and range, and for each row of a grid. */
export function writeYaml(fragment: Fragment): string {
  const document = new Document(fragment, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isSeq(item) || (isScalar(item) && typeof item.value === 'number'));
      for (const item of list.items) if (isMap(item)) item.flow = true;
    },
    Scalar(_, scalar) {
      // An unquoted `<<` would be read as a merge key. Rows of a grid are all quoted so that they line up.
      if (typeof scalar.value === 'string' && /^(<<|[#.~]+)$/.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0 });
}
