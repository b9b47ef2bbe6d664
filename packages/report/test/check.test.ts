import { ASSUMPTIONS, approvalReasons, HARMS, REFUSALS, RULE_OF, TRIGGERS } from '@planproof/kernel';
import { describe, expect, it } from 'vitest';
import { readyByColumn } from '../src/check/charts.js';
import { checkReport, lintReport, renderHtml, renderMarkdown, renderText, syncReport } from '../src/index.js';
import { failure, planOf, subjectOf, upgradeSteps, workload } from './subjects.js';
import { vocabulary } from './vocabulary.js';

const textOf = (subject) => renderText(checkReport(subject));
const section = (subject, heading) =>
  textOf(subject)
    .split('\n\n')
    .find((part) => part.startsWith(heading)) ?? '';
const cart = 'deployment/shop/cart';

describe('every finding has sentences that pass the linter', () => {
  const facts = {
    needed: 2,
    found: 1,
    field: 'image',
    name: 'app',
    causedBy: 1,
    related: [cart],
    refusals: REFUSALS.map((cause) => ({ cause, nodes: 2 })),
  };

  it.each(Object.keys(RULE_OF))('%s', (reason) => {
    for (const certain of [true, false]) {
      const subject = subjectOf(
        { failures: [failure(reason, cart, { ...facts, certain })] },
        { script: { lines: [3, 4, 5] } },
      );
      expect(lintReport(checkReport(subject), vocabulary)).toEqual([]);
    }
  });

  it.each(TRIGGERS)('%s', (trigger) => {
    const subject = subjectOf({ result: 'Unknown', unknowns: [{ trigger, step: 1, object: cart, name: 'x' }] });
    expect(lintReport(checkReport(subject), vocabulary)).toEqual([]);
    expect(section(subject, 'CAUTION').split('\n')).toHaveLength(4);
  });

  it.each(HARMS)('%s', (kind) => {
    const subject = subjectOf({ harms: [{ kind, object: cart, acceptedBy: 'step', related: ['data'], count: 2 }] });
    expect(lintReport(checkReport(subject), vocabulary)).toEqual([]);
    expect(section(subject, 'CAUTION')).toContain('"shop/cart"');
  });

  it('assumptions and approvals', () => {
    const subject = subjectOf({
      assumptions: ASSUMPTIONS.map((code) => ({ code, subject: cart })),
      approval: [...approvalReasons, 'harm'],
    });
    expect(lintReport(checkReport(subject), vocabulary)).toEqual([]);
  });
});

describe.each([renderText, renderMarkdown, renderHtml])('the head of a report', (render) => {
  it.each([
    [{ context: 'prod-eu', server: 'https://127.0.0.1:6443' }, /prod-eu.*127\.0\.0\.1:6443/],
    [{ dump: 'staging.json' }, /staging\.json/],
  ])('names the cluster, and then the harm', (cluster, named) => {
    const harms = [{ kind: 'downtime', object: 'statefulset/shop/db', acceptedBy: 'policy' }];
    const [head, caution] = render(checkReport(subjectOf({ harms }, { cluster }))).split(/CAUTION|RESULT/);
    expect(head).toMatch(named);
    expect(caution).toMatch(/shop\/db.* can have no ready pod for a time. The policy allows this./);
  });
});

