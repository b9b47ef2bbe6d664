import {
  budget,
  cordon,
  deployment,
  drain,
  job,
  type KubeObject,
  node,
  nodes,
  type Part,
  pending,
  quota,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  uncordon,
  wait,
} from '@planproof/testkit';
import { type BuiltCase, build, type Case } from '../generator/cases.js';
import type { Harm, Timing } from './trial.js';

/** A plan whose outcome on a real control plane is known. */
export interface Scenario extends Omit<Case, 'parts'> {
  name: string;
  parts: (Part | Part[])[];
  /** Objects that the builders do not describe. They replace built ones of the same name. */
  extra?: KubeObject[];
  /** What goes wrong; or, for a plan that works, the fewest ready pods that `web` has. */
  shows: Harm | number;
  timing?: Partial<Timing>;
}

export function buildScenario({ extra = [], ...scenario }: Scenario): BuiltCase {
  const built = build({ ...scenario, parts: scenario.parts.flat() });
  const isReplaced = ({ kind, metadata }: KubeObject): boolean =>
    extra.some((other) => other.kind === kind && other.metadata.name === metadata.name);
  return { ...built, objects: [...built.objects.filter((object) => !isReplaced(object)), ...extra] };
}

const pair = ['n1', 'n2'];
const empty = (name: string, pace?: 'budgets' | 'floors'): Case['steps'] => [cordon(name), drain(name, pace), wait()];
const roll = [restart('web'), wait()];
const zones = (...names: string[]): Part[] => names.map((zone, index) => node(`n${index + 1}`, { zone }));
const inShop = (kind: string, spec: object): KubeObject => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace: 'shop', name: 'limit' },
  spec,
});

const ORDINARY: Scenario[] = [
  {
    name: 'Restart, new pod first',
    parts: [nodes(2), deployment('web', { on: pair, maxSurge: 1, maxUnavailable: 0 })],
    steps: roll,
    shows: 2,
  },
  {
    name: 'Restart, one down',
    parts: [nodes(2), deployment('web', { on: pair, maxSurge: 0, maxUnavailable: 1 })],
    steps: roll,
    shows: 1,
  },
  {
    name: 'Scale down',
    parts: [nodes(2), deployment('web', { on: [...pair, ...pair] })],
    steps: [scale('web', 2), wait()],
    shows: 2,
  },
  { name: 'Scale up', parts: [nodes(2), deployment('web', { on: pair })], steps: [scale('web', 4), wait()], shows: 2 },
  {
    name: 'Cordon, drain, uncordon',
    parts: [nodes(3), deployment('web', { on: [...pair, 'n3'] }), budget('web', { minAvailable: 2 })],
    steps: [...empty('n1'), uncordon('n1')],
    shows: 2,
  },
  {
    name: 'The same image moves nothing',
    parts: [nodes(2), deployment('web', { on: pair, recreate: true })],
    steps: [setImage('web', 'registry.example/web:1'), wait()],
    shows: 2,
  },
];

const SCHEDULING_TRAPS: Scenario[] = [
  {
    name: 'A terminating pod holds its room, so its replacement preempts',
    parts: [
      nodes(2, { cpu: 1000 }),
      deployment('web', { on: pair, cpu: 400, priority: 10, maxSurge: 0, maxUnavailable: 1 }),
      deployment('batch', { on: pair, cpu: 400 }),
    ],
    steps: roll,
    shows: 'preemption',
    timing: { stopMs: 3000 },
  },
  {
    name: 'A pod that was Pending takes the room that an uncordon frees',
    parts: [
      nodes(2, { cpu: 1000 }),
      node('n3', { cpu: 1000, cordoned: true }),
      deployment('web', { on: pair, cpu: 600 }),
      deployment('batch', { on: [pending()], cpu: 600 }),
    ],
    steps: [uncordon('n3'), ...empty('n1')],
    shows: 'stuck',
  },
  {
    name: 'A new claim ties its pod to a zone',
    parts: [
      node('n1', { zone: 'a', pods: 1 }),
      node('n2', { zone: 'b' }),
      node('n3', { zone: 'a', cordoned: true }),
      statefulSet('db', { on: ['n1'], volumes: 'zone' }),
    ],
    steps: [scale('statefulset/db', 2), wait(), uncordon('n3'), ...empty('n2')],
    shows: 'stuck',
  },
  {
    name: 'Spread counts a tainted node as a domain',
    parts: [
      zones('a', 'b'),
      node('n3', { zone: 'c', taints: ['gpu'] }),
      deployment('web', { on: pair, spread: [{ by: 'zone' }] }),
    ],
    steps: [scale('web', 3), wait()],
    shows: 'stuck',
  },
  {
    name: 'Under minDomains the least count is 0',
    parts: [zones('a', 'b'), deployment('web', { on: pair, spread: [{ by: 'zone', minDomains: 3 }] })],
    steps: [scale('web', 3), wait()],
    shows: 'stuck',
  },
  {
    name: 'Anti-affinity has no effect on a node without the key',
    parts: [nodes(2), deployment('web', { on: pair, apart: [{ by: 'zone' }] })],
    steps: [...empty('n1'), uncordon('n1'), ...empty('n2')],
    shows: 'no ready pod',
    timing: { startMs: 2000 },
  },
  {
    name: 'A template with nodeName skips the cordon',
    parts: [nodes(2), deployment('web', { on: ['n1'], podSpec: { nodeName: 'n1' } })],
    steps: empty('n1'),
    policy: { allowDowntime: ['shop/web'] },
    shows: 'node refilled',
  },
  {
    name: 'hostNetwork makes each container port a host port',
    parts: [
      nodes(2),
      deployment('web', {
        on: pair,
        podSpec: { hostNetwork: true, containers: [{ name: 'app', image: 'web:1', ports: [{ containerPort: 80 }] }] },
      }),
    ],
    steps: roll,
    shows: 'stuck',
  },
];

