// The body of `survey`, which the MCP server shares.
import { InputError, nearest } from '@planproof/input';
import { nameOf, type Policy, type Snapshot } from '@planproof/kernel';
import { type Narrowing, namespaceOf, type Survey, survey, zoneOf } from '@planproof/planner';
import type { SurveySubject } from '@planproof/report';
import { warnOfPolicySlips } from '../check/suggestions.js';
import type { Io } from '../frame/io.js';
import type { ClusterOptions } from '../load/cluster.js';
import { clusterNameOf } from '../load/cluster-name.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { loadPolicy } from '../load/policy-file.js';
import { selectedNodes } from '../propose/asked-goal.js';
import { withProgress } from '../terminal/progress.js';

export interface SurveyOptions extends ClusterOptions {
  policy?: string | undefined;
  object?: string | undefined;
  namespace?: string | undefined;
  selector?: string | undefined;
}

/** kubectl's names for the kinds that a survey can be narrowed to. */
const KINDS: Record<string, string> = {
  no: 'node',
  deploy: 'deployment',
  sts: 'statefulset',
  rs: 'replicaset',
  pdb: 'budget',
  poddisruptionbudget: 'budget',
};

function missing(what: string, name: string, known: string[], fix: string): InputError {
  const near = nearest(name, known);
  return new InputError({
    cause: `the cluster has no ${what} "${name}"`,
    fix: near === undefined ? fix : `Did you mean "${near}"?`,
  });
}

/** Takes `node/n1`, `zone/a` and `deployment/shop/cart`, and also `n1`, `shop/cart` and, with a namespace, `deploy/cart`. */
function objectNamed({ nodes, workloads, budgets }: Snapshot, given: string, namespace: string | undefined): string {
  const known = [
    ...nodes.map(({ name }) => `node/${name}`),
    ...new Set(nodes.flatMap((node) => (zoneOf(node) === undefined ? [] : `zone/${zoneOf(node)}`))),
    ...workloads.filter(({ kind }) => kind !== 'fixed').map(({ object }) => object),
    ...budgets.map(({ object }) => object),
  ];
  const [first = '', ...rest] = given.split('/');
  const word = first.toLowerCase().replace(/\.(apps|batch|policy)$/, '');
  const kind =
    [KINDS[word], KINDS[word.replace(/s$/, '')]].find((one) => typeof one === 'string') ?? word.replace(/s$/, '');
  const spellings = [given, [kind, ...rest].join('/'), [kind, namespace, ...rest].join('/')];
  const found =
    spellings.find((one) => known.includes(one)) ??
    known.find((one) => nameOf(one) === given || nameOf(one) === `${namespace}/${given}`);
  if (found !== undefined) return found;
  const fix = 'Name a node, a zone, a workload or a budget, such as node/n1, zone/a or deployment/shop/cart.';
  throw missing('object', given, [...known, ...known.map(nameOf)], fix);
}

function narrowingOf(snapshot: Snapshot, { object: given, namespace, selector }: SurveyOptions): Narrowing {
  const namespaces = [...new Set(snapshot.workloads.map(({ object }) => namespaceOf(object)))];
  if (namespace !== undefined && !namespaces.includes(namespace))
    throw missing('workload in the namespace', namespace, namespaces, 'See them with `kubectl get pods -A`.');
  const object = given === undefined ? undefined : objectNamed(snapshot, given, namespace);
  const isPlace = object?.startsWith('node/') || object?.startsWith('zone/');
  const selected = selector === undefined ? snapshot.nodes : selectedNodes(snapshot, selector);
  const nodes = selected.filter(
    (node) => !isPlace || [`node/${node.name}`, `zone/${zoneOf(node)}`].includes(object ?? ''),
  );
  if (nodes.length === 0 && isPlace) throw new InputError({ cause: `"${selector}" selects no node of ${object}` });
  const names = isPlace || selector !== undefined ? nodes.map(({ name }) => name) : undefined;
  return { nodes: names, namespace, object: isPlace ? undefined : object };
}

export const surveyWithProgress = (snapshot: Snapshot, policy: Policy, narrowing: Narrowing, io: Io): Promise<Survey> =>
  withProgress(io, async (show) =>
    survey({
      snapshot,
      policy,
      ...narrowing,
      onProgress: (part, share) => show(`Surveying the ${part}: ${Math.floor(100 * share)}%`),
    }),
  );

export async function surveyCluster(options: SurveyOptions, io: Io): Promise<SurveySubject & { policy: Policy }> {
  const policy = await loadPolicy(options.policy, io);
  const snapshot = await loadOrReuseCluster(options, io);
  warnOfPolicySlips(policy, snapshot, io);
  return {
    survey: await surveyWithProgress(snapshot, policy, narrowingOf(snapshot, options), io),
    policy,
    scope: [options.object, options.namespace, options.selector].filter((one) => one !== undefined),
    cluster: await clusterNameOf(options, io),
    isLive: options.cluster === undefined,
  };
}
