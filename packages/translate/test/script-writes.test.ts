import { policySchema } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { budget, cluster, daemonSet, deployment, node, nodes, staticPod } from '@planproof/testkit';
import { describe, expect, it } from 'vitest';
import { checkResultSchema, checkScript, checkScriptWrites, resultOf } from '../src/index.js';

const BASE = [nodes(4), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable: 1 })];
const ALL_NODES = ['n1', 'n2', 'n3', 'n4'];
const STATUS = 'kubectl rollout status deploy/cart';

const manifestOf = (name, replicas, requests = { cpu: '100m' }) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'app', image: 'a:2', resources: { requests } }] },
    },
  },
});
const FILES = {
  '/work/new.json': [manifestOf('new', 2)],
  '/work/cart.json': [manifestOf('cart', 3)],
  '/work/huge.json': [manifestOf('new', 1, { cpu: '64' })],
};

async function checked(lines, { parts = [], objects = cluster(...BASE, ...parts), ...more } = {}) {
  return checkScriptWrites({
    source: ['set -e', ...lines].join('\n'),
    snapshot: toSnapshot(objects),
    objects,
    context: { namespace: 'shop' },
    directory: '/work',
    readInput: async ({ path, text }) => (path ? FILES[path] : [JSON.parse(text)]),
    ...more,
  });
}

/** The result, then each rule or trigger with its line, not counting the first. */
async function outcome(lines, more) {
  const { result, failures, unknowns } = checkResultSchema.parse(resultOf(await checked(lines, more)));
  const findings = [...failures, ...unknowns].map(({ rule, trigger, line = 1 }) => `${rule ?? trigger} ${line - 1}`);
  return [result, ...new Set(findings)].join(', ');
}

const recreate = `kubectl patch deploy cart -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`;

it.each([
  [['kubectl apply -f new.json', 'kubectl rollout status deploy/new'], /^Proved$/],
  [
    ['kubectl apply -f new.json', 'kubectl get deploy new', 'kubectl rollout status deploy/new', 'kubectl get deploy'],
    /^Proved$/,
  ],
  [['kubectl apply -f cart.json', STATUS], /^Proved$/],
  [['kubectl apply -f cart.json'], /^Refuted, settled/],
  [['kubectl apply -f huge.json', 'kubectl rollout status deploy/new'], /^Refuted, (schedulable|capacity|placement)/],
  [
    [`kubectl create -f - <<EOF\n${JSON.stringify(manifestOf('$N', 1))}\nEOF`, 'kubectl rollout status deploy/$N'],
    /^Proved$/,
  ],
  [['kubectl create -f cart.json'], /^Unknown, script-argument 1/],
  [['cd "$ELSEWHERE"', 'kubectl apply -f new.json'], /^Unknown, script-input 2/],
  [['kubectl get deploy cart -o json > cart.json', 'kubectl apply -f cart.json'], /^Unknown, script-input 2/],
  [['kubectl get deploy cart -o json > old.json', 'kubectl apply -f cart.json', STATUS], /^Proved$/],
  [['kubectl get deploy cart -o json | kubectl apply -f -'], /^Unknown, script-input 1/],
  [['kubectl set env deploy/cart MODE=fast', STATUS], /^Proved$/],
  [[recreate, 'kubectl set env deploy/cart MODE=fast', STATUS], /^Refuted.* never-zero 2/],
  [['kubectl set env deploy/none MODE=fast'], /^Unknown, script-missing 1/],
  [['kubectl set resources deploy cart --requests=cpu=200m', STATUS], /^Proved$/],
  [['kubectl set resources deploy cart --requests=cpu=64', STATUS], /^Refuted/],
  [
    [`kubectl patch deploy cart --type json -p '[{"op":"replace","path":"/spec/replicas","value":3}]'`, STATUS],
    /^Proved$/,
  ],
  [[`kubectl patch deploy cart --type merge -p '{"spec":{"replicas":0}}'`, STATUS], /^Refuted.* never-zero 1/],
  [[`kubectl patch deploy cart -p '{"spec":{"selector":{"matchLabels":{"a":"b"}}}}'`], /^Refuted, accepted 1/],
  [[`kubectl patch deploy cart --type json -p '[{"op":"remove","path":"/spec/none"}]'`], /^Unknown, script-argument 1/],
  [['kubectl delete deploy cart'], /^Refuted, never-zero 1$/],
  [['kubectl delete pdb --all', 'kubectl drain n1 n2', STATUS], /^Refuted, never-zero 2/],
  [['kubectl annotate deploy cart owner=a', 'kubectl drain n1 n2', STATUS], /^Proved$/],
  [['kubectl delete deploy none'], /^Unknown, script-missing 1/],
  [['kubectl delete deploy none --ignore-not-found'], /^Proved$/],
  [['kubectl delete pod cart-v1-0'], /^Unknown, script-pod-deletion 1/],
  [['kubectl delete po -A -l app=cart'], /^Unknown, script-pod-deletion 1/],
  [['kubectl apply -k prod'], /^Unknown, script-kustomize 1/],
  [['kubectl drain n1 --delete-local-data'], /^Unknown, script-old-flag 1/],
  [['kubectl apply -f cart.json', 'kubectl rollout status -f cart.json'], /^Proved$/],
  [['kubectl apply -f cart.json', 'kubectl rollout status -f new.json'], /^Unknown, script-never-ends 2/],
  [['kubectl apply --server-side -f new.json', 'kubectl rollout status -f new.json'], /^Proved$/],
  [['kubectl apply --server-side -f cart.json', STATUS], /^Unknown, script-field-owners 1/],
  [['kubectl apply --force-conflicts -f cart.json', STATUS], /^Unknown, script-argument 1/],
  [
    ['kubectl apply -f new.json', 'for d in $(kubectl get deploy -o name); do kubectl rollout status $d; done'],
    /^Unknown, script-value 2/,
  ],
])('%j', async (lines, expected) => {
  expect(await outcome(lines, { env: { N: 'named', ELSEWHERE: null } })).toMatch(expected);
});

