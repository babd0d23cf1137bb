#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addAdmin } from './admin.js';
import { addCheck } from './check.js';
import { addCompile } from './compile.js';
import { addDesign } from './design.js';
import { reportFailure } from './failure.js';
import { addImport } from './import.js';
import { addInit } from './init.js';
import { addReplay } from './replay.js';
import { addServe } from './serve.js';
import { addSimulate } from './simulate.js';

const { version, description } = createRequire(import.meta.url)('../../package.json');

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const program = new Command('mobwright').description(description).version(version).exitOverride();
addServe(program);
addDesign(program);
addAdmin(program);
addSimulate(program);
addReplay(program);
addCheck(program);
addCompile(program);
addInit(program);
addImport(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
