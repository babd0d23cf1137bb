import { show } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { fileError } from '../errors.js';
import type { Importer } from '../importer.js';
import { beside, type InputFile, type InputReader, isMissing } from '../input.js';
import { notStandaloneError } from '../maps/companions.js';
import { fragmentOf } from '../maps/fragment.js';
import { readJson } from '../maps/json.js';
import type { Level } from '../maps/level.js';
import { listed, unknown } from '../wording.js';
import { layerOf } from './layers.js';

const PROJECT = { kind: 'project (.ldtk)', names: /\.ldtk$/i };
const DEFAULT_GRID_SIZE = 16;

interface Listing {
  readonly entry: Entry;
  readonly name: string;
  /** `World/Level`, in a project of several worlds. */
  readonly fullName: string;
}

function levelsOf(project: Entry): Listing[] {
  const worlds = project.list('worlds');
  return [project, ...worlds].flatMap((world) =>
    world.list('levels').map((entry) => {
      const name = entry.name('identifier');
      const qualified = world !== project && worlds.length > 1;
      return { entry, name, fullName: qualified ? `${world.name('identifier')}/${name}` : name };
    }),
  );
}

function chooseLevel(file: string, levels: readonly Listing[], wanted: string | undefined): Listing {
  if (levels.length === 0) throw fileError(file, 'has no levels; add one in LDtk');
  if (wanted === undefined) return levels[0];
  const found = levels.filter(({ name, fullName }) => name === wanted || fullName === wanted);
  if (found.length === 1) return found[0];
  const names = (found.length > 0 ? found : levels).map(({ fullName }) => fullName);
  if (found.length === 0) throw fileError(file, unknown('level', wanted, names));
  throw fileError(file, `several worlds have a level ${show(wanted)}; choose from ${listed(names.map(show))}`);
}

/** With "save levels to separate files", the project holds only a stub of each. */
function contentOf(file: InputFile, level: Entry, reader: InputReader): Entry {
  if (level.has('layerInstances')) return level;
  const path = level.name('externalRelPath');
  try {
    const content = readJson(reader.companion(file, path));
    if (!content.has('layerInstances')) throw level.error(`${show(path)} is not an LDtk level`, 'externalRelPath');
    return content;
  } catch (error) {
    if (!isMissing(error)) throw error;
    const advice = 'keep the folder of levels beside the project';
    throw level.error(`${beside(file.name, path)} is missing; ${advice}`, 'externalRelPath');
  }
}

export const importLdtk: Importer = ([file], options, reader, others) => {
  const project = readJson(file);
  if (project.has('layerInstances')) throw notStandaloneError(file, 'one level of an LDtk project', PROJECT);
  const levels = levelsOf(project);
  const chosen = chooseLevel(file.name, levels, options.level);
  const entry = contentOf(file, chosen.entry, reader);

  const resizable = new Set(
    (project.child('defs')?.list('entities') ?? [])
      .filter((entity) => entity.raw('resizableX') === true || entity.raw('resizableY') === true)
      .map((entity) => entity.name('identifier')),
  );
  const rest = levels.filter((level) => level !== chosen).map(({ fullName }) => show(fullName));
  const leftOut = rest.length > 0 ? `; left out ${listed(rest)}, which --level chooses` : '';
  const side = project.whole('defaultGridSize', 1, DEFAULT_GRID_SIZE);
  const level: Level = {
    entry,
    layers: entry.list('layerInstances').map((layer) => layerOf(layer, resizable)),
    cell: [side, side],
    bounds: { minX: 0, minY: 0, maxX: entry.whole('pxWid', 1), maxY: entry.whole('pxHei', 1) },
    notes: [`${file.name}: used the level ${show(chosen.fullName)}${leftOut}`],
  };
  return fragmentOf(file.name, level, options, others);
};
