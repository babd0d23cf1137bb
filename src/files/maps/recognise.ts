import type { InputFile } from '../input.js';

/** A comment or a Markdown fence above JSON is a slip for the parser to point at. */
const JSON_START = /^\s*(?:(?:\/\/|\/\*|#|```).*[\r\n]\s*)?\{/;

/** A pack in JSON is not a map, whatever its `data` holds. */
function isJsonWith(file: InputFile, sign: RegExp): boolean {
  const text = file.text();
  return JSON_START.test(text) && sign.test(text) && !/"enemies"\s*:\s*\{/.test(text);
}

/** A map, tileset, template or world. Keys from both ends of a map count, so that half a file is still known. */
export function isTiled(file: InputFile): boolean {
  if (/^\s*</.test(file.text())) return /<(?:map|tileset|template)[\s>]/.test(file.text());
  return isJsonWith(file, /"(?:compressionlevel|infinite|tilewidth)"\s*:|"type"\s*:\s*"(?:template|world)"/);
}

/** A project, or one of its levels. */
export function isLdtk(file: InputFile): boolean {
  return isJsonWith(file, /"(?:__header__|jsonVersion|layerInstances)"\s*:/);
}
