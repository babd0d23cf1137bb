import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  type Node,
  Primitive,
  WebIO,
} from '@gltf-transform/core';
import { PackError, show } from '../../content/problems.js';
import { tooManyTriangles } from '../../navmesh/options.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError } from '../errors.js';
import { beside, type InputFile, type InputReader, isMissing } from '../input.js';
import { isGlb } from './recognise.js';

/** The extensions that hold geometry which is not read, and what to do about each. The rest bear only on looks. */
const UNSUPPORTED: Readonly<Record<string, string>> = {
  KHR_draco_mesh_compression: 'is compressed with Draco',
  EXT_meshopt_compression: 'is compressed with meshopt',
  KHR_meshopt_compression: 'is compressed with meshopt',
  EXT_mesh_gpu_instancing: 'uses GPU instancing',
};
const GLB_HEADER = 12;
const CHUNK_HEADER = 8;

/** A GLB's JSON and its buffer. The library's own reader refuses one whose textures lie in other files. */
function unpack({ bytes }: InputFile): JSONDocument {
  if (bytes.length < GLB_HEADER + CHUNK_HEADER || bytes.length < bytes.readUInt32LE(8))
    throw new Error('it is cut short');
  if (bytes.readUInt32LE(4) !== 2) throw new Error(`it is glTF ${bytes.readUInt32LE(4)}, and only 2 is supported`);
  const end = GLB_HEADER + CHUNK_HEADER + bytes.readUInt32LE(GLB_HEADER);
  const json = JSON.parse(bytes.toString('utf8', GLB_HEADER + CHUNK_HEADER, end).replace(/\0+$/, ''));
  return { json, resources: { [GLB_BUFFER]: new Uint8Array(bytes.subarray(end + CHUNK_HEADER)) } };
}

/** Leaves out all that does not give the level its shape, so that a missing texture is no error. */
function shapeOnly({ asset, buffers, bufferViews, accessors, meshes, nodes, scenes, scene }: GLTF.IGLTF): GLTF.IGLTF {
  return {
    asset,
    buffers,
    bufferViews,
    accessors,
    scenes,
    scene,
    nodes: nodes?.map(({ camera: _camera, skin: _skin, ...node }) => node),
    meshes: meshes?.map(({ primitives }) => ({
      primitives: primitives.map(({ attributes: { POSITION }, indices, mode }) => ({
        attributes: (POSITION === undefined ? {} : { POSITION }) as Record<string, number>,
        indices,
        mode,
      })),
    })),
  };
}

async function open(file: InputFile, reader: InputReader): Promise<Document> {
  const { json, resources } = isGlb(file)
    ? unpack(file)
    : ({ json: JSON.parse(file.text()), resources: {} } as JSONDocument);
  for (const name of [...(json.extensionsRequired ?? []), ...(json.extensionsUsed ?? [])]) {
    if (!Object.hasOwn(UNSUPPORTED, name)) continue;
    throw fileError(file.name, `${UNSUPPORTED[name]} (${name}), which is not supported; export it without that`);
  }
  for (const { uri } of json.buffers ?? []) {
    if (uri === undefined || uri.startsWith('data:')) continue;
    if (/^[a-z]+:\/\//i.test(uri)) throw fileError(file.name, `needs ${show(uri)}, and only local files are read`);
    const path = decodeURIComponent(uri.replace(/%(?![\da-f]{2})/gi, '%25'));
    try {
      resources[uri] = new Uint8Array(reader.companion(file, path).bytes);
    } catch (error) {
      if (!isMissing(error)) throw error;
      throw fileError(file.name, `${beside(file.name, path)} is missing; keep it beside the level, or export one .glb`);
    }
  }
  // The library reads on past the end of a buffer's view, so a file that was cut short would give a wrong shape.
  for (const { uri = GLB_BUFFER, byteLength } of json.buffers ?? []) {
    if (resources[uri]?.length < byteLength) throw new Error(`its buffer ${show(uri)} is cut short`);
  }
  const longest = (json.accessors ?? []).reduce((most, { count }) => Math.max(most, count), 0);
  if (longest > 3 * LIMITS.levelTriangles) throw fileError(file.name, tooManyTriangles(Math.floor(longest / 3)));
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({ json: shapeOnly(json), resources });
}

/** How many triangles a primitive has, and the vertex at each corner of each. */
function trianglesOf(primitive: Primitive): { count: number; vertexAt(triangle: number, corner: number): number } {
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const indices = primitive.getIndices();
  const positions = primitive.getAttribute('POSITION');
  const mode = primitive.getMode();
  const listed = positions ? (indices ?? positions).getCount() : 0;
  const joined = mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, listed - 2) : 0;
  const entryAt = (triangle: number, corner: number): number => {
    if (mode === TRIANGLES) return 3 * triangle + corner;
    if (mode === TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
    return triangle + (triangle % 2 === 0 ? corner : 2 - corner);
  };
  return {
    count: mode === TRIANGLES ? Math.floor(listed / 3) : joined,
    vertexAt: (triangle, corner) => indices?.getScalar(entryAt(triangle, corner)) ?? entryAt(triangle, corner),
  };
}

function flatten(file: InputFile, document: Document): Float64Array {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes = new Set<Node>((scene?.listChildren() ?? root.listNodes()).filter((node) => !node.getParentNode()));
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  const parts = [...nodes].flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({ node, primitive, ...trianglesOf(primitive) })),
  );
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  if (total > LIMITS.levelTriangles) throw fileError(file.name, tooManyTriangles(total));

  const corners = new Float64Array(9 * total);
  const local = [0, 0, 0];
  let at = 0;
  for (const { node, primitive, count, vertexAt } of parts) {
    const m = node.getWorldMatrix();
    const volume =
      m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
    const positions = primitive.getAttribute('POSITION');
    for (let corner = 0; corner < 3 * count; corner++) {
      // Under a transform that mirrors, glTF's front faces wind the other way.
      positions?.getElement(vertexAt(Math.floor(corner / 3), volume < 0 ? 2 - (corner % 3) : corner % 3), local);
      for (let axis = 0; axis < 3; axis++) {
        corners[at++] = m[axis] * local[0] + m[4 + axis] * local[1] + m[8 + axis] * local[2] + m[12 + axis];
      }
    }
  }
  return corners;
}

/** The triangles of a glTF or GLB file's scene, where its nodes put them: nine numbers each. */
export async function readGltf(file: InputFile, reader: InputReader): Promise<Float64Array> {
  try {
    return flatten(file, await open(file, reader));
  } catch (error) {
    if (error instanceof PackError) throw error;
    throw fileError(file.name, `cannot be read as glTF: ${(error as Error).message}; export it again`, error);
  }
}
