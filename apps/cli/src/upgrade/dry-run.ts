// `upgrade --dry-run`, and the forecast that a real upgrade shows to its approver.
import { InputError } from '@planproof/input';
import type { Policy, Snapshot } from '@planproof/kernel';
import { type Forecast, forecast, StartTimes } from '@planproof/planner';
import { forecastReport } from '@planproof/report';
import { warnOfPolicySlips } from '../check/suggestions.js';
import { EXIT, type Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster } from '../load/cluster.js';
import { clusterNameOf } from '../load/cluster-name.js';
import { loadPolicy } from '../load/policy-file.js';
import { namedNodes, selectedNodes } from '../propose/asked-goal.js';
import { newNodesOf } from '../propose/new-nodes.js';
import { printJson, printReport, type ReportFormat } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';

export interface ForecastOptions extends ClusterOptions {
  selector?: string | undefined;
  policy?: string | undefined;
  parallel?: string | undefined;
  maintain?: string | undefined;
  retire?: boolean | undefined;
  'accept-downtime'?: boolean | undefined;
  'accept-data-loss'?: boolean | undefined;
  'add-nodes'?: string | string[] | undefined;
  'start-seconds'?: string | undefined;
  'maintain-seconds'?: string | undefined;
  format?: ReportFormat | 'json' | undefined;
}

/** `--parallel` as a count of nodes. A share is of the nodes to upgrade, rounded up as a rollout's `maxSurge` is. */
export function widthOf(parallel: string | undefined, nodeCount: number): number {
  const [, amount, percent] = /^(\d+(?:\.\d+(?=%))?)(%?)$/.exec(parallel?.trim() ?? '1') ?? [];
  const value = Number(amount);
  if (value > 0 && !(percent && value > 100))
    return percent ? Math.max(1, Math.ceil((value * nodeCount) / 100)) : value;
  const fix = 'Give a count of nodes, such as 3, or a share of them, such as 10%.';
  throw new InputError({ cause: `--parallel cannot be "${parallel}"`, fix });
}

function secondsOf(options: ForecastOptions, name: 'start-seconds' | 'maintain-seconds'): number | undefined {
  const text = options[name];
  if (text === undefined || /^\d{1,6}(\.\d+)?$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new InputError({ cause: `--${name} cannot be "${text}"`, fix: 'Give a number of seconds, such as 45.' });
}

/** The names of the nodes that the call gives, by name or by `--selector`. */
export function nodesToUpgrade(snapshot: Snapshot, names: string[], selector: string | undefined): string[] {
  if (names.length > 0 === (selector !== undefined)) {
    const cause =
      names.length > 0 ? 'the call has both node names and --selector' : 'the call names no node to upgrade';
    throw new InputError({ cause, fix: 'Give the names of nodes, or --selector with their labels.' });
  }
  const nodes = selector === undefined ? namedNodes(snapshot, names) : selectedNodes(snapshot, selector);
  return nodes.map(({ name }) => name);
}

export function forecastFor(
  { snapshot, policy, nodes, starts }: { snapshot: Snapshot; policy: Policy; nodes: string[]; starts: StartTimes },
  options: ForecastOptions,
  io: Io,
): Promise<Forecast> {
  return withProgress(io, async (show) =>
    forecast({
      snapshot,
      policy,
      nodes,
      parallel: widthOf(options.parallel, nodes.length),
      retire: options.retire,
      // A forecast needs no command. Nodes that are retired have a maintenance only if there is one.
      maintain: !options.retire || options.maintain !== undefined,
      acceptDowntime: options['accept-downtime'],
      acceptDataLoss: options['accept-data-loss'],
      newNodes: newNodesOf(options['add-nodes'], snapshot),
      startSeconds: secondsOf(options, 'start-seconds') ?? starts.seconds,
      maintainSeconds: secondsOf(options, 'maintain-seconds'),
      onProgress: (done) => show(`Planning the waves: ${done} of ${nodes.length} nodes`),
    }),
  );
}

export async function dryRun({ args, options }: { args: string[]; options: ForecastOptions }, io: Io): Promise<number> {
  const policy = await loadPolicy(options.policy, io);
  const starts = new StartTimes();
  const snapshot = await loadCluster(options, io, starts.add);
  warnOfPolicySlips(policy, snapshot, io);
  const nodes = nodesToUpgrade(snapshot, args, options.selector);
  const result = await forecastFor({ snapshot, policy, nodes, starts }, options, io);
  if (options.format === 'json') printJson(result, io);
  else printReport(forecastReport({ forecast: result, cluster: await clusterNameOf(options, io) }), options.format, io);
  if (result.blocked.length === 0) return EXIT.passed;
  return result.blocked.some(({ blockers }) => blockers.some((one) => 'reason' in one)) ? EXIT.failed : EXIT.unknown;
}