const BUDGET_TRAPS: Scenario[] = [
  {
    name: 'A budget forgets an owner whose only pod is gone',
    // The quota holds the first pod's replacement back, which makes a short moment last.
    parts: [
      nodes(2),
      statefulSet('db', { on: ['n1'] }),
      statefulSet('queue', { on: ['n1'] }),
      budget('both', { apps: ['db', 'queue'], maxUnavailable: 1 }),
      quota('limit', { pods: 1 }),
    ],
    steps: empty('n1', 'floors'),
    policy: { allowDowntime: ['shop/db', 'shop/queue'] },
    shows: 'budget short',
    timing: { stuckMs: 8000 },
  },
  {
    name: 'A maxUnavailable budget over a Job allows nothing',
    parts: [nodes(2), job('report', { on: pair }), budget('report', { maxUnavailable: 1 })],
    steps: empty('n1', 'budgets'),
    shows: 'stuck',
  },
  {
    name: 'An only pod that is not Ready may not go under maxUnavailable 1',
    parts: [nodes(2), deployment('web', { on: [sick('n1')] }), budget('web', { maxUnavailable: 1 })],
    steps: empty('n1', 'budgets'),
    shows: 'stuck',
  },
  {
    name: 'A rollout and a drain each use what a budget allows',
    parts: [
      nodes(3),
      deployment('web', { on: ['n2', 'n3'], maxSurge: 0, maxUnavailable: 1 }),
      deployment('api', { on: pair }),
      budget('both', { apps: ['web', 'api'], maxUnavailable: 1 }),
    ],
    steps: [cordon('n1'), drain('n1', 'budgets'), ...roll],
    shows: 'budget short',
    timing: { startMs: 4000 },
  },
  {
    name: 'A percentage follows a scale',
    parts: [nodes(2), deployment('web', { on: [...pair, 'n1'] }), budget('web', { maxUnavailable: 0 })],
    steps: [scale('web', 4), wait(), ...roll],
    shows: 'budget short',
  },
];

const CONTROLLER_TRAPS: Scenario[] = [
  {
    name: 'A partition holds pods on the old revision',
    parts: [nodes(2), statefulSet('db', { on: pair, partition: 1 })],
    steps: [setImage('statefulset/db', 'db:2'), wait()],
    shows: 'stuck',
  },
  {
    name: 'OrderedReady replaces no pod while a lower one is not Ready',
    parts: [nodes(3), statefulSet('db', { on: [sick('n2'), 'n3', 'n1'] })],
    steps: empty('n1'),
    shows: 'stuck',
  },
  {
    name: 'Parallel rolls a ready pod while a lower one is not Ready',
    parts: [nodes(2), statefulSet('db', { on: [sick('n1'), 'n2'], parallel: true })],
    steps: [restart('statefulset/db'), wait()],
    shows: 'no ready pod',
  },
  {
    name: 'The evictions of a Job add up',
    parts: [nodes(2), job('report', { on: ['n1'], backoffLimit: 1 })],
    steps: [...empty('n1'), uncordon('n1'), ...empty('n2')],
    shows: 'Job failed',
    timing: { stuckMs: 25_000 },
  },
];

const ADMISSION_TRAPS: Scenario[] = [
  {
    name: 'A quota refuses a pod that omits the request',
    parts: [nodes(2), deployment('web', { on: pair, cpu: 0 }), quota('limit', { cpu: 4000 })],
    steps: empty('n1'),
    shows: 'stuck',
  },
  {
    name: 'An overdrawn quota refuses a plain replacement',
    parts: [nodes(2), deployment('web', { on: pair }), quota('limit', { pods: 1 })],
    steps: empty('n1'),
    shows: 'stuck',
  },
  {
    name: 'A quota on ReplicaSets blocks a rollout',
    parts: [nodes(2), deployment('web', { on: pair })],
    extra: [
      {
        ...inShop('ResourceQuota', { hard: { 'count/replicasets.apps': '1' } }),
        status: { hard: { 'count/replicasets.apps': '1' }, used: { 'count/replicasets.apps': '1' } },
      },
    ],
    steps: roll,
    shows: 'stuck',
  },
  {
    name: 'A LimitRange refuses the replacement',
    parts: [nodes(2), deployment('web', { on: pair })],
    extra: [inShop('LimitRange', { limits: [{ type: 'Container', min: { cpu: '200m' } }] })],
    steps: empty('n1'),
    shows: 'stuck',
  },
  {
    name: "A LimitRange's default is above the pod's own limit",
    parts: [nodes(2), deployment('web', { on: pair, podSpec: { resources: { limits: { cpu: '200m' } } } })],
    extra: [inShop('LimitRange', { limits: [{ type: 'Container', default: { cpu: '300m' } }] })],
    steps: empty('n1'),
    shows: 'stuck',
  },
  {
    name: "A LimitRange's default is within the pod's own limit",
    parts: [nodes(2), deployment('web', { on: pair, podSpec: { resources: { limits: { cpu: '300m' } } } })],
    extra: [inShop('LimitRange', { limits: [{ type: 'Container', default: { cpu: '200m' } }] })],
    steps: empty('n1'),
    shows: 1,
  },
  {
    name: 'Pod Security refuses the replacement',
    parts: [nodes(2), deployment('web', { on: pair })],
    extra: [
      {
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name: 'shop', labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
      },
    ],
    steps: empty('n1'),
    shows: 'stuck',
  },
];

export const SCENARIOS = [...ORDINARY, ...SCHEDULING_TRAPS, ...BUDGET_TRAPS, ...CONTROLLER_TRAPS, ...ADMISSION_TRAPS];