describe('CAUTION', () => {
  const harmed = (names) => {
    const harms = names.map((name) => ({ kind: 'downtime', object: `deployment/${name}`, acceptedBy: 'goal' }));
    const plan = planOf({ goal: names.map((deployment) => ({ deployment, field: 'downtime', to: true })) });
    return subjectOf({ harms }, { plan });
  };

  it('names the workloads that are harmed while there is room, and tells no harm twice', () => {
    const names = Array.from({ length: 20 }, (_, n) => `shop/app-${n}`);
    const caution = section(harmed(names), 'CAUTION');
    for (const name of names) expect(caution.split(`"${name}"`)).toHaveLength(2);
  });

  it('counts more of them by namespace, says that it folds, and leaves each to the HTML', () => {
    const names = Array.from({ length: 90 }, (_, n) => `${n === 0 ? 'bank' : 'shop'}/app-${n}`);
    expect(section(harmed(names), 'CAUTION')).toBe(`CAUTION
  - DOWNTIME: 90 workloads can have no ready pod for a time, in 2 namespaces: "shop" (89), "bank" (1). The goal accepts this.`);
    expect(textOf(harmed(names))).toMatch(/This page folds long lists.*\n$/);
    expect(textOf(harmed(names.slice(0, 2)))).not.toContain('folds');
    const html = renderHtml(checkReport(harmed(names)));
    for (const name of names) expect(html).toContain(`<q>${name}</q> can have no ready pod`);
  });

  it('opens with downtime, then data, then Jobs, and has the lesser harm after the failures', () => {
    const harms = ['slow-stop', 'job-interrupted', 'data-lost', 'downtime'].map((kind) => ({ kind, object: cart }));
    const caution = section(subjectOf({ harms, failures: [failure('paused', cart)] }), 'CAUTION');
    expect(caution).toMatch(/DOWNTIME.*DATA LOSS.*JOB.*is paused.*grace period/s);
  });

  it('is absent from a Proved plan, unless its goal accepts harm', () => {
    expect(textOf(subjectOf({}))).not.toContain('CAUTION');
    const plan = planOf({
      goal: [
        { deployment: 'shop/cart', field: 'downtime', to: true },
        { pod: 'shop/debug', field: 'deleted', to: true },
      ],
    });
    expect(section(subjectOf({}, { plan }), 'CAUTION')).toBe(`CAUTION
  - DOWNTIME: the goal accepts a time with no ready pod for 1 workload: "shop/cart".
  - LOSS: the goal accepts that nothing replaces 1 pod: "shop/debug".`);
  });

  it('says "can" only where the failure is not certain', () => {
    const say = (certain) =>
      section(subjectOf({ failures: [failure('bare-pod', 'pod/shop/debug', { certain })] }), 'CAUTION');
    expect(say(true)).toContain('Step 2 evicts pod "shop/debug"');
    expect(say(false)).toContain('Step 2 can evict pod "shop/debug"');
  });

  it('tells an outage and its budget in one sentence', () => {
    const failures = [
      failure('below-minimum', 'budget/shop/pdb', { needed: 1, found: 0, related: [cart] }),
      failure('no-ready-pod', cart),
    ];
    const remedies = new Map([[failures[0], [[{ change: 'pace', pace: 'budgets' }]]]]);
    expect(section(subjectOf({ failures }, { remedies }), 'CAUTION')).toBe(`CAUTION
  Do not run this plan.
  - During step 2, no "shop/cart" pod is ready, and its PodDisruptionBudget needs 1.
    Give each drain \`pace: budgets\`, so that it waits for each new pod.`);
  });

  it.each([
    ['requests.cpu', 1500, '`1500m`'],
    ['limits.memory', 2 ** 30, '`1024Mi`'],
    ['pods', 2 ** 20, '1048576'],
  ])('gives a quota of %s in its unit', (name, found, shown) => {
    const failures = [
      failure('quota-exceeded', cart, { name, found, needed: 2 * found, related: ['quota/shop/team'] }),
    ];
    expect(section(subjectOf({ failures }), 'CAUTION')).toContain(`ResourceQuota "shop/team" permits ${shown}.`);
  });

  it('folds like failures, and names the workloads that go down', () => {
    const objects = Array.from({ length: 24 }, (_, n) => `deployment/shop/app-${n}`);
    const failures = objects.flatMap((object, n) => [
      failure('below-minimum', `budget/shop/pdb-${n}`, { needed: 1, found: 0, related: [object] }),
      failure('no-ready-pod', object),
      failure('no-room', object),
    ]);
    const caution = section(subjectOf({ failures }), 'CAUTION');
    expect(caution.split('\n').length).toBeLessThan(15);
    for (const object of objects) expect(caution).toContain(`"${object.slice('deployment/'.length)}"`);
  });

  it.each([
    [[], 'which does not exist.'],
    [
      [{ object: 'configmap/shop/env', action: 'delete', fields: [], notChecked: [] }],
      'which will not exist after the change.',
    ],
  ])('tells an object that is missing now from one that manifests remove', (changes, words) => {
    const { verdict } = subjectOf({
      failures: [failure('missing-reference', cart, { related: ['configmap/shop/env'] })],
    });
    const result = { ...verdict, manifests: { changes, cautions: [], idleHooks: [], unchanged: 0 } };
    expect(renderText(syncReport({ file: 'new.yaml', result }))).toContain(`ConfigMap "shop/env", ${words}`);
  });

  it('gives each of a few like failures of manifests a line, and their advice once', () => {
    const failures = [1, 2, 3, 4].map((n) => failure('selector-misses-template', `${cart}-${n}`));
    const result = { ...subjectOf({ failures }).verdict, manifests: { changes: [], cautions: [], idleHooks: [] } };
    const text = renderText(syncReport({ file: 'new.yaml', result }));
    expect([text.match(/refuses Deployment/g).length, text.match(/Give the template/g).length]).toEqual([4, 1]);
  });

  it('cites the lines of a script, and the steps of a rollback', () => {
    const failures = [
      failure('not-cordoned', 'node/n1'),
      failure('paused', cart, { inRollback: true, rule: 'rollback' }),
    ];
    const text = textOf(subjectOf({ failures }, { script: { lines: [7, 9, 9] } }));
    expect(text).toContain('Node "n1" is not cordoned at step 2 (line 9)');
    expect(text).toContain('Rollback step 2 does not end');
    expect(text).toContain('This goal comes from what its commands change.');
  });
});

