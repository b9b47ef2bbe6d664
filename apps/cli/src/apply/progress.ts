import { type Progress, targetsOf } from '@planproof/executor';
import { printable } from '@planproof/input';
import type { Step } from '@planproof/kernel';
import { PROGRESS, tell } from '@planproof/report/messages';
import type { Output } from '../frame/io.js';

const MAX_ROWS = 12;
const MAX_NAMES = 8;
/** How long after its last line a log is told of a wait. */
const QUIET_MS = { first: 2000, other: 10_000, same: 60_000 };

export const some = (names: string[]): string =>
  names.length > MAX_NAMES
    ? tell(PROGRESS.some, { names: names.slice(0, MAX_NAMES), count: names.length - MAX_NAMES })
    : names.join(', ');

const describeStep = (step: Step): string => [step.op, some(targetsOf(step))].join(' ').trim();

const rowsOf = (workloads: Progress['workloads']): (readonly [string, string])[] =>
  workloads
    .toSorted((one, other) => one.ready - one.floor - (other.ready - other.floor))
    .map(
      ({ object, ready, floor }) =>
        [object, printable(`  ${tell(PROGRESS.workload, { object, ready, floor })}`)] as const,
    );

/** Shows a run: one lasting line for each step, and below it each moving workload's ready pods against its floor. */
export class ProgressView {
  #heading = '';
  /** On a terminal, the lines to erase before the next are drawn. */
  #drawn: string[] = [];
  /** In a log, which gets only the lines that changed. */
  readonly #logged = new Map<string, string>();
  #told = { reason: '', at: 0 };

  constructor(private readonly output: Output) {}

  show({ number, steps, step, waitingFor, workloads }: Progress): void {
    this.head(tell(PROGRESS.step, { number, steps, step: describeStep(step) }));
    const rows = rowsOf(workloads);
    if (!this.output.isTTY) {
      for (const [object, line] of rows) if (this.#logged.get(object) !== line) this.output.write(`${line}\n`);
      for (const [object, line] of rows) this.#logged.set(object, line);
    }
    this.wait(waitingFor, workloads);
  }

  /** Writes a lasting line, unless it is the current one. */
  head(heading: string): void {
    if (heading === this.#heading) return;
    this.#heading = heading;
    this.#told = { reason: '', at: performance.now() };
    this.print(`${printable(heading)}\n`);
  }

  /** Says what the run waits for. A terminal shows the moving workloads above that, and a status below. */
  wait(reason: string | undefined, workloads: Progress['workloads'], status: string[] = []): void {
    // Between two waits there is no reason to give, and drawing that would flicker.
    if (!reason) return;
    const waiting = printable(`  ${tell(PROGRESS.waiting, { reason })}`);
    if (!this.output.isTTY) {
      const { reason: last, at } = this.#told;
      if (performance.now() - at < QUIET_MS[last === '' ? 'first' : last === reason ? 'same' : 'other']) return;
      this.#told = { reason, at: performance.now() };
      this.output.write(`${waiting}\n`);
      return;
    }
    const rows = rowsOf(workloads).map(([, line]) => line);
    // What has scrolled off a low terminal cannot be erased. The heading, "more", the wait and the cursor take a line each.
    const most = Math.max(0, Math.min(MAX_ROWS, (this.output.rows || Infinity) - status.length - 4));
    const more = rows.length > most ? [`  ${tell(PROGRESS.more, { count: rows.length - most })}`] : [];
    const lines = [...rows.slice(0, most), ...more, waiting, ...status].map((line) =>
      line.slice(0, (this.output.columns || 80) - 1),
    );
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
