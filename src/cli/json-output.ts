/**
 * Keeps standard output for one JSON document, and returns its printer. Whatever the game's code prints from now on, on
 * any thread, goes to standard error.
 */
export function reserveForJson(): (document: object) => void {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // A thread's output is piped, and waits for this after a large write.
  stderr.on('drain', () => stdout.emit('drain'));
  return (document) => void write(`${JSON.stringify(document, null, 2)}\n`);
}
