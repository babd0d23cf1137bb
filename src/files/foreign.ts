/** Formats that designers have, but that Mobwright does not read. Each gets one line, which says what to do instead. */
import { fileError } from './errors.js';
import type { Format } from './importer.js';
import type { InputFile } from './input.js';

export const READABLE =
  "Mobwright reads packs in YAML or JSON, XLSX, CSV and TSV sheets, Tiled and LDtk maps, levels in glTF or OBJ, and rAthena's files";

/** How the start of a file shows its format, what that is called, and the way from it to one that is read. */
type Sign = readonly [pattern: RegExp, name: string, advice?: string];

const OPENING_BYTES = 64 * 1024;
const AS_CSV = 'export its table as CSV';

const BINARY: readonly Sign[] = [
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, 'a picture'],
  [/^%PDF-/, 'a PDF document'],
  [/^SQLite format 3/, 'an SQLite database', AS_CSV],
  [/^(?:7z\xbc\xaf|Rar!|.\x8b[\b])/, 'an archive', 'unpack it'],
  [/^Kaydara FBX/, 'an FBX model', 'export it as glTF'],
  [/^\xc1\x83\x2a\x9e/, 'an Unreal asset', `${AS_CSV}, or its level as glTF`],
];

const TEXT: readonly Sign[] = [
  [/^\w+_db: *[({]\s*$/m, 'a Hercules database (libconfig)', "give rAthena's mob_db.yml instead"],
  [
    /^(?:\/\/[^\n]*\n|\r?\n)*\d+,\w+,[^,\n]*,[^,\n]*(?:,-?(?:0x[\da-f]+|\d+)){45}/i,
    "rAthena's old mob_db.txt",
    'convert it with its csv2yaml tool',
  ],
  [/^%TAG !u! tag:unity3d/m, 'a Unity asset', `${AS_CSV}, or its level as glTF`],
  [/^\[gd_(?:scene|resource)\b/, 'a Godot scene or resource', `${AS_CSV}, or its level as glTF`],
  [/^(?:CREATE TABLE|(?:INSERT|REPLACE) INTO) /m, 'SQL', AS_CSV],
  [/^\W{0,9}<(?:\?xml|!doctype|\w+[^\n]*>\s*<)/i, "XML or HTML, and not Tiled's"],
];

const EXTENSIONS: readonly Sign[] = [
  [/\.lu[ab]$/i, 'Lua', AS_CSV],
  [/\.(?:toml|ini)$/i, 'TOML or INI'],
];

function foreign(signOf: (opening: string, file: InputFile) => Sign | undefined): Format {
  const find = (file: InputFile): Sign | undefined => signOf(file.bytes.toString('latin1', 0, OPENING_BYTES), file);
  const refusal = (file: InputFile) => {
    const [, name, advice = READABLE] = find(file) as Sign;
    return fileError(
      file.name,
      `is ${name}, a format that Mobwright does not read; ${advice.replace(/^Mobwright/, 'it')}`,
    );
  };
  return {
    name: 'a format that Mobwright does not read',
    recognises: (file) => find(file) !== undefined,
    options: [],
    refusal,
    load:
      async () =>
      ([file]) => {
        throw refusal(file);
      },
  };
}

const firstIn = (signs: readonly Sign[], text: string): Sign | undefined =>
  signs.find(([pattern]) => pattern.test(text));

/** Comes before the formats of text, which would only say that such a file is not UTF-8. */
export const foreignBinary = foreign((opening) => firstIn(BINARY, opening));

/** A pack is never foreign, whatever its `data` quotes. */
export const foreignText = foreign((opening, { name }) =>
  /^(?:format|enemies):/m.test(opening) ? undefined : (firstIn(TEXT, opening) ?? firstIn(EXTENSIONS, name)),
);
