import { check, policySchema } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import {
  barePod,
  budget,
  cluster,
  cordon,
  daemonSet,
  deleted,
  deployment,
  drain,
  maintain,
  node,
  nodes,
  plan,
  quota,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  uncordon,
  wait,
} from '@planproof/testkit';
import { describe, expect, it } from 'vitest';
import { checkScript, resultOf, writeScript } from '../src/index.js';
import { checkResultSchema } from '../src/script/format.js';

const twoContainers = {
  containers: [
    { name: 'app', image: 'a:1' },
    { name: 'side', image: 's:1' },
  ],
};
const objects = cluster(
  nodes(2, { labels: { pool: 'old' } }),
  ['n3', 'n4', 'n5', 'n6', 'n7', 'n8'].map((name) => node(name)),
  daemonSet('logs', { on: ['n1', 'n2'], nodeSelector: { pool: 'old' } }),
  deployment('cart', { on: ['n1', 'n2'], raw: { metadata: { labels: { team: 'a' } } } }),
  deployment('web', { on: ['n3', 'n3', 'n3', 'n3'] }),
  budget('web', { minAvailable: 2 }),
  deployment('default/pair', { on: ['n8', 'n8'], podSpec: twoContainers }),
  deployment('mesh/proxy', { on: ['n4', 'n8'], emptyDir: 'istio-envoy' }),
  deployment('ill/api', { on: ['n8', sick('n8')] }),
  statefulSet('data/db', { on: ['n5', 'n8'] }),
  statefulSet('data/manual', { on: ['n8'], onDelete: true }),
  deployment('held/app', { on: [{ node: 'n8', old: true }], paused: true }),
  barePod('debug', { on: ['n6'] }),
);
const snapshot = toSnapshot(objects);

const checked = (lines, more = {}) => checkScript({ source: lines.join('\n'), snapshot, ...more });
function outcome(lines, more) {
  const { result, failures, unknowns } = checkResultSchema.parse(resultOf(checked(lines, more)));
  return [
    result,
    ...[...failures, ...unknowns].map(({ rule, trigger, line }) => [rule ?? trigger, line].join(' ').trim()),
  ];
}

const DRAIN = (name) => `kubectl drain ${name} --ignore-daemonsets`;
const STATUS = 'kubectl rollout status deploy/cart -n shop';

