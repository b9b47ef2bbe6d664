import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Kills the program when descriptor 3 closes, which it does even if this process is killed. */
const WITH_WATCHDOG = '(read _ <&3; kill -9 0) & exec "$@"';

/** A server process that never outlives the process that started it. */
export class Daemon {
  readonly #child: ChildProcess;
  readonly #log: string;
  readonly #exit: Promise<unknown>;

  constructor(program: string, args: string[], folder: string) {
    this.#log = join(folder, `${basename(program)}.log`);
    const log = openSync(this.#log, 'w');
    this.#child = spawn('sh', ['-c', WITH_WATCHDOG, 'sh', program, ...args], {
      cwd: folder,
      detached: true,
      stdio: ['ignore', log, log, 'pipe'],
    });
    closeSync(log);
    this.#exit = once(this.#child, 'exit');
  }

  throwIfDead(): void {
    if (this.#child.exitCode === null && this.#child.signalCode === null) return;
    throw new Error(`${this.#log} ends:\n${readFileSync(this.#log, 'utf8').slice(-2000)}`);
  }

  async stop(): Promise<void> {
    this.#child.stdio[3]?.destroy();
    await this.#exit;
  }
}
