import type { InputFile } from '../input.js';

const OPENING_BYTES = 64 * 1024;

const opening = ({ bytes }: InputFile): string =>
  bytes.toString('latin1', 0, OPENING_BYTES).replace(/^\xEF\xBB\xBF/, '');

export const isGlb = (file: InputFile): boolean => file.bytes.toString('latin1', 0, 4) === 'glTF';

/** JSON may have its keys in any order, so the name of a large file counts too. */
export const isGltf = (file: InputFile): boolean =>
  /\.gltf$/i.test(file.name) ||
  (/^\s*\{/.test(opening(file)) &&
    /"asset"\s*:\s*\{[^{}]*"version"\s*:\s*"[12]\./.test(opening(file)) &&
    !/"enemies"\s*:/.test(opening(file)));

export const isObj = (file: InputFile): boolean =>
  /\.obj$/i.test(file.name) ||
  /^(?:(?:#|mtllib |usemtl |[ogs] |v[nt] )[^\r\n]*[\r\n]|[\r\n])*v(?:[ \t]+[-+.\deE]+){3}/.test(opening(file));

/** Models that cannot be read are recognised too, so that the user is told what to export instead. */
export function isLevel(file: InputFile): boolean {
  return (
    /\.(glb|fbx|blend|usd[acz]?|dae|stl|ply|drc|(obj|glb|gltf)\.(gz|zip|br))$/i.test(file.name) ||
    isGlb(file) ||
    isGltf(file) ||
    isObj(file)
  );
}
