// Reads the doc comments of declared fields, which are their descriptions in editors and in the manual.
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** The built modules whose exports lead to every field of a pack file. */
const ROOTS = ['../dist/sim/pack/fields/pack.js', '../dist/files/import-options.js'];

/**
 * Follows each exported value together with its type, since only the type knows the comments.
 * @returns {Promise<import('../dist/files/editor/json-schema.js').Describe>}
 */
export async function readDescriptions() {
  const sourceOf = (/** @type {string} */ root) =>
    fileURLToPath(new URL(root.replace('/dist/', '/src/').replace(/js$/, 'ts'), import.meta.url));
  const options = { module: ts.ModuleKind.NodeNext, strict: true, lib: ['lib.es5.d.ts'], types: [] };
  const program = ts.createProgram(ROOTS.map(sourceOf), options);
  const checker = program.getTypeChecker();
  /** @type {Map<object, Record<string, string>>} */
  const comments = new Map();

  /** @param {unknown} value @param {ts.Type} type */
  function collect(value, type) {
    if (typeof value !== 'object' || value === null || comments.has(value)) return;
    /** @type {Record<string, string>} */
    const byKey = {};
    comments.set(value, byKey);
    for (const [key, part] of Object.entries(/** @type {Record<string, unknown>} */ (value))) {
      const property = type.getProperty(key);
      if (!property) continue;
      byKey[key] = ts.displayPartsToString(property.getDocumentationComment(checker)).replace(/\s+/g, ' ');
      const partType = checker.getTypeOfSymbol(property);
      // A recursive field gives the declaration that it stands for through `get`.
      if (key === 'get' && typeof part === 'function') collect(part(), partType.getCallSignatures()[0].getReturnType());
      else collect(part, partType);
    }
  }

  for (const root of ROOTS) {
    const file = /** @type {ts.SourceFile} */ (program.getSourceFile(sourceOf(root)));
    collect(await import(root), checker.getTypeOfSymbol(/** @type {ts.Symbol} */ (checker.getSymbolAtLocation(file))));
  }
  return (fields, key) => {
    const comment = comments.get(fields)?.[key];
    if (!comment) throw new Error(`The pack field "${key}" needs a doc comment, which is its description.`);
    return comment;
  };
}
