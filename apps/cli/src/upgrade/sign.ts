import { connect } from '@planproof/cluster';
import { clusterIdOf, subjectOfUpgrade } from '@planproof/executor';
import { StartTimes } from '@planproof/planner';
import { forecastReport } from '@planproof/report';
import { commandOption, secondsOption } from '../apply/change.js';
import { requireApprovers, sign } from '../apply/sign.js';
import type { Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { loadPolicy, policyFileOf } from '../load/policy-file.js';
import { printReport } from '../terminal/print.js';
import { forecastFor, nodesToUpgrade } from './dry-run.js';
import type { UpgradeCall } from './live.js';

/** `upgrade --sign`, for which read rights are enough. */
export async function signUpgrade(
  { args, options }: UpgradeCall,
  files: { key: string; output: string },
  io: Io,
): Promise<number> {
  const seconds = secondsOption('--expires', options.expires ?? '4h');
  const maintain = commandOption(options.maintain);
  const policy = await loadPolicy(options.policy, io);
  requireApprovers(policy, policyFileOf(options.policy, io));
  const cluster = await connect({ context: options.context, env: io.env, cwd: io.cwd });
  const { context, server } = cluster;
  const clusterId = await clusterIdOf(cluster);
  const starts = new StartTimes();
  const snapshot = await loadCluster({ context: options.context }, io, starts.add);
  const nodes = nodesToUpgrade(snapshot, args, options.selector);
  const forecast = await forecastFor({ snapshot, policy, nodes, starts }, options, io);
  const pages = files.output === '-' ? { ...io, stdout: io.stderr } : io;
  printReport(forecastReport({ forecast, cluster: { context, server } }), 'text', pages);

  const terms = { nodes, parallel: forecast.parallel, retire: options.retire ?? false, accepted: forecast.accepted };
  const subject = subjectOfUpgrade(terms, { policy, maintain }, clusterId);
  const what = `one upgrade of ${nodes.length} nodes, at most ${terms.parallel} at a time, on ${server}`;
  return sign({ action: 'upgrade', subject, upgrade: terms }, { ...files, what, seconds, policy, maintain }, io);
}
