import { fstatSync } from 'node:fs';
import { findingsOf, isFailure, type TaskContext } from '@planproof/audit';
import { findWorkspace } from '@planproof/evidence';
import { printable } from '@planproof/input';
import { type Report, refusalReport } from '@planproof/report';
import { EXIT, type Io } from '../frame/io.js';
import { loadPolicy } from '../load/policy-file.js';
import { printJson, printReport, type ReportFormat } from '../terminal/print.js';

const TICK_MS = { terminal: 500, log: 15_000 };
const AGAINST = {
  'sealed-tests': ', with the sealed tests',
  'base-code': ', on the old code',
  hidden: ', with the hidden tests',
};

export interface TaskOptions {
  /** Say at once which check begins. Nothing is frozen yet, so a log may be in the workspace. */
  announce?: boolean;
  context?: string | undefined;
  format?: string | undefined;
}

export const taskContext = (io: Io, { context }: TaskOptions = {}): TaskContext => ({
  cwd: io.cwd,
  env: io.env,
  cluster: async (goal) => (await import('./cluster-probe.js')).probeCluster(goal, context, io),
});

/** With `2> FILE` or `2>&1 | tee FILE`, progress could land in the workspace, where a write fails the audit. */
function mayEndInFile({ stdout, stderr }: Io): boolean {
  const [output, errors] = [stdout, stderr].map(({ fd }: Io['stdout'] & { fd?: number }) =>
    fd === undefined ? undefined : fstatSync(fd),
  );
  return errors !== undefined && (errors.isFile() || errors.ino === output?.ino);
}

/** Shows the running check: on one line of a terminal, or now and then in a log. Quick runs print nothing. */
export async function withCheckProgress<Result>(
  io: Io,
  options: TaskOptions,
  work: (context: TaskContext) => Promise<Result>,
): Promise<Result> {
  const { isTTY, columns = 80 } = io.stderr;
  if (!isTTY && !options.announce && mayEndInFile(io)) return work(taskContext(io, options));
  const since = performance.now();
  let line = '';
  let isShown = false;
  const timer = setInterval(
    () => {
      const text = `${Math.round((performance.now() - since) / 1000)} s, ${line}`;
      if (line) io.stderr.write(isTTY ? `\r${text.slice(0, (columns || 80) - 1)}\x1b[K` : `${text}\n`);
      isShown = true;
    },
    isTTY ? TICK_MS.terminal : TICK_MS.log,
  );
  try {
    return await work({
      ...taskContext(io, options),
      onCheck({ check, number, total, against }) {
        line = `check ${number} of ${total}${against ? AGAINST[against] : ''}: ${printable(check.slice(0, 200))}`;
        if (options.announce && !isTTY) io.stderr.write(`${line}\n`);
      },
    });
  } finally {
    clearInterval(timer);
    if (isShown && isTTY) io.stderr.write('\r\x1b[K');
  }
}

export function printResult(result: object, view: Report | string, format: string | undefined, io: Io): void {
  if (format === 'json') printJson(result, io);
  else if (typeof view === 'string') io.stdout.write(`${printable(view)}\n`);
  else printReport(view, format as ReportFormat | undefined, io);
}

/** Markdown and HTML get published, and what a check printed can hold secrets. */
export const outputOptions = (options: { format?: string | undefined; 'show-output': boolean }) => ({
  withOutput: options['show-output'] || !['markdown', 'html'].includes(options.format ?? ''),
});

/** Prints what an action did, or why it was refused. */
export async function perform<Result extends object>(
  io: Io,
  { format }: TaskOptions,
  action: () => Result | Promise<Result>,
  view: (result: Result) => Report | string,
): Promise<number> {
  let result: Result;
  try {
    result = await action();
  } catch (error) {
    const findings = findingsOf(error);
    printResult({ result: 'Refused', findings }, refusalReport(findings), format, io);
    return findings.some(isFailure) ? EXIT.failed : EXIT.unknown;
  }
  printResult(result, view(result), format, io);
  return EXIT.passed;
}

export const EXIT_OF_RESULT = { Passed: EXIT.passed, Failed: EXIT.failed, Unknown: EXIT.unknown };

/** Whoever may approve a change plan in this workspace may also amend its task. */
export async function policyApprovers(io: Io): Promise<string[]> {
  return (await loadPolicy(undefined, { cwd: findWorkspace(io.cwd) } as Io)).approvers;
}
