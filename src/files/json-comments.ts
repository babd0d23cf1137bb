import { createScanner } from 'jsonc-parser';

/** Matches the start of JSON that is a mapping, or of a comment above it. YAML's own `{ key: value }` is left alone. */
const JSON_START = /^\s*(?:\/[/*]|\{\s*["/])/;

/** Turns the comments and trailing commas of JSON into spaces, so that all else keeps its line and column. */
export function withoutJsonComments(text: string): string {
  if (!JSON_START.test(text) || !/\/[/*]|,\s*[}\]]/.test(text)) return text;
  const blanks: [start: number, end: number][] = [];
  const scanner = createScanner(text);
  /** Where the last token that counts starts. */
  let previous = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const first = text[start];
    if (text.startsWith('//', start) || text.startsWith('/*', start)) blanks.push([start, scanner.getPosition()]);
    else if (first.trim() !== '') {
      if ((first === '}' || first === ']') && text[previous] === ',') blanks.push([previous, previous + 1]);
      previous = start;
    }
  }
  let [plain, done] = ['', 0];
  for (const [start, end] of blanks.sort((a, b) => a[0] - b[0])) {
    plain += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
    done = end;
  }
  return plain + text.slice(done);
}
