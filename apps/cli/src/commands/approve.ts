import { connect } from '@planproof/cluster';
import { clusterIdOf, subjectOf } from '@planproof/executor';
import { check } from '@planproof/kernel';
import { actionOf, loadChange, secondsOption } from '../apply/change.js';
import { requireApprovers, sign } from '../apply/sign.js';
import { remediesOf } from '../check/remedies.js';
import { verdictWithSuggestions } from '../check/suggestions.js';
import { printVerdict } from '../check/verdict.js';
import type { Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { policyFileOf } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { exitCodeOf } from '../terminal/print.js';

export async function run({ args: [path], options }: Call<'approve'>, io: Io): Promise<number> {
  const action = actionOf(options);
  const seconds = secondsOption('--expires', options.expires ?? '4h');
  const change = await loadChange(path, options, io);
  const { plan, policy } = change;
  const policyFile = policyFileOf(options.policy, io);
  requireApprovers(policy, policyFile);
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
  return sign({ action, subject }, { ...options, what, seconds, policy }, io);
}
