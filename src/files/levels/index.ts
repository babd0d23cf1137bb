import { PackError } from '../../content/problems.js';
import { fileError } from '../errors.js';
import type { Importer } from '../importer.js';
import { accessError, type InputFile, type InputReader } from '../input.js';
import { cachedBuild } from './cache.js';
import { isGlb, isGltf, isObj } from './recognise.js';

/** The first bytes of gzip, zip, Zstandard and Draco. */
const COMPRESSED = ['\x1F\x8B', 'PK\x03\x04', '(\xB5/\xFD', 'DRACO'];

async function readTriangles(
  file: InputFile,
  encoding: string | undefined,
  reader: InputReader,
): Promise<Float64Array> {
  const { name, bytes } = file;
  const start = bytes.toString('latin1', 0, 64);
  if (COMPRESSED.some((magic) => start.startsWith(magic)))
    throw fileError(name, 'is compressed; unpack it, or export the level without compression');
  if (start.startsWith('version https://git-lfs')) throw fileError(name, 'is only a Git LFS pointer; run git lfs pull');
  if (isGlb(file) || isGltf(file)) return (await import('./gltf.js')).readGltf(file, reader);
  if (!isObj(file) || (bytes.includes(0) && !encoding)) {
    throw fileError(name, 'cannot be read as a level; export it as glTF 2 (.glb or .gltf) or as OBJ');
  }
  // Only ASCII gives an OBJ file its shape, so its names and comments may be in any encoding.
  const text = encoding ? file.text() : bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
  return (await import('./obj.js')).readObj(name, text);
}

export const importLevel: Importer = async ([file], { encoding, agent, up, scale, baked, cell }, reader) => {
  const corners = await readTriangles(file, encoding, reader);
  const options = { agent, up, scale, baked, cell };
  const { navmesh, notes } = await cachedBuild(corners, options, async () => {
    const { build } = await import('../../navmesh/build.js');
    try {
      return build(corners, { ...options, onProgress: (done, total) => reader.onProgress?.(done, total, file.name) });
    } catch (error) {
      throw error instanceof PackError ? accessError(file.name, error) : error;
    }
  });
  return {
    fragment: { navmesh },
    notes: notes.map((note) => `${file.name}: ${note}`),
    locate: () => ({ file: file.name }),
  };
};
