import { printable, printableJson } from '@planproof/input';
import type { Verdict } from '@planproof/kernel';
import { type Report, renderHtml, renderMarkdown, renderText } from '@planproof/report';
import { EXIT, type Io } from '../frame/io.js';
import { withLiveCluster } from './live.js';

export type ReportFormat = 'text' | 'markdown' | 'html';

const MAX_LINE_WIDTH = 120;

/** https://no-color.org and https://force-color.org */
function wantsColor({ env, stdout }: Io): boolean {
  if (env.NO_COLOR) return false;
  return env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : stdout.isTTY === true && env.TERM !== 'dumb';
}

export function printReport(report: Report, format: ReportFormat | undefined, io: Io): void {
  if (format === 'html') io.stdout.write(renderHtml(report));
  else if (format === 'markdown') io.stdout.write(renderMarkdown(report));
  else {
    const width = io.stdout.isTTY ? Math.min(io.stdout.columns || MAX_LINE_WIDTH, MAX_LINE_WIDTH) : undefined;
    io.stdout.write(renderText(report, { color: wantsColor(io), width }));
  }
}

/** The next command, for a person at a terminal. A program that reads the output gets only the result. */
export function printHint(hint: string, io: Io): void {
  if (io.stdout.isTTY) io.stderr.write(`\n${printable(hint)}\n`);
}

export function printJson(value: unknown, io: Io): void {
  io.stdout.write(`${printableJson(withLiveCluster(value, io), 2)}\n`);
}

export const exitCodeOf = ({ result }: Pick<Verdict, 'result'>): number =>
  ({ Proved: EXIT.passed, Refuted: EXIT.failed, Unknown: EXIT.unknown })[result];
