import { resolve } from 'node:path';
import { connect } from '@planproof/cluster';
import { clusterIdOf, Stop, signApproval, subjectOf, verifyApproval } from '@planproof/executor';
import { InputError, printable, printableJson } from '@planproof/input';
import { check } from '@planproof/kernel';
import { actionOf, loadChange, secondsOption } from '../apply/change.js';
import { remediesOf } from '../check/remedies.js';
import { verdictWithSuggestions } from '../check/suggestions.js';
import { printVerdict } from '../check/verdict.js';
import { EXIT, type Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { policyFileOf } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { confirms, hasTerminal } from '../terminal/ask.js';
import { writeOutput } from '../terminal/output.js';
import { exitCodeOf } from '../terminal/print.js';

export async function run({ args: [path], options }: Call<'approve'>, io: Io): Promise<number> {
  const action = actionOf(options);
  const seconds = secondsOption('--expires', options.expires ?? '4h');
  const change = await loadChange(path, options, io);
  const { plan, policy, maintain } = change;
  const policyFile = policyFileOf(options.policy, io);
  const listKey = "Put the line of your public key (the .pub file) under `approvers` in the executor's policy.";
  if (policy.approvers.length === 0) {
    throw new InputError({
      file: policyFile ?? undefined,
      cause: 'the policy has no `approvers`, so no signature counts',
      fix: listKey,
    });
  }
  const cluster = await connect({ context: options.context, env: io.env, cwd: io.cwd });
  const subject = subjectOf(change, await clusterIdOf(cluster));

  // What remains of a run, or undoes it, is known only to its executor, which proves it.
  if (action === 'apply') {
    const snapshot = await loadCluster({ context: options.context }, io);
    const verdict = verdictWithSuggestions(check({ snapshot, ...change }), snapshot);
    const pages = options.output === '-' ? { ...io, stdout: io.stderr } : io;
    const origins = { cluster: { context: cluster.context, server: cluster.server }, policyFile, isLive: true };
    const remedies = await remediesOf({ snapshot, ...change }, verdict);
    printVerdict({ verdict, plan, remedies, ...origins, requestName: options.request }, 'text', pages);
    if (verdict.result !== 'Proved') {
      io.stderr.write('Nothing was signed: only a Proved plan can be approved.\n');
      return exitCodeOf(verdict);
    }
  }
  const what = `${action === 'apply' ? 'one run' : `the ${action}`} of "${plan.metadata.name}" on ${cluster.server}`;
  if (maintain) io.stderr.write(`The maintenance command is: ${printable(maintain)}\n`);
  if (hasTerminal(io) && !(await confirms(`Approve ${printable(what)}?`, 'yes', io))) {
    io.stderr.write('Nothing was signed.\n');
    return EXIT.failed;
  }

  const approval = signApproval({ action, subject, seconds, keyFile: resolve(io.cwd, options.key) });
  try {
    verifyApproval(approval, { action, subject, approvers: policy.approvers });
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    throw new InputError(
      error.code === 'approval-expired'
        ? { cause: 'the approval would have expired already', fix: 'Give a longer --expires.' }
        : { file: options.key, cause: "this key is not among the policy's `approvers`", fix: listKey },
    );
  }
  writeOutput(options.output, `${printableJson(approval, 2)}\n`, io);
  io.stderr.write(`Approved ${printable(what)}, until ${approval.statement.expiresAt}.\n`);
  return EXIT.passed;
}