it('takes the acceptance of a deletion, and no request', async () => {
  const lines = ['kubectl delete deploy cart', 'kubectl delete pdb cart'];
  expect(await outcome(lines, { accept: ['deployment/shop/cart'] })).toBe('Proved');
  expect(await outcome(['kubectl delete pdb cart'], { request: { goal: [] } })).toBe('Unknown, script-request 1');
});

it('keeps values out of the result', async () => {
  for (const line of [
    'set env deploy/cart A=hunter2',
    'set env deploy/cart A=hunter2 A=hunter2',
    'set env deploy/cart --bad=hunter2',
  ]) {
    expect(JSON.stringify(resultOf(await checked([`kubectl ${line}`])))).not.toContain('hunter2');
  }
});

it('needs the objects, and says so to a caller with only a snapshot', () => {
  const { script } = checkScript({ source: 'kubectl delete deploy cart', snapshot: toSnapshot(cluster(...BASE)) });
  expect(script.unaccounted).toMatchObject([{ trigger: 'script-needs-objects' }]);
});

it.each([
  [ALL_NODES, ['kubectl rollout restart ds/logs', 'kubectl rollout status ds/logs'], /^Proved$/],
  [ALL_NODES, ['kubectl set image ds/logs app=logs:2', 'kubectl rollout status ds/logs'], /^Proved$/],
  [ALL_NODES, ['kubectl rollout restart ds/logs'], /^Refuted, settled/],
  [ALL_NODES, ['kubectl rollout status ds/logs', 'kubectl rollout restart ds/logs'], /^Refuted, settled/],
  [['n1'], ['kubectl rollout restart ds/logs', 'kubectl rollout status ds/logs'], /^Refuted, never-zero 1/],
])('a DaemonSet on %j: %j', async (on, lines, expected) => {
  const nodeSelector = on.length === 1 ? { 'kubernetes.io/hostname': 'n1' } : undefined;
  expect(await outcome(lines, { parts: [daemonSet('logs', { on, nodeSelector })] })).toMatch(expected);
});

