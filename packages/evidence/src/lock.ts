import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { sha256 } from './envelope.js';
import { errorCode, SetupError } from './errors.js';
import { makeFolders } from './folders.js';

/** A holder that we cannot ask about (another container, a reused pid) is taken for dead after this long. */
const ABANDONED_AFTER_MS = 20_000;

/**
 * Runs `action` while no other process does. Each contender puts a claim in the folder, and goes on only if its
 * claim is the only one. A claim's name is never used twice, so removing a dead one cannot remove a live one.
 */
export function withLock<T>(folder: string, action: (assertHeld: () => void) => T): T {
  makeFolders(folder, 0o700);
  const machine = machineId();
  const firstSeen = new Map<string, number>();
  for (let attempt = 1; ; attempt++) {
    const claim = `${machine}-${process.pid}-${randomBytes(8).toString('hex')}`;
    const file = join(folder, claim);
    let rivals: string[];
    try {
      writeFileSync(file, '');
      rivals = readdirSync(folder).filter((name) => name !== claim);
      if (rivals.length === 0) {
        return action(() => {
          if (!existsSync(file)) throw new SetupError('another process took over the evidence lock; try again');
        });
      }
    } finally {
      rmSync(file, { force: true });
    }
    for (const rival of rivals) {
      // The monotonic clock, because the wall clock can be set back.
      const since = firstSeen.get(rival) ?? performance.now();
      firstSeen.set(rival, since);
      const [rivalMachine, pid] = rival.split('-');
      const dead = rivalMachine === machine && !isRunning(Number(pid));
      if (dead || performance.now() - since > ABANDONED_AFTER_MS) rmSync(join(folder, rival), { force: true });
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * Math.min(2 * attempt, 40));
  }
}

/** Equal for two processes only if a pid means the same to both. */
function machineId(): string {
  const namespace = existsSync('/proc/self/ns/pid') ? readlinkSync('/proc/self/ns/pid') : '';
  return sha256(`${hostname()} ${namespace}`).slice(0, 12);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}