describe('the plan of a script', () => {
  const cart = { deployment: 'shop/cart' };
  const paced = (name) => drain(name, 'budgets');

  it.each([
    ['for n in $(kubectl get nodes -l pool=old -o name); do kubectl cordon $n; done', [cordon('n1'), cordon('n2')]],
    [`N=($(kubectl get no -lpool -o jsonpath='{.items[*].metadata.name}')); kubectl cordon "\${N[1]}"`, [cordon('n2')]],
    ['kubectl -n shop rollout restart $(kubectl -n shop get deploy -o name)', [restart('cart'), restart('web')]],
    [
      "for n in $(kubectl get nodes -l pool=old --no-headers | awk '{print $1}'); do kubectl cordon $n; done",
      [cordon('n1'), cordon('n2')],
    ],
    [
      "kubectl -n shop get deploy | tail -n +2 | cut -d ' ' -f 1 | xargs -I {} kubectl rollout restart deploy/{} -n shop",
      [restart('cart'), restart('web')],
    ],
    [
      "R=$(kubectl get deploy web -n shop -o jsonpath='{.spec.replicas}'); kubectl scale deploy/web -n shop --replicas=$((R + 1))",
      [scale('web', 5)],
    ],
    ['for n in n0 n1; do kubectl get node $n >/dev/null || continue; kubectl cordon $n; done', [cordon('n1')]],
    ['kubectl cordon node/n1 n2', [cordon('n1'), cordon('n2')]],
    ['kubectl uncordon -l "pool in (old, other),!spot"', [uncordon('n1'), uncordon('n2')]],
    ['kubectl drain -lpool=old --ignore-daemonsets=true', [cordon('n1'), cordon('n2'), paced('n1'), paced('n2')]],
    [
      'kubectl cordon n7; kubectl drain n7 --delete-emptydir-data --grace-period 30',
      [cordon('n7'), { ...paced('n7'), deleteEmptyDirData: true }],
    ],
    ['kubectl drain n7 --disable-eviction', [cordon('n7'), drain('n7', 'none')]],
    ['kubectl -n data scale sts db --replicas 3', [scale('statefulset/data/db', 3)]],
    ['kubectl scale Deployment.apps/cart deploy/web -n=x -n shop --replicas=5', [scale('cart', 5), scale('web', 5)]],
    [
      'kubectl scale deploy -l team=a -nshop --replicas=3 --current-replicas=2',
      [{ ...scale('cart', 3), pre: [{ ...cart, field: 'replicas', equals: 2 }] }],
    ],
    ['kubectl set image deployment cart app=cart:2 --namespace shop', [setImage('cart', 'cart:2')]],
    [
      'kubectl set image deploy/pair *=x:2',
      ['app', 'side'].map((container) => ({ ...setImage('default/pair', 'x:2'), container })),
    ],
    [
      'kubectl config set-context --current --namespace=shop; kubectl rollout restart deploy',
      [restart('cart'), restart('web')],
    ],
    [`${STATUS} --timeout=1m30s`, [{ ...wait('cart'), timeoutSeconds: 90 }]],
  ])('%s', (source, steps) => {
    const { plan: derived, script } = checked([source]);
    expect(script.unaccounted).toEqual([]);
    expect(derived.steps).toEqual(steps);
  });

  it('has as its goal what stays changed', () => {
    const lines = [
      DRAIN('n1'),
      'kubectl uncordon n1',
      'kubectl cordon n7',
      ...[4, 3].map((count) => `kubectl scale deploy/cart -n shop --replicas=${count}`),
    ];
    expect(checked(lines).plan.goal).toEqual([
      { node: 'n1', field: 'drained', to: true },
      { node: 'n7', field: 'unschedulable', from: false, to: true },
      { ...cart, field: 'replicas', from: 2, to: 3 },
    ]);
  });
});

