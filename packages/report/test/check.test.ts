import { ASSUMPTIONS, approvalReasons, HARMS, REFUSALS, RULE_OF, TRIGGERS } from '@planproof/kernel';
import { describe, expect, it } from 'vitest';
import { readyByColumn } from '../src/check/charts.js';
import { checkReport, lintReport, renderHtml, renderMarkdown, renderText } from '../src/index.js';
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
    const [head, caution] = render(checkReport(subjectOf({ harms }, { cluster }))).split(/CAUTION|GOAL/);
    expect(head).toMatch(named);
    expect(caution).toMatch(/shop\/db.* can have no ready pod for a time. The policy allows this./);
  });
});

describe('CAUTION', () => {
  it('names each workload that is harmed, however many there are, and tells no harm twice', () => {
    const objects = Array.from({ length: 40 }, (_, n) => `shop/app-${n}`);
    const harms = objects.map((name) => ({ kind: 'downtime', object: `deployment/${name}`, acceptedBy: 'goal' }));
    const plan = planOf({ goal: objects.map((deployment) => ({ deployment, field: 'downtime', to: true })) });
    const caution = section(subjectOf({ harms }, { plan }), 'CAUTION');
    for (const name of objects) expect(caution.split(`"${name}"`)).toHaveLength(2);
    expect(caution.split('\n')).toHaveLength(10);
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
  - The goal accepts a time with no ready pod for "shop/cart".
  - The goal accepts the loss of pod "shop/debug". Nothing replaces it.`);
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
  - During step 2, no "shop/cart" pod is ready, and its budget needs 1.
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
    expect(section(subjectOf({ failures }), 'CAUTION')).toContain(`quota "shop/team" permits ${shown}.`);
  });

  it('folds like failures, but names each workload that goes down', () => {
    const objects = Array.from({ length: 40 }, (_, n) => `deployment/shop/app-${n}`);
    const failures = objects.flatMap((object, n) => [
      failure('below-minimum', `budget/shop/pdb-${n}`, { needed: 1, found: 0, related: [object] }),
      failure('no-ready-pod', object),
      failure('no-room', object),
    ]);
    const caution = section(subjectOf({ failures }), 'CAUTION');
    expect(caution.split('\n').length).toBeLessThan(15);
    for (const object of objects) expect(caution).toContain(`"${object.slice('deployment/'.length)}"`);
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
    const resultOf = (verdict) => checkReport(subjectOf(verdict)).sections.at(-5).blocks[0].tone;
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

  it('fold repeated rounds', () => {
    const lines = procedure(upgradeSteps(4000));
    expect(lines).toHaveLength(6);
    expect(lines[5]).toBe(
      '  6-20000. Do steps 1 to 5 again 3999 times, for "n2", "n3", "n4", "n5", "n6", "n7" and 3993 more.',
    );
  });

  it('show a step that differs from its round', () => {
    const steps = upgradeSteps(20);
    steps[51].deleteEmptyDirData = true;
    expect(procedure(steps).find((line) => line.includes('emptyDir'))).toContain('52. Drain node "n11".');
  });

  it('count the steps that do not fit', () => {
    const steps = Array.from({ length: 100 }, (_, replicas) => ({ op: 'scale', deployment: 'shop/cart', replicas }));
    expect(procedure(steps).at(-1)).toBe('  61-100. Do 40 more steps, which the plan file lists: 40 `scale`.');
  });

  it('keep a dip of one step in the picture', () => {
    const timeline = [
      { step: 1234, ready: 0 },
      { step: 1235, ready: 2 },
    ];
    expect(readyByColumn(workload(cart, { timeline }), 2000).filter((ready) => ready === 0)).toHaveLength(1);
  });
});