describe('rollout undo', () => {
  /** The cluster, with an earlier revision of the Deployment. */
  function withHistory(change) {
    const objects = cluster(...BASE);
    const current = objects.find(({ kind }) => kind === 'ReplicaSet');
    const earlier = structuredClone(current);
    current.metadata.annotations = { 'deployment.kubernetes.io/revision': '2' };
    Object.assign(earlier.metadata, {
      name: 'cart-old',
      uid: 'old',
      annotations: { 'deployment.kubernetes.io/revision': '1' },
    });
    Object.assign(earlier, { status: { replicas: 0 } }).spec.replicas = 0;
    change(earlier.spec.template.spec.containers[0]);
    return { objects: [...objects, earlier] };
  }
  const UNDO = 'kubectl rollout undo deploy/cart';

  it('rolls to the template of the earlier revision', async () => {
    const older = withHistory((container) => Object.assign(container, { image: 'cart:0' }));
    expect((await checked([UNDO, STATUS], older)).plan.steps[0]).toMatchObject({ op: 'set-image', image: 'cart:0' });
    expect(await outcome([UNDO, STATUS], older)).toBe('Proved');
    const huge = withHistory((container) => Object.assign(container, { resources: { requests: { cpu: '64' } } }));
    expect(await outcome([UNDO, STATUS], huge)).toMatch(/^Refuted/);
  });

  it('is Unknown with no such revision, or after a rollout of the script', async () => {
    const older = withHistory((container) => Object.assign(container, { image: 'cart:0' }));
    expect(await outcome([UNDO])).toBe('Unknown, script-missing 1');
    expect(await outcome([`${UNDO} --to-revision=7`], older)).toBe('Unknown, script-missing 1');
    expect(await outcome(['kubectl rollout restart deploy/cart', STATUS, UNDO], older)).toBe(
      'Unknown, script-revision 3',
    );
  });
});

describe('an edit of a node', () => {
  const tied = [node('n5', { labels: { pool: 'a' } }), deployment('tied', { on: ['n5'], nodeSelector: { pool: 'a' } })];
  const moveTied = ['kubectl cordon n5', 'kubectl rollout restart deploy/tied', 'kubectl rollout status deploy/tied'];
  const daemons = [
    node('n5', { taints: ['old'] }),
    daemonSet('logs', { on: ALL_NODES, nodeSelector: { 'kubernetes.io/os': 'linux' } }),
  ];

  it.each([
    [
      [],
      ['kubectl drain n1', STATUS, 'kubectl label node n1 patched=yes', 'kubectl uncordon -l patched=yes'],
      /^Proved$/,
    ],
    [[], ['kubectl label node n1 a=1', 'kubectl label node n1 a=2'], /^Unknown, script-argument 2/],
    [[], ['kubectl label node n1 topology.kubernetes.io/zone=b --overwrite'], /^Unknown, script-node-edit 1/],
    [tied, moveTied, /^Refuted/],
    [tied, ['kubectl label node n4 pool=a', ...moveTied], /^Proved$/],
    [tied, ['kubectl drain n1', STATUS, 'kubectl label node n4 pool=a'], /^Unknown, script-node-edit 3/],
    [
      [daemonSet('gpu', { on: [], nodeSelector: { gpu: 'yes' } })],
      ['kubectl label node n1 gpu=yes'],
      /^Unknown, script-node-edit 1/,
    ],
    [[], ['kubectl taint node n3 n4 down=1:NoSchedule', 'kubectl drain n1 n2', STATUS], /^Refuted/],
    [
      [],
      ['kubectl taint node n3 n4 down=1:NoSchedule', 'kubectl uncordon n3 n4', 'kubectl drain n1 n2', STATUS],
      /^Refuted/,
    ],
    [
      [],
      ['kubectl taint node n3 n4 down=1:NoSchedule', 'kubectl taint node n3 down-', 'kubectl drain n1 n2', STATUS],
      /^Proved$/,
    ],
    [[], ['kubectl taint node n3 n4 down=1:PreferNoSchedule', 'kubectl drain n1 n2', STATUS], /^Proved$/],
    [[], ['kubectl taint node n1 down-'], /^Unknown, script-argument 1/],
    [[], ['kubectl taint node n3 down:NoExecute'], /^Unknown, script-node-edit 1/],
    [[deployment('one', { on: ['n3'] })], ['kubectl taint node n3 down:NoExecute'], /^Refuted, never-zero 1/],
    [
      [node('n5', { taints: ['old'] })],
      ['kubectl cordon n3 n4', 'kubectl taint node n5 old-', 'kubectl drain n1 n2', STATUS],
      /^Proved$/,
    ],
    [daemons, ['kubectl taint node n5 old-'], /^Unknown, script-node-edit 1/],
  ])('%#', async (parts, lines, expected) => {
    expect(await outcome(lines, { parts })).toMatch(expected);
  });

  it('must be in the scope of the policy', async () => {
    const policy = policySchema.parse({ managedNodes: ['n1'] });
    expect([
      await outcome(['kubectl label node n1 a=1'], { policy }),
      await outcome(['kubectl label node n2 a=1'], { policy }),
    ]).toEqual(['Proved', 'Unknown, script-argument 1']);
  });
});