describe('the verdict', () => {
  const between = (line) => ['set -e', DRAIN('n1'), line, DRAIN('n2'), STATUS];

  it('proves an ordinary runbook', () => {
    const lines = [
      '#!/bin/bash',
      'set -euo pipefail',
      'NS=shop',
      'for n in n1 n2; do',
      `  ${DRAIN('$n')} --timeout=10m`,
      '  kubectl -n $NS rollout status deploy/cart --timeout=5m',
      '  kubectl get pods -o wide',
      '  kubectl uncordon $n',
      'done',
    ];
    // A moved pod can land on n2, beside its sibling, which only a budget or an open n1 could prevent.
    const guarded = toSnapshot(
      cluster(nodes(3), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable: 1 })),
    );
    expect(outcome(lines, { snapshot: guarded })).toEqual(['Proved']);
    expect(checked(lines, { snapshot: guarded }).script.lines).toEqual([5, 5, 6, 8, 5, 5, 6, 8]);
  });

  it.each([
    STATUS,
    'kubectl wait deploy/cart -n shop --for=condition=available',
    "kubectl wait deploy cart -n shop --for=jsonpath='{.status.readyReplicas}'=2",
    'kubectl wait pod -l app=cart -n shop --for condition=Ready',
  ])('counts as a wait after a drain: %s', (line) => {
    expect(outcome(['kubectl cordon n2', ...between(line)])).toEqual(['Proved']);
  });

  it.each([
    'sleep 600',
    `${STATUS} --watch=false`,
    'kubectl rollout status deploy/web -n shop',
    'kubectl rollout status ds/logs -n shop',
    'kubectl wait node/n3 --for=condition=Ready',
    'kubectl wait deploy/cart -n shop --for=condition=Available --timeout=0',
    'kubectl wait pod -l app=web -n shop --for=condition=Ready',
    'kubectl wait pod -l app=cart -n shop --for=condition=PodScheduled',
  ])('does not: %s', (line) => {
    expect(outcome(['kubectl cordon n2', ...between(line)])).toEqual(['Refuted', 'never-zero 5']);
  });

  it.each([
    ['kubectl set image deploy/cart app=cart:2 -n shop', 'kubectl wait deploy/cart -n shop --for=condition=Available'],
    ['kubectl rollout restart deploy/cart -n shop', 'kubectl wait pod -l app=cart -n shop --for=condition=Ready'],
    ['kubectl scale deploy/cart --replicas=3 -n shop', 'kubectl wait pod --all -n shop --for=condition=Ready'],
    ['kubectl scale deploy/cart --replicas=4 -n shop', 'kubectl wait deploy/cart -n shop --for=condition=Available'],
    [DRAIN('n5'), 'kubectl wait pod -l app=db -n data --for=condition=Ready'],
  ])('knows that after `%s`, `%s` returns early', (...lines) => {
    const { verdict, script } = checked(lines);
    expect(verdict.failures.map(({ rule }) => rule)).toEqual(['settled']);
    expect(script.lines.filter((line) => line === 2).length + script.idleLines.length).toBe(1);
  });

  it('knows that a quota can hold back a replacement until `kubectl wait` has listed the pods', () => {
    const limited = toSnapshot(cluster(nodes(3), deployment('cart', { on: ['n1', 'n2'] }), quota('pods', { pods: 2 })));
    expect(
      checked([DRAIN('n1'), 'kubectl wait pod --all -n shop --for=condition=Ready'], { snapshot: limited }).script
        .idleLines,
    ).toEqual([2]);
  });

  it('takes two images in one command as one rollout', () => {
    expect(outcome(['kubectl set image deploy/pair app=a:2 side=s:2', 'kubectl rollout status deploy/pair'])).toEqual([
      'Proved',
    ]);
  });

  it.each([
    [['kubectl drain n1', STATUS], 'script-refused 1'],
    [['kubectl drain n4', 'kubectl rollout status deploy/proxy -n mesh'], 'script-refused 1'],
    [[DRAIN('n1'), `${STATUS} || true`], 'script-ignores-failure 2'],
    [[DRAIN('n1'), `${STATUS} --timeout=5s`, 'kubectl cordon n7'], 'script-timeout 2'],
    [['set -e', 'kubectl cordon n1', `${DRAIN('n7 n1')} --timeout=5s`, STATUS], 'script-timeout 3'],
    [
      ['kubectl scale deploy/api -n ill --replicas=3', 'kubectl rollout status deploy/api -n ill'],
      'script-never-ends 2',
    ],
    [['kubectl rollout status sts/manual -n data'], 'script-never-ends 1'],
    [['kubectl rollout status deploy/app -n held'], 'script-never-ends 1'],
    [['kubectl cordon -l pool=none'], 'script-no-match 1'],
    [['kubectl cordon n7 --context prod'], 'script-cluster 1'],
    [['kubectl scale deploy/cart -n shop --replicas=010'], 'script-argument 1'],
    [['kubectl scale rs/cart -n shop --replicas=1'], 'script-argument 1'],
    [['kubectl scale deploy -n shop --replicas=3'], 'script-argument 1'],
    [['kubectl drain n7 --grace-period=0'], 'script-argument 1'],
    [['kubectl cordon $(kubectl get nodes -o name --context other)'], 'script-cluster 1'],
    [['kubectl cordon $(kubectl get nodes -o name --field-selector spec.unschedulable=false)'], 'script-value 1'],
    [['kubectl cordon "$(kubectl get nodes -o name)"'], 'script-argument 1'],
    [
      [
        'kubectl scale deploy/web -n shop --replicas=5',
        "kubectl scale deploy/web -n shop --replicas=$(kubectl get deploy/web -n shop -o jsonpath='{.spec.replicas}')",
      ],
      'script-value 2',
    ],
    [
      [
        'kubectl rollout restart deploy/cart -n shop',
        `${STATUS} --timeout=5s || { kubectl rollout undo deploy/cart; exit 1; }`,
      ],
      'script-timeout 2',
    ],
    [['kubectl get pods'], 'script-no-change 1'],
    [[DRAIN('n1'), 'ssh n1 reboot', DRAIN('n2')], 'script-command 2'],
  ])('is Unknown for %j', (lines, unknown) => {
    expect(outcome(lines)).toEqual(['Unknown', unknown]);
  });

  it('is Refuted where the harm comes before the line that it cannot read', () => {
    expect(outcome([DRAIN('n1'), DRAIN('n2'), 'helm upgrade a b'])).toEqual([
      'Refuted',
      'never-zero 2',
      'script-command 3',
    ]);
  });

  it('accepts the context that was checked, if every command uses it', () => {
    const context = { name: 'prod' };
    expect(outcome(['kubectl config use-context prod', 'kubectl cordon n7'], { context })).toEqual(['Proved']);
    expect(outcome(['kubectl cordon n7 --context=prod', 'kubectl cordon n6'], { context })).toEqual([
      'Unknown',
      'script-cluster 2',
    ]);
  });

  it('accepts harm only from a request, and the loss of a pod only with --force', () => {
    const request = { goal: [...plan(objects, [cordon('n6'), drain('n6')]).goal, deleted('debug')] };
    expect(outcome(['kubectl drain n6 --force'])).toEqual(['Refuted', 'no-orphans 1']);
    expect(outcome(['kubectl drain n6'], { request })[0]).toBe('Refuted');
    expect(outcome(['kubectl drain n6 --force'], { request })).toEqual(['Proved']);
  });

  it.each([
    [['set -e', 'kubectl cordon n7'], []],
    [['kubectl cordon n7\r', ''], [{ code: 'unix-line-ends' }]],
    [
      [DRAIN('n1'), STATUS, 'kubectl cordon n7'],
      [
        { code: 'status-is-current', line: 2 },
        { code: 'goes-on-after-failure', line: 1 },
      ],
    ],
    [
      ['set -e', 'kubectl rollout restart deploy/pair', 'kubectl rollout status deploy/pair', 'kubectl cordon n7'],
      [
        { code: 'namespace', line: 2, subject: 'default' },
        { code: 'old-pods-are-gone', line: 3 },
      ],
    ],
  ])('says what it assumes of %j', (lines, assumptions) => {
    const { verdict, script } = checked(lines);
    expect([verdict.result, script.assumptions]).toEqual(['Proved', [{ code: 'commands-succeed' }, ...assumptions]]);
  });
});

