import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa, type ResultPromise } from 'execa';

/** Kills the program when standard input closes, which it does even if this process is killed. */
const WITH_WATCHDOG = 'exec >"$0" 2>&1 3<&0 </dev/null; (read _ <&3; kill -9 0) & exec "$@"';

/** A server process that never outlives the process that started it. */
export class Daemon {
  readonly #child: ResultPromise;
  readonly #log: string;

  constructor(program: string, args: string[], folder: string) {
    this.#log = join(folder, `${basename(program)}.log`);
    this.#child = execa('sh', ['-c', WITH_WATCHDOG, this.#log, program, ...args], {
      cwd: folder,
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      reject: false,
    });
  }

  throwIfDead(): void {
    if (this.#child.exitCode === null && this.#child.signalCode === null) return;
    throw new Error(`${this.#log} ends:\n${readFileSync(this.#log, 'utf8').slice(-2000)}`);
  }

  async stop(): Promise<void> {
    this.#child.stdin?.destroy();
    await this.#child;
  }
}
