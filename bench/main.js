// npm run bench [-- PART] [options]: runs one part of the benchmarks, which reads the remaining arguments itself.
import { PARTS } from './parts.js';

const part = process.argv[2]?.startsWith('-') ? 'engine' : (process.argv.splice(2, 1)[0] ?? 'engine');
if (!Object.hasOwn(PARTS, part)) {
  console.error(`The parts are ${Object.keys(PARTS).join(', ')}; got "${part}". Options: npm run bench -- --help`);
  process.exit(2);
}
await import(PARTS[part].file);
