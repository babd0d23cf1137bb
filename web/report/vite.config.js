import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

/** Each report carries uPlot, and so must carry its licence. */
const licence = readFileSync(new URL('LICENSE', import.meta.resolve('uplot/package.json')), 'utf8');
const withLicence = { name: 'licence', transformIndexHtml: (html) => `${html}<!-- uPlot: ${licence}-->\n` };

export default defineConfig({
  logLevel: 'warn',
  plugins: [viteSingleFile(), withLicence],
  build: { outDir: '../../dist/report', emptyOutDir: true, modulePreload: false, reportCompressedSize: false },
});
