import { type Progress, targetsOf } from '@planproof/executor';
import { printable } from '@planproof/input';
import type { Step } from '@planproof/kernel';
import type { Output } from '../frame/io.js';
import { some } from './result.js';

const MAX_ROWS = 12;
/** A log gets a new reason for a wait after the first time, and the same reason again after the second. */
const NEW_REASON_MS = 2000;
const SAME_REASON_MS = 30_000;

export const describeStep = (step: Step): string => [step.op, some(targetsOf(step))].join(' ').trim();

/** Shows a run: one lasting line for each step, and below it each moving workload's ready pods against its floor. */
export class ProgressView {
  #heading = '';
  /** On a terminal, the lines to erase before the next are drawn. */
  #drawn: string[] = [];
  /** In a log, which gets only the lines that changed. */
  readonly #logged = new Map<string, string>();
  #told = { reason: '', at: 0 };

  constructor(
    private readonly output: Output,
    private readonly now = (): number => performance.now(),
  ) {}

  show({ number, steps, step, waitingFor, workloads }: Progress): void {
    this.head(`Step ${number} of ${steps}: ${describeStep(step)}`);
    const rows = workloads
      .toSorted((one, other) => one.ready - one.floor - (other.ready - other.floor))
      .map(({ object, ready, floor }) => [object, printable(`  ${object}: ${ready} ready, floor ${floor}`)] as const);
    if (!this.output.isTTY) {
      for (const [object, line] of rows) if (this.#logged.get(object) !== line) this.output.write(`${line}\n`);
      for (const [object, line] of rows) this.#logged.set(object, line);
    }
    const more = rows.length > MAX_ROWS ? [`  and ${rows.length - MAX_ROWS} more`] : [];
    this.wait(waitingFor, [...rows.slice(0, MAX_ROWS).map(([, line]) => line), ...more]);
  }

  /** Writes a lasting line, unless it is the current one. */
  head(heading: string): void {
    if (heading === this.#heading) return;
    this.#heading = heading;
    this.#told = { reason: '', at: this.now() };
    this.print(`${printable(heading)}\n`);
  }

  /** Says what the run waits for. A terminal shows the details above that. */
  wait(reason: string | undefined, details: string[]): void {
    // Between two waits there is no reason to give, and drawing that would flicker.
    if (!reason) return;
    const waiting = printable(`  Waiting: ${reason}`);
    if (!this.output.isTTY) {
      if (this.now() - this.#told.at < (reason === this.#told.reason ? SAME_REASON_MS : NEW_REASON_MS)) return;
      this.#told = { reason, at: this.now() };
      this.output.write(`${waiting}\n`);
      return;
    }
    const lines = [...details, waiting].map((line) => line.slice(0, (this.output.columns || 80) - 1));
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
    this.#heading = '';
  }

  clear(): void {
    if (this.#drawn.length > 0) this.output.write(`\x1b[${this.#drawn.length}F\x1b[J`);
    this.#drawn = [];
  }
}
