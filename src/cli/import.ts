import { existsSync, realpathSync } from 'node:fs';
import type { Command } from 'commander';
import type { ImportOptions } from '../files/importer.js';
import { repeated } from './arguments.js';

interface Flags extends Partial<Record<keyof ImportOptions, unknown>> {
  output?: string;
  json?: boolean;
  column?: string[];
}

const numberIfAny = (text: string): number | string => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text);
const readFactors = (text: string): unknown =>
  text.includes(',') ? text.split(',').map((part) => numberIfAny(part.trim())) : numberIfAny(text);
const readSizes = (text: string): unknown =>
  Object.fromEntries(
    text
      .split(',')
      .map((part) => part.split(/[=:]/))
      .map(([name, size = '']) => [name.trim(), numberIfAny(size.trim())]),
  );
const flagOf = (option: unknown): string =>
  option === 'columns' ? '--column' : `--${`${option}`.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

const isSameFile = (a: string, b: string): boolean =>
  existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);

async function convert(names: string[], { output, json, column, ...rest }: Flags, command: Command): Promise<void> {
  const flags = { ...rest, ...(column && { columns: column }) };
  const { readValue } = await import('../content/read.js');
  const { importOptions } = await import('../files/import-options.js');
  const options = readValue(importOptions, flags, (why, path) => command.error(`error: ${flagOf(path?.[0])}: ${why}`));
  const { importFiles } = await import('../files/import-files.js');
  const { explainingProblems, printable } = await import('./diagnostics.js');
  if (output !== undefined && names.some((name) => isSameFile(name, output))) {
    command.error(`error: --output: ${output} is one of the files to import; choose another name`);
  }
  await explainingProblems(async (reader) => {
    const { fragment, notes, unused } = await importFiles(names, options as ImportOptions, reader);
    for (const note of notes) console.error(printable(note));
    for (const option of unused) console.error(`left out ${flagOf(option)}, which applies to none of these files`);
    const { writeYaml } = await import('../files/write-yaml.js');
    const asJson = json || /\.json$/i.test(output ?? '');
    const text = asJson ? `${JSON.stringify(fragment, null, 2)}\n` : writeYaml(fragment);
    if (output === undefined) return void process.stdout.write(text);
    const { saveGenerated } = await import('../files/output.js');
    const backup = saveGenerated(output, text, asJson ? 'json' : 'yaml');
    if (backup) console.error(printable(`${output}: kept what it held as ${backup}`));
  });
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('turn spreadsheets, Tiled and LDtk maps, or an rAthena database into pack YAML')
    .argument('<FILE...>', 'the files; each is known by its content')
    .option('-o, --output <FILE>', 'write to this file instead of standard output; edits of yours are never lost')
    .option('--json', 'write JSON instead of YAML')
    .option('--encoding <NAME>', 'the encoding of the text files that are not UTF-8, such as windows-1252')
    .optionsGroup('Spreadsheets:')
    .option('--column <THEIRS=ours>', 'read the column with this heading as that field; repeat it for more', repeated)
    .optionsGroup('Tiled and LDtk:')
    .option('--layer <NAME>', 'take spawns from this layer; repeat it for more', repeated)
    .option('--class <NAME>', 'take spawns of this class or entity; repeat it for more', repeated)
    .option('--name <NAME>', 'take spawns of this name, in which * is any text; repeat it for more', repeated)
    .option('--type-property <P>', 'where the enemy type is: a property, @name, @class or @layer')
    .option('--count-property <P>', 'the property that holds the count, or a range such as 3-5')
    .option(
      '--walls <LAYER[=1,3]>',
      "make walls of a layer's objects or cells, of some values, or of @collision",
      repeated,
    )
    .option('--gaps <LAYER[=1,3]>', 'the same for gaps, which stop walkers but not sight or shots', repeated)
    .option('--cell <N>', "the side of the grid's cells (default: a tile's; for rAthena, 50)", numberIfAny)
    .option('--level <NAME>', 'the LDtk level (default: the first)')
    .optionsGroup('rAthena:')
    .option('--map <NAME>', 'the map whose spawns, walls and monsters to take')
    .option('--size <WxH>', "the map's size in cells, if there is no map_cache.dat (default: 400x400)")
    .option('--renewal', 'read the database as a renewal one (default: as its monsters show)')
    .option('--no-renewal', 'read it as a pre-renewal one')
    .optionsGroup('Levels in OBJ or glTF, which also take --cell:')
    .option('--agent <SIZES>', 'the body to build for (default: radius=0.6,height=2,climb=0.9,slope=45)', readSizes)
    .option('--up <AXIS>', 'the axis that points up in the file: y or z (default: y)')
    .option('--scale <N|X,Y,Z>', "a factor on the file's axes, or one for each; a negative one mirrors", readFactors)
    .option('--baked', 'take the file as a navigation mesh that an engine exported')
    .action(convert);
}
