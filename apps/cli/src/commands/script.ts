import { fileLabel, InputError } from '@planproof/input';
import { check } from '@planproof/kernel';
import { type CheckSubject, checkReport } from '@planproof/report';
import { writeScript } from '@planproof/translate';
import { remediesOf } from '../check/remedies.js';
import { verdictWithSuggestions } from '../check/suggestions.js';
import { EXIT, type Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { loadKuberc } from '../load/kuberc.js';
import { loadPlan } from '../load/plan-file.js';
import { loadPolicy, originsOf } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { writeOutput } from '../terminal/output.js';
import { exitCodeOf, printReport } from '../terminal/print.js';

const USE_APPLY = 'Run the plan with `planproof apply`.';

/** Standard output may be on its way into a shell, so the report goes to standard error. */
function refuse(why: string, subject: CheckSubject, io: Io): number {
  printReport(checkReport(subject), 'text', { ...io, stdout: io.stderr });
  io.stderr.write(`\nplanproof wrote no script: ${why}\n`);
  return exitCodeOf(subject.verdict);
}

export async function run({ args: [path], options }: Call<'script'>, io: Io): Promise<number> {
  const plan = await loadPlan(path, io);
  const policy = await loadPolicy(options.policy, io);
  const snapshot = await loadCluster(options, io);
  const verdict = verdictWithSuggestions(check({ snapshot, plan, policy }), snapshot);
  if (verdict.result !== 'Proved') {
    const remedies = await remediesOf({ snapshot, plan, policy }, verdict);
    return refuse('the plan is not Proved.', { verdict, plan, remedies, ...originsOf(options, io) }, io);
  }

  const written = writeScript(plan, verdict, snapshot, policy, await loadKuberc(io));
  if ('inexpressibleStep' in written) {
    const cause = `kubectl has no command for step ${written.inexpressibleStep}: it holds \`maintain\` or an assertion`;
    throw new InputError({ file: fileLabel(path), cause, fix: USE_APPLY });
  }
  if (written.checked.verdict.result !== 'Proved') {
    return refuse(`the plan is Proved, but kubectl cannot pace or wait as it does. ${USE_APPLY}`, written.checked, io);
  }
  writeOutput(options.output, written.source, io);
  return EXIT.passed;
}