it.each([
  [true, /^Refuted/],
  [false, /^Proved$/],
])('an apply with no count resets it only if the last apply had one (%s)', async (hadCount, expected) => {
  const objects = cluster(nodes(4), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable: 2 }));
  const { metadata } = objects.find(({ kind }) => kind === 'Deployment');
  const applied = JSON.stringify(manifestOf('cart', hadCount ? 2 : undefined));
  metadata.annotations = { 'kubectl.kubernetes.io/last-applied-configuration': applied };
  const apply = `kubectl apply -f - <<EOF\n${JSON.stringify(manifestOf('cart'))}\nEOF`;
  expect(await outcome([apply, STATUS], { objects })).toMatch(expected);
});

describe('a server-side apply with no count', () => {
  const apply = (flags = '') =>
    `kubectl apply --server-side ${flags} -f - <<EOF\n${JSON.stringify(manifestOf('cart'))}\nEOF`;
  const owning = (manager, field) => ({ manager, operation: 'Apply', fieldsV1: { 'f:spec': { [`f:${field}`]: {} } } });

  it.each([
    [owning('kubectl', 'replicas'), [apply()], /^Refuted, budget/],
    [owning('kubectl', 'paused'), [apply('--force-conflicts')], /^Proved$/],
    [owning('ci', 'paused'), [apply('--field-manager ci')], /^Proved$/],
    [owning('helm', 'paused'), [apply()], /^Unknown, script-field-owners 1/],
    [owning('kubectl', 'paused'), ['kubectl annotate deploy cart a=b', apply()], /^Unknown, script-field-owners 2/],
  ])('%#', async (entry, lines, expected) => {
    const objects = cluster(nodes(4), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable: 2 }));
    objects.find(({ kind }) => kind === 'Deployment').metadata.managedFields = [entry];
    expect(await outcome([...lines, STATUS], { objects })).toMatch(expected);
  });
});

describe('the deletion of a node', () => {
  const retire = (name) => [`kubectl drain ${name} --ignore-daemonsets`, STATUS, `kubectl delete node ${name}`];
  const spread = [deployment('even', { on: ['n3'], spread: [{ by: 'node' }] })];
  const tolerant = (on) => [deployment('anywhere', { on, tolerates: ['*'] })];

  it.each([
    [[daemonSet('logs', { on: ALL_NODES, tolerates: ['*'] })], [...retire('n1'), ...retire('n2')], /^Proved$/],
    [[], ['kubectl drain n1', 'kubectl delete node/n1'], /^Refuted, settled/],
    [[], ['kubectl cordon n1', 'kubectl delete node n1'], /^Unknown, script-node-not-empty 2/],
    [
      [],
      ['kubectl drain n1', STATUS, 'kubectl uncordon n1', 'kubectl delete no n1'],
      /^Unknown, script-node-not-empty 4/,
    ],
    [[], ['set +e', 'kubectl drain n1 --timeout=5s', 'kubectl delete node n1'], /^Unknown, script-timeout 2/],
    [[staticPod('etcd', { on: ['n1'] })], retire('n1'), /^Unknown, script-node-not-empty 3/],
    [tolerant(['n1', 'n3']), retire('n1'), /script-node-not-empty 3/],
    [tolerant(['n3']), retire('n1'), /^Proved$/],
    [tolerant(['n3']), [...retire('n1'), ...retire('n2')], /^Unknown, script-node-edit 4/],
    [spread, retire('n1'), /^Proved$/],
    [spread, [...retire('n1'), ...retire('n2')], /^Unknown, script-node-edit 4/],
    [[], [...retire('n1'), 'kubectl uncordon n1'], /^Unknown, script-missing 4/],
    [[], [...retire('n1'), 'kubectl apply -f cart.json'], /^Unknown, script-node-edit 4/],
    [[], [...retire('n1'), 'kubectl uncordon $(kubectl get nodes -o name)'], /^Unknown, script-value 4/],
  ])('%#', async (parts, lines, expected) => {
    expect(await outcome(lines, { parts })).toMatch(expected);
  });

  it('is named in the result', async () => {
    expect(resultOf(await checked(retire('n1'))).script.deletedNodes).toEqual([{ node: 'n1', line: 4 }]);
  });

  it('is in no request', async () => {
    expect(
      await outcome(retire('n1'), { request: { goal: [{ node: 'n1', field: 'unschedulable', to: true }] } }),
    ).toMatch(/script-request/);
  });
});
