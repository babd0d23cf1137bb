/** For `--auth`: every character is named after the process that it plays on, which `enemy:death` then gives away. */
export default () => ({ name: String(process.pid) });