describe('the other sections', () => {
  it('give no green result to a plan that does harm', () => {
    const resultOf = (verdict) => checkReport(subjectOf(verdict)).sections[1].blocks[0].tone;
    expect([resultOf({}), resultOf({ harms: [{ kind: 'downtime', object: cart }] })]).toEqual(['good', 'unsure']);
  });

  it('claim no rule that failed, or that was not checked', () => {
    const checks = (reason) => section(subjectOf({ failures: [failure(reason, cart)] }), 'CHECKS DONE');
    expect(checks('no-room')).toContain('`placement`');
    expect(checks('no-room')).not.toMatch(/`capacity`|`rollback`|`request`/);
    expect(checks('missing-object')).not.toContain('`placement`');
  });

  it('tell a wait for an empty list from a wait for all', () => {
    const procedure = (step) => section(subjectOf({}, { plan: planOf({ steps: [step] }) }), 'PROCEDURE');
    expect(procedure({ op: 'wait', deployments: [] })).toContain('Wait for nothing');
    expect(procedure({ op: 'wait' })).toContain('all new pods');
  });

  it('name the volumes that count as scratch, or count them by name', () => {
    const scratch = (count) => Array.from({ length: count }, (_, n) => ({ object: `${cart}-${n}`, volume: 'tmp' }));
    const notChecked = (count) => section(subjectOf({}, { scratch: scratch(count) }), 'NOT CHECKED');
    expect(notChecked(0)).not.toContain('scratch');
    expect(notChecked(1)).toContain('1 volume for scratch space, and does not count its loss: "shop/cart-0/tmp".');
    expect(notChecked(50)).toContain('does not count their loss: "tmp" (50).');
  });

  it('ask for the goal, unless a request was compared', () => {
    expect(section(subjectOf({}), 'NOT CHECKED')).toMatch(/^NOT CHECKED\n {2}Is this the goal that you asked for\?/);
    const subject = subjectOf({}, { requestName: 'request.yaml' });
    subject.verdict.digests.request = 'sha256:1';
    expect(section(subject, 'NOT CHECKED')).toContain(
      'compared the goal with the request "request.yaml", and they match',
    );
  });
});

describe('long plans', () => {
  const procedure = (steps) =>
    section(subjectOf({}, { plan: planOf({ steps }) }), 'PROCEDURE')
      .split('\n')
      .slice(1);

  it('ten steps fit one page', () => {
    const workloads = Array.from({ length: 50 }, (_, n) => workload(`deployment/shop/app-${n}`));
    expect(
      textOf(subjectOf({ workloads }, { plan: planOf({ steps: upgradeSteps(2) }) })).split('\n').length,
    ).toBeLessThanOrEqual(60);
  });

  it('are told node by node', () => {
    const steps = upgradeSteps(4000);
    steps[6].deleteEmptyDirData = steps[501].deleteEmptyDirData = true;
    const lines = procedure(steps).map((line) => line.trim());
    expect([lines[0], lines[1], ...lines.slice(12)]).toEqual([
      '1-5. Node "n1": Cordon "n1". Drain "n1" with `pace: budgets`. Wait. Maintain "n1". Uncordon "n1".',
      '6-10. Node "n2": Cordon "n2". Drain "n2" with `pace: budgets`, and delete emptyDir data. Wait. Maintain "n2". Uncordon "n2".',
      '61-20000. 3988 more nodes follow, in 3988 drains: "n13", "n14", "n15" and 3985 more. 1 of these drains deletes `emptyDir` data.',
    ]);
  });

  it('or wave by wave, each with the steps that prepare it', () => {
    const wave = (...nodes) => [
      ...nodes.map((node) => ({ op: 'cordon', node })),
      { op: 'scale', deployment: 'shop/cart', replicas: 2 },
      { op: 'wait' },
      { op: 'drain', nodes },
      { op: 'wait' },
    ];
    expect(procedure([...wave('a', 'b'), ...wave('c', 'd', 'e')])[1].trim()).toBe(
      '7-13. Wave of 3 nodes, "c", "d", "e": Cordon "c", "d", "e". Scale "shop/cart" to 2. Wait. Drain "c", "d", "e" with `pace: none`. Wait.',
    );
  });

  it('that drain nothing have one line for like steps in a row', () => {
    const steps = Array.from({ length: 100 }, (_, n) => ({ op: 'uncordon', node: `n${n}` }));
    expect(procedure(steps)).toEqual(['  1-100. Uncordon "n0", "n1", "n2" and 97 more.']);
  });

  it('have each step in the HTML', () => {
    const html = renderHtml(checkReport(subjectOf({}, { plan: planOf({ steps: upgradeSteps(50) }) })));
    expect(html).toContain('250.</span><div><p>Uncordon node <q>n50</q>.');
  });

  it('draw the workloads that dip, and only name the others', () => {
    const workloads = [workload(cart), workload('deployment/shop/flat', { lowestReady: 2 })];
    const [figure] = /<figure>.*?<\/figure>/s.exec(renderHtml(checkReport(subjectOf({ workloads }))));
    expect(figure.match(/class="pods"/g)).toHaveLength(1);
    expect(figure).toContain('1 workload keeps all its ready pods</summary><q>shop/flat</q>');
  });

  it('keep a dip of one step in the picture', () => {
    const timeline = [
      { step: 1234, ready: 0 },
      { step: 1235, ready: 2 },
    ];
    expect(readyByColumn(workload(cart, { timeline }), 2000).filter((ready) => ready === 0)).toHaveLength(1);
  });
});
