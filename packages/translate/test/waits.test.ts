import { toSnapshot } from '@planproof/snapshot';
import {
  barePod,
  cluster,
  daemonSet,
  deployment,
  finished,
  job,
  node,
  nodes,
  sick,
  statefulSet,
} from '@planproof/testkit';
import { describe, expect, it } from 'vitest';
import { checkScript, kubercSchema } from '../src/index.js';

const cart = deployment('cart', { on: ['n1', 'n2'] });
const checked = (source, parts = [], more = {}) =>
  checkScript({ source: `set -e\n${source}`, snapshot: toSnapshot(cluster(nodes(4), cart, ...parts)), ...more });
const unknownOf = (...args) => checked(...args).script.unaccounted.map(({ trigger, name }) => `${trigger} ${name}`)[0];

describe('a wait for pods', () => {
  const WAIT = 'kubectl wait pod -n shop --for=condition=Ready';
  const DRAIN = 'kubectl drain n1 --ignore-daemonsets';

  it.each([
    ['has finished', job('other', { on: [finished('n3')] })],
    ['is of a Job, and can finish', job('other', { on: ['n3'] })],
    ['is of a StatefulSet, and not Ready', statefulSet('other', { on: [sick('n3')] })],
    ['is of a DaemonSet, and not Ready', daemonSet('other', { on: ['n1', 'n2', sick('n3'), 'n4'] })],
    ['is bare, and not Ready', barePod('other', { on: [sick('n3')] })],
  ])('can hang on one that %s, if it selects it', (_, other) => {
    expect(unknownOf(`${DRAIN}; ${WAIT} --all`, [other])).toMatch(/^script-never-ends pod\/shop\/other/);
    expect(unknownOf(`${DRAIN}; ${WAIT} -A -l app!=web`, [other])).toMatch(/^script-never-ends/);
    expect(checked(`${DRAIN}; ${WAIT} -l app=cart`, [other]).verdict.result).toBe('Proved');
  });

  it('does not hang on a finished pod that the drain deletes, or that is in another namespace', () => {
    const jobs = [job('here', { on: [finished('n1')] }), job('far/away', { on: [finished('n3')] })];
    expect(checked(`${DRAIN}; ${WAIT} --all`, jobs).verdict.result).toBe('Proved');
  });

  it('for their deletion settles a scale to zero', () => {
    const source = 'kubectl scale deploy/cart -n shop --replicas=0; kubectl wait pod -n shop -l app=cart --for=delete';
    expect(checked(source).plan.steps.at(-1)).toMatchObject({ op: 'wait', deployments: ['shop/cart'] });
  });
});

it.each([
  ['wait pod -l app=none --for=condition=Ready', [], 'script-no-match'],
  ['wait pod -l app=none --for=delete', [], undefined],
  ['wait pod -l app=cart --for=delete', [], 'script-never-ends'],
  ['wait pod -l app=cart --for=condition=Redy', [], 'script-argument'],
  ['wait pod/db-0 --for=condition=Ready', [statefulSet('db', { on: ['n3'] })], undefined],
  ['wait pod/db-0 --for=condition=Ready', [statefulSet('db', { on: [sick('n3')] })], 'script-never-ends'],
  ['wait pod/db-0 --for=delete', [statefulSet('db', { on: ['n3'] })], 'script-never-ends'],
  ['wait pod/db-0 --for=condition=Ready', [], 'script-never-ends'],
  ['wait node --all --for=condition=Ready', [], undefined],
  ['wait node --all --for=condition=Ready', [node('n5', { dead: true })], 'script-never-ends'],
  ['wait node/n1 --for=condition=Ready=false', [], 'script-argument'],
  ['wait sts/db --for=condition=Available', [statefulSet('db', { on: ['n3'] })], 'script-never-ends'],
  ['wait deploy/cart --for=condition=Available=false', [], 'script-argument'],
  ['wait deploy/cart --for=jsonpath={.status.readyReplicas}=3', [], 'script-never-ends'],
  ['rollout status ds/logs', [daemonSet('logs', { on: ['n1', 'n2', 'n3', 'n4'] })], undefined],
  ['rollout status ds/logs', [daemonSet('logs', { on: ['n1', 'n2', 'n3', sick('n4')] })], 'script-never-ends'],
])('kubectl %s (%#)', (line, parts, trigger) => {
  expect(unknownOf(`kubectl cordon n4; kubectl -n shop ${line}`, parts)?.split(' ')[0]).toBe(trigger);
});

describe('a kuberc', () => {
  const kuberc = (command, name, value) => ({
    kuberc: kubercSchema.parse({ defaults: [{ command, options: [{ name, default: value }] }] }),
  });

  it('changes the default of a flag, and the result says so', () => {
    const { plan, script } = checked('kubectl drain n1', [], kuberc('drain', 'disable-eviction', 'true'));
    expect(plan.steps[1].pace).toBe('none');
    expect(script.assumptions).toContainEqual({ code: 'kuberc', line: 2, subject: '--disable-eviction' });
  });

  it.each([
    ['a flag that the script gives', 'kubectl drain n1 --disable-eviction=false', 'drain'],
    ['another command', 'kubectl drain n1', 'cordon'],
  ])('does not change %s', (_, source, command) => {
    const { plan, script } = checked(source, [], kuberc(command, 'disable-eviction', 'true'));
    expect([plan.steps[1].pace, script.assumptions.length]).toEqual(['budgets', 1]);
  });

  it('can make a wait prove nothing, also in the older format', () => {
    const overrides = [{ command: 'rollout status', flags: [{ name: 'watch', default: 'false' }] }];
    const source = 'kubectl drain n1; kubectl rollout status deploy/cart -n shop';
    expect(checked(source).verdict.result).toBe('Proved');
    expect(checked(source, [], { kuberc: kubercSchema.parse({ overrides }) }).verdict.result).toBe('Refuted');
  });

  it('is named where its flag is not understood', () => {
    expect(unknownOf('kubectl drain n1', [], kuberc('drain', 'pod-selector', 'a=b'))).toBe(
      'script-argument --pod-selector (kuberc)',
    );
  });
});