describe('a plan as a script', () => {
  const written = (steps, on = objects) => {
    const [change, cluster] = [plan(on, steps), toSnapshot(on)];
    const verdict = check({ snapshot: cluster, plan: change });
    expect(verdict.result).toBe('Proved');
    return writeScript(change, verdict, cluster, policySchema.parse({}));
  };

  it('waits for each workload that moves, and is itself Proved', () => {
    const { source, checked } = written([
      cordon('n1'),
      drain('n1'),
      wait(),
      setImage('web', 'web:2'),
      { ...wait(), timeoutSeconds: 90 },
    ]);
    expect(source.split('\n').slice(3)).toEqual(
      [
        'kubectl cordon n1',
        DRAIN('n1'),
        STATUS,
        'kubectl rollout status deployment/web -n shop',
        'kubectl set image deployment/web -n shop app=web:2',
        'kubectl rollout status deployment/web -n shop --timeout=90s',
        '',
      ].map((line) => line.replace('deploy/', 'deployment/')),
    );
    expect(checked.verdict.result).toBe('Proved');
  });

  it('is Refuted where only `pace: floors` kept a pod', () => {
    const together = cluster(nodes(2), deployment('cart', { on: ['n1', 'n1'] }));
    expect(written([cordon('n1'), drain('n1', 'floors'), wait()], together).checked.verdict.result).toBe('Refuted');
  });

  it('names a step that kubectl has no command for', () => {
    expect(written([cordon('n7'), drain('n7'), maintain('n7'), uncordon('n7')])).toEqual({ inexpressibleStep: 3 });
  });
});
