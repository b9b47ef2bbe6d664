import type { GoalEntry, Rule, Step } from '@planproof/kernel';
import {
  barePod,
  budget,
  cordon,
  deleted,
  deployment,
  drain,
  node,
  nodes,
  quota,
  restart,
  scale,
  setImage,
  uncordon,
  wait,
} from '@planproof/testkit';
import type { Example, Parts } from './example.js';

interface RuleExample {
  /** How the cluster differs from the one that the page describes. */
  given: string;
  parts: Parts;
  refused: Example;
  proved: Example;
}

const web = (options = {}): Parts[number] => deployment('web', { on: ['n1', 'n2'], ...options });
const usual = { given: '', parts: [nodes(3), web()] };
const empty = (name: string, keys = {}): Step[] => [cordon(name), { ...drain(name), ...keys }, wait()];
const resize = (replicas: number): Step[] => [scale('web', replicas), wait()];
const replicas = (to: number): GoalEntry => ({ deployment: 'shop/web', field: 'replicas', to });
const expecting = (equals: number): Step[] => [{ ...cordon('n1'), pre: [{ node: 'n1', field: 'podsOnNode', equals }] }];
const bothAtOnce = (pace?: 'floors'): Step[] => [
  cordon('n1'),
  cordon('n2'),
  drain('n1', pace),
  drain('n2', pace),
  wait(),
];

/** The rules of a sync have their examples in docs/manifests.md. */
export const RULE_EXAMPLES: Record<Exclude<Rule, 'accepted' | 'references' | 'endpoints'>, RuleExample> = {
  input: {
    ...usual,
    refused: { steps: [setImage('web', 'web@sha256:abc'), wait()] },
    proved: { steps: [setImage('web', 'web:2'), wait()] },
  },
  scope: {
    ...usual,
    refused: { steps: [cordon('n2')], policy: { managedNodes: ['n1'] } },
    proved: { steps: [cordon('n1')], policy: { managedNodes: ['n1'] } },
  },
  protected: {
    ...usual,
    refused: { steps: resize(3), policy: { protectedWorkloads: ['shop/web'] } },
    proved: { steps: empty('n1'), policy: { protectedWorkloads: ['shop/web'] } },
  },
  limits: {
    ...usual,
    refused: { steps: resize(5), policy: { limits: { maxReplicas: 4 } } },
    proved: { steps: resize(4), policy: { limits: { maxReplicas: 4 } } },
  },
  assertions: { ...usual, refused: { steps: expecting(0) }, proved: { steps: expecting(1) } },
  'cordon-first': { ...usual, refused: { steps: [drain('n1'), wait(), cordon('n1')] }, proved: { steps: empty('n1') } },
  'no-orphans': {
    given: 'A pod `debug` with no controller is on n1',
    parts: [...usual.parts, barePod('debug', { on: ['n1'] })],
    refused: { steps: empty('n1') },
    proved: { steps: empty('n1'), accept: [deleted('debug')] },
  },
  'local-data': {
    given: '`web` has an emptyDir',
    parts: [nodes(3), web({ emptyDir: 'cache' })],
    refused: { steps: empty('n1') },
    proved: { steps: empty('n1', { deleteEmptyDirData: true }) },
  },
  budget: {
    given: '`web` has a second pod on n1, and `minAvailable: 2`',
    parts: [nodes(3), web({ on: ['n1', 'n1', 'n2'] }), budget('web', { minAvailable: 2 })],
    refused: { steps: empty('n1') },
    proved: { steps: empty('n1', { pace: 'budgets' }) },
  },
  'never-zero': { ...usual, refused: { steps: bothAtOnce() }, proved: { steps: bothAtOnce('floors') } },
  placement: {
    given: 'n3 is cordoned, and `web` allows one pod to a node',
    parts: [nodes(2), node('n3', { cordoned: true }), web({ apart: [{ by: 'node' }] })],
    refused: { steps: empty('n1') },
    proved: { steps: [uncordon('n3'), ...empty('n1')] },
  },
  capacity: {
    given: 'Each pod of `web` asks for 2 CPUs',
    parts: [nodes(3), web({ cpu: 2000 })],
    refused: { steps: resize(7) },
    proved: { steps: resize(6) },
  },
  quota: {
    given: 'A quota allows 3 pods',
    parts: [...usual.parts, quota('pods', { pods: 3 })],
    refused: { steps: [...resize(3), restart('web'), wait()] },
    proved: { steps: [restart('web'), wait(), ...resize(3)] },
  },
  progress: {
    given: '`web` has `minAvailable: 2`',
    parts: [...usual.parts, budget('web', { minAvailable: 2 })],
    refused: { steps: empty('n1', { pace: 'budgets' }) },
    proved: { steps: [...resize(3), ...empty('n1', { pace: 'budgets' }), scale('web', 2)] },
  },
  settled: { ...usual, refused: { steps: [restart('web')] }, proved: { steps: [restart('web'), wait()] } },
  frame: {
    ...usual,
    refused: { steps: [cordon('n1'), ...resize(3)], goal: [replicas(3)] },
    proved: { steps: [cordon('n1'), ...resize(3), uncordon('n1')], goal: [replicas(3)] },
  },
  rollback: {
    ...usual,
    refused: { steps: [cordon('n1'), ...resize(3)], rollback: [scale('web', 2)] },
    proved: { steps: [cordon('n1'), ...resize(3)], rollback: [scale('web', 2), uncordon('n1')] },
  },
  request: {
    ...usual,
    refused: { steps: resize(3), request: { goal: [replicas(4)] } },
    proved: { steps: resize(4), request: { goal: [replicas(4)] } },
  },
};
