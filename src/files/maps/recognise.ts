import type { InputFile } from '../input.js';

/** Allows comments above the JSON, and also a Markdown fence, so that the parser can point at that mistake. */
const JSON_START = /^\s*(?:\/[/*]|(?:(?:#|```).*[\r\n]\s*)?\{)/;

/** A pack in JSON is not a map, whatever its `data` holds. */
function isJsonWith(file: InputFile, sign: RegExp): boolean {
  const text = file.text();
  return JSON_START.test(text) && sign.test(text) && !/"enemies"\s*:\s*\{/.test(text);
}

/**
 * True for a Tiled map, tileset, template or world. It looks for keys from both the start and the end of a map, so that
 * a truncated file is still recognised.
 */
export function isTiled(file: InputFile): boolean {
  if (/^\s*</.test(file.text())) return /<(?:map|tileset|template)[\s>]/.test(file.text());
  return isJsonWith(file, /"(?:compressionlevel|infinite|tilewidth)"\s*:|"type"\s*:\s*"(?:template|world)"/);
}

/** True for an LDtk project, or for one of its separate level files. */
export function isLdtk(file: InputFile): boolean {
  return isJsonWith(file, /"(?:__header__|jsonVersion|layerInstances)"\s*:/);
}
