import { InputError, printableJson } from '@planproof/input';
import { digestOf, type Plan, type Verdict } from '@planproof/kernel';
import { type Kuberc, writeScript } from '@planproof/translate';
import { dump } from 'js-yaml';
import { EXIT, type Io } from '../frame/io.js';
import { loadKuberc } from '../load/kuberc.js';
import { isScript, planIn } from '../load/plan-file.js';
import { writeOutput } from '../terminal/output.js';
import { printHint, printJson, printReport, type ReportFormat } from '../terminal/print.js';
import type { Planned } from './planning.js';

export interface OutputOptions {
  output?: string | undefined;
  format?: ReportFormat | 'json' | undefined;
}

export const namesScript = (path = ''): boolean => isScript(path, '');

function scriptOf(plan: Plan, verdict: Verdict, { snapshot, policy }: Planned, file: string, kuberc?: Kuberc): string {
  const written = writeScript(plan, verdict, snapshot, policy, kuberc);
  if ('source' in written && written.checked.verdict.result === 'Proved') return written.source;
  const why = 'source' in written ? 'cannot pace or wait as it does' : 'has no command for `maintain` or an assertion';
  const fix = 'Write it to a .yaml file, and run it with `planproof apply`.';
  throw new InputError({ file, cause: `the plan is Proved, but kubectl ${why}`, fix });
}

async function yamlOf(plan: Plan, { source }: Planned, io: Io): Promise<string> {
  if (source?.text.includes('#')) {
    const text = (await import('./keep-comments.js')).editedText(source.text, source.plan, plan);
    // Only the plan that was proved may be written, whatever another library makes of the author's YAML.
    const read = text && (await planIn(text, '-').catch(() => undefined));
    if (text && read && digestOf(read) === digestOf(plan)) return text;
    io.stderr.write('The repaired plan is written without your comments: its YAML could not be edited in place.\n');
  }
  return dump(plan, { flowLevel: 2, lineWidth: -1, noRefs: true });
}

/** Writes the plan, if there is one, in the form that the file's name asks for. */
export async function writePlan(planned: Planned, path: string | undefined, io: Io): Promise<void> {
  const { plan, verdict } = planned.result;
  if (!plan || !verdict) return;
  if (path !== undefined && namesScript(path))
    writeOutput(path, scriptOf(plan, verdict, planned, path, await loadKuberc(io)), io);
  else if (/\.json$/i.test(path ?? '')) writeOutput(path, `${printableJson(plan, 2)}\n`, io);
  else writeOutput(path, await yamlOf(plan, planned, io), io);
}

/** Standard output gets the plan, unless it goes to a file or `--format` asks for the report. Returns the exit code. */
export async function printPlanned(planned: Planned, { output, format }: OutputOptions, io: Io): Promise<number> {
  const { result } = planned;
  const toFile = output !== undefined && output !== '-';
  const planTakesStdout = result.plan !== undefined && (output === '-' || (!toFile && format === undefined));
  if (toFile || planTakesStdout) await writePlan(planned, output, io);
  const reportIo = planTakesStdout ? { ...io, stdout: io.stderr } : io;
  if (format === 'json') printJson(result, reportIo);
  else printReport(planned.report(), format, reportIo);
  if (toFile && result.plan && !namesScript(output)) {
    printHint(`The plan is in ${output}. Give it to \`planproof apply\` to run it on the live cluster.`, io);
  }
  return { Proved: EXIT.passed, 'No plan': EXIT.failed, Unknown: EXIT.unknown }[result.result];
}
