// What is at risk in a cluster today. Each answer is the kernel's or the planner's.
import {
  at,
  type NodeFacts,
  type PolicyInput,
  policySchema,
  type Snapshot,
  type WorkloadFacts,
} from '@planproof/kernel';
import { adviceFor, withoutLifts } from '../advice/rank.js';
import { inventoryOf, podsOf, zoneOf } from '../inventory.js';
import { type Drain, drainOf, drainTask } from './drains.js';
import type { Loss, Survey, SurveyedNode } from './format.js';
import { lossOf, secondReplicas, zoneLosses } from './losses.js';
import { type Narrowing, type Scope, scopeOf } from './scope.js';
import { Restarts } from './stuck.js';

export interface SurveyInput extends Narrowing {
  snapshot: Snapshot;
  policy?: PolicyInput | undefined;
  onProgress?: ((part: 'workloads' | 'nodes' | 'zones', share: number) => void) | undefined;
}

/** The labels with which the large providers name a pool that their autoscaler can grow. */
export const POOL_LABELS = [
  'karpenter.sh/nodepool',
  'eks.amazonaws.com/nodegroup',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
];

const ROLE_LABEL = 'node-role.kubernetes.io/';

function poolOf({ labels }: NodeFacts): string | undefined {
  const keys = Object.keys(labels);
  const key = [...POOL_LABELS, ...keys.filter((one) => /(pool|node-?group)(-name)?$/i.test(one))].find(
    (one) => labels[one],
  );
  return key === undefined ? keys.find((one) => one.startsWith(ROLE_LABEL))?.slice(ROLE_LABEL.length) : labels[key];
}

const isServing = (workload: WorkloadFacts): boolean =>
  ['deployment', 'statefulset', 'replicaset'].includes(workload.kind) &&
  podsOf(workload).some(({ state }) => state === 'ready');

function surveyedNode({ node, answer, verdict, blockers }: Drain, { covers }: Scope): SurveyedNode {
  const atRisk = [...new Set([...verdict.failures, ...verdict.unknowns].map(({ object }) => object))].filter(covers);
  const [zone, pool] = [zoneOf(node), poolOf(node)];
  return {
    object: `node/${node.name}`,
    drain: answer,
    blockers: withoutLifts(blockers),
    ...(answer === 'planned' && { atRisk }),
    ...(zone !== undefined && { zone }),
    ...(pool !== undefined && { pool }),
  };
}

export function survey({ snapshot, policy, onProgress, ...narrowing }: SurveyInput): Survey {
  const setting = { snapshot, policy: policySchema.parse(policy ?? {}) };
  const scope = scopeOf(snapshot, narrowing);
  const narrowed = ({ domain, down, stranded }: Loss): Loss => ({
    domain,
    down: down.filter(scope.covers),
    stranded: stranded.filter(scope.covers),
  });

  const restarts = new Restarts(setting);
  for (const share of restarts.judge(scope.workloads)) onProgress?.('workloads', share);
  const answers = scope.nodes.map((node, index) => {
    const whole = drainOf(setting, node);
    const drain = { ...whole, blockers: whole.blockers.filter(({ object }) => scope.covers(object)) };
    restarts.learnFrom(drain);
    const loss = narrowed(lossOf(setting, `node/${node.name}`, [node.name]));
    onProgress?.('nodes', (index + 1) / scope.nodes.length);
    return { node: surveyedNode(drain, scope), blocked: { node: node.name, blockers: whole.blockers }, loss };
  });

  const zones = zoneLosses(setting, scope.nodes, (share) => onProgress?.('zones', share));

  const { stuck, notJudged } = restarts.result();
  const nodeLosses = answers.map(({ loss }) => loss);
  const nodeNamed = (name: string): NodeFacts => at(snapshot.nodes, inventoryOf(snapshot).nodes.get(name) ?? -1);
  return {
    nodes: answers.map(({ node }) => node),
    losses: [...nodeLosses, ...zones.map(narrowed)],
    stuck: stuck.filter(({ object }) => scope.covers(object)),
    notJudged,
    advice: adviceFor(
      answers.map(({ blocked }) => blocked),
      (name) => drainTask(setting, nodeNamed(name)),
      scope.covers,
    ),
    secondReplicas: secondReplicas(setting, nodeLosses),
    workloads: scope.workloads.filter(isServing).length,
    absentKinds: snapshot.absentKinds,
  };
}
