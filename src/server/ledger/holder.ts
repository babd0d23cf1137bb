import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, networkInterfaces } from 'node:os';

/**
 * Returns facts that distinguish this machine from others with the same host name. On Linux they also differ between
 * containers and between boots.
 */
function machineFacts(): unknown {
  try {
    if (process.platform === 'linux')
      return [readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'), readlinkSync('/proc/self/ns/pid')];
    return Object.values(networkInterfaces()).map((addresses) => addresses?.[0].mac);
  } catch {
    // A sandbox may hide these. Then no other process counts as being on this machine.
    return randomBytes(16);
  }
}

/** An id that two processes share only if each can look the other up by process id. */
const MACHINE = createHash('sha256')
  .update(JSON.stringify([hostname(), machineFacts()]))
  .digest('hex')
  .slice(0, 16);

/**
 * Returns a unique name for a lease holder. The host name and process id are for operators, and are followed by the
 * machine's id and a random part.
 */
export function newHolder(): string {
  return `${hostname()} ${process.pid} ${MACHINE}.${randomBytes(6).toString('hex')}`;
}

/** True only if the holder was a process of this machine, and the operating system says that it is gone. */
export function hasExited(holder: string): boolean {
  const [, pid, machine] = / (\d+) (\w+)\.\w+$/.exec(holder) ?? [];
  if (machine !== MACHINE) return false;
  try {
    // Signal 0 is not sent: it only asks whether the process exists.
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
