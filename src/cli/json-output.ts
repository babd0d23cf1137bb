/**
 * Keeps standard output for one JSON document, and returns its printer. Whatever the game's code prints from now on, on
 * any thread, goes to standard error.
 */
export function reserveForJson(): (document: object) => void {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // A worker thread's output is piped to stdout, and after a large write the pipe waits for this event.
  stderr.on('drain', () => stdout.emit('drain'));
  return (document) => void write(`${JSON.stringify(document, null, 2)}\n`);
}
