import type { Progress } from '@planproof/executor';
import { printable } from '@planproof/input';
import { objectOf } from '@planproof/kernel';
import type { Output } from '../frame/io.js';

const MAX_ROWS = 12;

/** Shows a run: one lasting line for each step, and below it each moving workload's ready pods against its floor. */
export class ProgressView {
  #step = 0;
  /** On a terminal, the lines to erase before the next are drawn. */
  #drawn: string[] = [];
  /** In a log, which gets only the lines that changed. */
  readonly #logged = new Map<string, string>();

  constructor(private readonly output: Output) {}

  show({ number, steps, step, waitingFor, workloads }: Progress): void {
    if (number !== this.#step) {
      this.#step = number;
      this.print(
        `${printable(`Step ${number} of ${steps}: ${step.op}${step.op === 'wait' ? '' : ` ${objectOf(step)}`}`)}\n`,
      );
    }
    const rows = workloads
      .toSorted((one, other) => one.ready - one.floor - (other.ready - other.floor))
      .map(({ object, ready, floor }) => [object, printable(`  ${object}: ${ready} ready, floor ${floor}`)] as const);
    if (!this.output.isTTY) {
      for (const [object, line] of rows) if (this.#logged.get(object) !== line) this.output.write(`${line}\n`);
      for (const [object, line] of rows) this.#logged.set(object, line);
      return;
    }
    // Between two waits there is no reason to give, and drawing that would flicker.
    if (!waitingFor) return;
    const lines = [
      ...rows.slice(0, MAX_ROWS).map(([, line]) => line),
      ...(rows.length > MAX_ROWS ? [`  and ${rows.length - MAX_ROWS} more`] : []),
      printable(`  Waiting: ${waitingFor}`),
    ].map((line) => line.slice(0, (this.output.columns || 80) - 1));
    if (lines.join('\n') === this.#drawn.join('\n')) return;
    this.print(`${lines.join('\n')}\n`);
    this.#drawn = lines;
  }

  /** Writes text that stays. */
  print(text: string | Buffer): void {
    this.clear();
    this.output.write(text);
  }

  /** Before other output, after which the step is named again. */
  restart(): void {
    this.clear();
    this.#step = 0;
  }

  clear(): void {
    if (this.#drawn.length > 0) this.output.write(`\x1b[${this.#drawn.length}F\x1b[J`);
    this.#drawn = [];
  }
}
