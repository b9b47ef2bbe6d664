// The operator's command. Half an upgrade is the worst case, so it outlives both Ctrl-C and the executor: it has a
// session of its own, and leaves its output and exit code in files, where a later executor finds them.
import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { homeOf, makeFolders, sha256 } from '@planproof/evidence';
import { execa } from 'execa';
import type { Settings } from '../options.js';

/**
 * Each of its processes holds the FIFO open. Unlike a process id, that cannot come to mean another program.
 * It starts only if it is the one to remove the ticket, which a later executor may have taken back.
 */
const SUPERVISOR = `
folder=$1; exec >"$folder/output" 2>&1
mkfifo "$folder/alive" && exec 9<>"$folder/alive" || exit
echo $$ >"$folder/group"
rm "$folder/ticket" || exit
sh -c "$2" planproof "$PLANPROOF_NODE"
code=$?; echo $code >"$folder/exit-code"; exit $code`;

/** A shell reports the end by signal N as 128 + N. Such a command did not decide that it failed: it was cut off. */
export const wasKilled = (exitCode: number): boolean => exitCode > 128 && exitCode < 160;

const bootTime = (): number => Math.round(Date.now() / 1000 - uptime());

/** `lost`: nothing of it runs, and it left no exit code. */
export type CommandState = 'running' | 'lost' | { exitCode: number };

export class MaintenanceCommand {
  readonly #folder: string;
  readonly #decoder = new StringDecoder();
  #child: CommandState | undefined;
  #offset = 0;
  #partLine = '';

  constructor(
    private readonly shell: Settings['shell'],
    run: string,
    readonly node: string,
  ) {
    // Beside the key and not in the workspace, which an agent may write to.
    this.#folder = join(homeOf(shell?.env ?? process.env), 'maintenance', `${run}-${sha256(node).slice(0, 16)}`);
  }

  /** Call it before the intent is recorded, so that an earlier try's exit code cannot pass for this one's. */
  prepare(): void {
    this.discard();
    makeFolders(this.#folder, 0o700);
    writeFileSync(join(this.#folder, 'ticket'), `${bootTime()}\n`);
  }

  /** Whether it has not started, and now never will. After a reboot a ticket says nothing: its removal may be lost. */
  withdraw(): boolean {
    if (this.#child || !(Math.abs((this.#numberIn('ticket') ?? 0) - bootTime()) < 10)) return false;
    try {
      unlinkSync(join(this.#folder, 'ticket'));
      return true;
    } catch {
      return false;
    }
  }

  /** The node's name is never part of the command's text. */
  start(command: string): void {
    const { cwd = process.cwd(), env = process.env } = this.shell ?? {};
    const script = /\s/.test(command) ? command : `${command} "$1"`;
    this.#child = 'running';
    execa('sh', ['-c', SUPERVISOR, 'planproof', this.#folder, script], {
      cwd,
      env: { ...env, PLANPROOF_NODE: this.node, PLANPROOF_HMAC_KEY: undefined, PLANPROOF_HMAC_KEY_FILE: undefined },
      extendEnv: false,
      stdio: 'ignore',
      detached: true,
      cleanup: false,
      reject: false,
    }).then(({ exitCode }) => {
      this.#child = exitCode === undefined ? undefined : { exitCode };
    });
  }

  get state(): CommandState {
    if (this.#child) return this.#child;
    // In this order, because it writes its exit code and then ends.
    const isAlive = this.#isAlive();
    const exitCode = this.#numberIn('exit-code');
    if (exitCode !== undefined) return { exitCode };
    return isAlive ? 'running' : 'lost';
  }

  get processGroup(): number | undefined {
    return this.#numberIn('group');
  }

  /** Passes on the new lines of its output, each under the node's name. */
  relay(isOver: boolean): void {
    const { output = (text: Buffer) => process.stderr.write(text) } = this.shell ?? {};
    const lines = (this.#partLine + this.#newOutput()).split('\n');
    this.#partLine = lines.pop() ?? '';
    if (isOver && this.#partLine) lines.push(this.#partLine);
    if (lines.length > 0) output(Buffer.from(lines.map((line) => `[${this.node}] ${line}\n`).join('')));
  }

  discard(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #newOutput(): string {
    const file = join(this.#folder, 'output');
    if (!existsSync(file)) return '';
    const descriptor = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(2 ** 16);
    const read = (): number => readSync(descriptor, buffer, 0, buffer.length, this.#offset);
    let text = '';
    for (let count = read(); count > 0; count = read()) {
      this.#offset += count;
      text += this.#decoder.write(buffer.subarray(0, count));
    }
    closeSync(descriptor);
    return text;
  }

  #numberIn(name: string): number | undefined {
    const file = join(this.#folder, name);
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    return text.endsWith('\n') ? Number(text) : undefined;
  }

  /** An empty FIFO answers a read with EAGAIN while a writer holds it, and with its end otherwise (POSIX read). */
  #isAlive(): boolean {
    const fifo = join(this.#folder, 'alive');
    if (!existsSync(fifo)) return false;
    const descriptor = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      return readSync(descriptor, Buffer.alloc(1)) > 0;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return true;
      throw error;
    } finally {
      closeSync(descriptor);
    }
  }
}
