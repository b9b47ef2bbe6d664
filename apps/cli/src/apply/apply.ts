import { apply, type Change } from '@planproof/executor';
import { InputError } from '@planproof/input';
import type { Plan, Snapshot, Verdict } from '@planproof/kernel';
import { remediesFor } from '@planproof/planner/remedies';
import { applyReport } from '@planproof/report';
import { PROGRESS, tell } from '@planproof/report/messages';
import { scratchOf } from '../check/scratch.js';
import { verdictWithSuggestions, warnOfPolicySlips } from '../check/suggestions.js';
import { printVerdict } from '../check/verdict.js';
import { EXIT, type Io } from '../frame/io.js';
import { originsOf } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { hasTerminal } from '../terminal/ask.js';
import { exitCodeOf, printJson, printReport } from '../terminal/print.js';
import { actionOf } from './change.js';
import { attended, questionOf, settingsOf } from './operator.js';
import { ProgressView } from './progress.js';

/** The options of `apply`, and the file that holds the plan, which the advice after a stop names. */
export type ApplyFlags = Partial<Call<'apply'>['options']> & { planFile: string };

/** All of `planproof apply` after its files are read. Returns the exit code. */
export async function applyPlan(change: Change, flags: ApplyFlags, io: Io): Promise<number> {
  const action = actionOf(flags);
  if (flags.maintenance && action === 'apply')
    throw new InputError({
      cause: '--maintenance goes with --resume or --rollback',
      fix: 'Add --resume. To give the command that works on a node, use --maintain.',
    });
  const settings = await settingsOf(flags, io);
  const { server, context } = settings.cluster;
  const isJson = flags.format === 'json';
  const view = new ProgressView(io.stderr);

  let snapshot: Snapshot | undefined;
  const withHints = (verdict: Verdict): Verdict => (snapshot ? verdictWithSuggestions(verdict, snapshot) : verdict);
  let shown = change.plan;
  const showReport = (verdict: Verdict, plan: Plan, stepsDone = 0): void => {
    shown = plan;
    view.restart();
    // A person who is asked must see the report, wherever the result goes.
    const needsScreen = hasTerminal(io) && (isJson || !io.stdout.isTTY);
    const subject = {
      verdict,
      plan,
      cluster: { context, server },
      remedies:
        snapshot?.digest === verdict.digests.snapshot && stepsDone === 0
          ? remediesFor({ ...change, plan, snapshot }, verdict)
          : undefined,
      scratch: snapshot && scratchOf({ snapshot, policy: change.policy }, verdict),
      ...originsOf(flags, io),
      requestName: flags.request,
    };
    if (needsScreen) printVerdict(subject, 'text', { ...io, stdout: io.stderr });
    if (!isJson) printVerdict(subject, 'text', io);
    if (stepsDone > 0) view.print(`\n${tell(PROGRESS.stepsDone, { count: stepsDone })}\n`);
  };
  const question = questionOf(`${action === 'resume' ? 'Resume' : 'Run'} this`, { ...settings, ...change });
  const onStop = tell(PROGRESS.stopsRun);
  const result = await attended({ question, onStop, view }, io, (attendance) =>
    apply({
      ...change,
      ...settings,
      ...attendance,
      action,
      onSnapshot(seen) {
        snapshot = seen;
        warnOfPolicySlips(change.policy, seen, io);
      },
      onVerdict: (verdict, ...rest) => showReport(withHints(verdict), ...rest),
      onProgress: (progress) => view.show(progress),
    }),
  );

  if (isJson) printJson({ ...result, verdict: result.verdict && withHints(result.verdict) }, io);
  else {
    if (result.stop?.verdict) showReport(result.stop.verdict, shown);
    io.stdout.write('\n');
    const ending = { result, planFile: flags.planFile, isResumed: action === 'resume', cluster: { context, server } };
    printReport(applyReport(ending), 'text', io);
  }
  if (result.outcome === 'done') return EXIT.passed;
  return result.outcome === 'refused' && result.verdict?.result === 'Unknown'
    ? exitCodeOf(result.verdict)
    : EXIT.failed;
}
