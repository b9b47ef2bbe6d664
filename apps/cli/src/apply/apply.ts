import { resolve } from 'node:path';
import { connect } from '@planproof/cluster';
import { EvidenceLog, findWorkspace } from '@planproof/evidence';
import { apply, approvalSchema, type Change, type Person } from '@planproof/executor';
import { InputError, load, printable } from '@planproof/input';
import type { Plan, Snapshot, Verdict } from '@planproof/kernel';
import { verdictWithSuggestions, warnOfPolicySlips } from '../check/suggestions.js';
import { printVerdict } from '../check/verdict.js';
import { EXIT, type Io } from '../frame/io.js';
import { originsOf } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { confirms, hasTerminal } from '../terminal/ask.js';
import { exitCodeOf, printJson } from '../terminal/print.js';
import { actionOf, namespaceOption, secondsOption } from './change.js';
import { ProgressView } from './progress.js';
import { describeResult } from './result.js';

/** The options of `apply`, and the file that holds the plan, which the advice after a stop names. */
export type ApplyFlags = Partial<Call<'apply'>['options']> & { planFile: string };

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** All of `planproof apply` after its files are read. Returns the exit code. */
export async function applyPlan(change: Change, flags: ApplyFlags, io: Io): Promise<number> {
  const action = actionOf(flags);
  if (flags.maintenance && action === 'apply')
    throw new InputError({
      cause: '--maintenance goes with --resume or --rollback',
      fix: 'Add --resume. To give the command that works on a node, use --maintain.',
    });
  const settings = {
    action,
    maintenance: flags.maintenance,
    graceSeconds: flags.grace === undefined ? undefined : secondsOption('--grace', flags.grace),
    timeoutSeconds: flags.timeout === undefined ? undefined : secondsOption('--timeout', flags.timeout),
    abandon: flags.abandon,
    leaseNamespace: namespaceOption('--lease-namespace', flags['lease-namespace']),
    approval: flags.approval === undefined ? undefined : await load(approvalSchema, flags.approval, io),
    auditLogs: flags['audit-log']?.map((file) => resolve(io.cwd, file)),
    log: new EvidenceLog(findWorkspace(io.cwd), { env: io.env }),
    cluster: await connect({ context: flags.context, env: io.env, cwd: io.cwd }),
  };
  const { server, context } = settings.cluster;
  const isJson = flags.format === 'json';
  const view = new ProgressView(io.stderr);
  const interrupt = new AbortController();

  let snapshot: Snapshot | undefined;
  const withHints = (verdict: Verdict): Verdict => (snapshot ? verdictWithSuggestions(verdict, snapshot) : verdict);
  let shown = change.plan;
  const showReport = (verdict: Verdict, plan: Plan, stepsDone = 0): void => {
    shown = plan;
    view.restart();
    // A person who is asked must see the report, wherever the result goes.
    const needsScreen = hasTerminal(io) && (isJson || !io.stdout.isTTY);
    const subject = { verdict, plan, ...originsOf(flags, io), requestName: flags.request };
    if (needsScreen) printVerdict(subject, 'text', { ...io, stdout: io.stderr });
    if (!isJson) printVerdict(subject, 'text', io);
    if (stepsDone > 0)
      view.print(
        `\nSteps done: ${stepsDone}. The report judges the steps after those, from the cluster as it is now.\n`,
      );
  };
  const ask = (question: string, word: string): Promise<boolean> => {
    view.clear();
    return confirms(printable(question), word, io, interrupt.signal);
  };
  const command = change.maintain === undefined ? '' : `, with the maintenance command ${change.maintain}`;
  const person: Person = {
    approves: () =>
      ask(`${action === 'resume' ? 'Resume' : 'Run'} this on ${server} (context ${context})${command}?`, 'yes'),
    maintains: (node) => ask(`Node ${node} is cordoned and empty. Do your work on it now.`, 'done'),
  };
  const onSignal = (): void => {
    // With no listener left, a second signal ends the process at once.
    for (const signal of SIGNALS) process.off(signal, onSignal);
    view.print(
      '\nStopping after the write or command that is under way. A second signal ends planproof, but no maintenance command.\n',
    );
    interrupt.abort();
  };

  for (const signal of SIGNALS) process.on(signal, onSignal);
  const result = await apply({
    ...change,
    ...settings,
    person: hasTerminal(io) ? person : undefined,
    shell: { cwd: io.cwd, env: io.env, output: (text) => view.print(text) },
    signal: interrupt.signal,
    onSnapshot(seen) {
      snapshot = seen;
      warnOfPolicySlips(change.policy, seen, io);
    },
    onVerdict: (verdict, ...rest) => showReport(withHints(verdict), ...rest),
    onProgress: (progress) => view.show(progress),
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    view.clear();
  });

  if (isJson) printJson({ ...result, verdict: result.verdict && withHints(result.verdict) }, io);
  else {
    if (result.stop?.verdict) showReport(result.stop.verdict, shown);
    io.stdout.write(describeResult(result, flags.planFile, action === 'resume'));
  }
  if (result.outcome === 'done') return EXIT.passed;
  return result.outcome === 'refused' && result.verdict?.result === 'Unknown'
    ? exitCodeOf(result.verdict)
    : EXIT.failed;
}
