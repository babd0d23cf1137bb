// Checks that api/ holds a true report of each entry's public names. With --write, it rewrites the reports.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const SILENT = { default: { logLevel: 'none' } };

const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports).filter(([, to]) => to.types);
const scratch = mkdtempSync(join(tmpdir(), 'mobwright-api-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const fresh = join(scratch, 'api');
mkdirSync(fresh);

function configOf([subpath, { types }]) {
  const compilerOptions = { target: 'ES2022', module: 'NodeNext', types: ['node'], strict: true, skipLibCheck: true };
  return ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(types),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: entries.map(([, to]) => to.types) } },
      apiReport: {
        enabled: true,
        reportFileName: subpath === '.' ? 'mobwright' : subpath.slice(2),
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'temp'),
        // What a public type is made of is public too, whether or not it has an exported name.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: SILENT,
        tsdocMessageReporting: SILENT,
      },
    },
  });
}

const nameOf = (block) => /^(?:export |abstract )*(?:class|interface|type|const|function|enum) (\w+)/m.exec(block)?.[1];

/** A report's exports and what they lead to, short of the names in `known`, and without remarks on documentation. */
function essentials(report, known) {
  const blocks = report.replace(/^ *\/\/ (@public|\(undocumented\)).*\n/gm, '').split('\n\n');
  const kept = new Set(blocks.filter((block) => !nameOf(block) || /^export /m.test(block)));
  // A set visits what is added to it meanwhile.
  for (const block of kept) {
    const used = new Set(block.split(/\W+/).filter((word) => !known.includes(word)));
    for (const other of blocks) if (used.has(nameOf(other))) kept.add(other);
  }
  return blocks.filter((block) => kept.has(block));
}

const configs = entries.map(configOf);
const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
const known = [];
for (const config of configs) {
  const messageCallback = (message) => {
    message.handled = message.messageId.startsWith('console-');
  };
  if (!Extractor.invoke(config, { compilerState, localBuild: true, messageCallback }).succeeded) process.exit(1);
  const { fileName } = config.reportConfigs[0];
  const blocks = essentials(readFileSync(join(scratch, fileName), 'utf8'), known);
  writeFileSync(join(fresh, fileName), blocks.join('\n\n'));
  // The other entries' reports do not repeat the main one.
  if (config === configs[0]) known.push(...blocks.map(nameOf));
}

if (process.argv.includes('--write')) {
  rmSync('api', { recursive: true, force: true });
  cpSync(fresh, 'api', { recursive: true });
} else if (spawnSync('git', ['--no-pager', 'diff', '--no-index', 'api', fresh], { stdio: 'inherit' }).status !== 0) {
  console.error('The public API differs from its reports. If the change is meant, run: npm run api');
  process.exitCode = 1;
}
