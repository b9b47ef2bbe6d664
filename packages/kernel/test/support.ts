import { toSnapshot } from '@planproof/snapshot';
import {
  cluster,
  cordon,
  deployment,
  drain,
  node,
  plan,
  restart,
  scale,
  statefulSet,
  uncordon,
  wait,
} from '@planproof/testkit';
import { expect, it } from 'vitest';
import { check } from '../src/index.js';

export * from '@planproof/testkit';

export const WEB = 'deployment/shop/web';
export const API = 'deployment/shop/api';
export const DB = 'statefulset/shop/db';
export const WEB_BUDGET = 'budget/shop/web';
export const DB_BUDGET = 'budget/shop/db';
export const PLAN = 'plan/change';
/** The image that `web` runs. */
export const FIRST = 'registry.example/web:1';
export const OPERATOR = { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster' };

export const ZERO = 'never-zero: no-ready-pod';
export const BELOW = 'budget: below-minimum';
export const NO_NODE = 'placement: no-node';
export const NO_ROOM = 'capacity: no-room';

/** For rows that are not about availability. */
export const ANY_DOWNTIME = { policy: { allowDowntime: ['*'] } };

export const web = (on, options = {}) => deployment('web', { on, ...options });
export const api = (on, options = {}) => deployment('api', { on, ...options });
export const db = (on, options = {}) => statefulSet('db', { on, ...options });
export const zones = (...names) => names.map((zone, index) => node(`n${index + 1}`, { zone }));
export const zoned = (zone, name, options = {}) => node(name, { zone, ...options });
export const apart = { apart: [{ by: 'node' }] };
export const only = (name) => ({ nodeSelector: { 'kubernetes.io/hostname': name } });
export const times = (count, item) => Array.from({ length: count }, () => item);

/** The drain is the second step, and the wait the third. */
export const empty = (node, pace = undefined) => [cordon(node), drain(node, pace), wait()];
/** Four steps for each node. */
export const upgrade = (names, pace = undefined) => names.flatMap((node) => [...empty(node, pace), uncordon(node)]);
export const roll = [restart('web'), wait()];
export const resize = (replicas, name = 'web') => [scale(name, replicas), wait()];
export const grow = (name, replicas = 1) => [scale(name, replicas), wait()];
export const settle = (...steps) => steps.flatMap((step) => [step, wait()]);

const clusters = new Map();

/** The kernel must never write to a snapshot. */
function frozen(value) {
  if (typeof value === 'object') for (const inner of Object.values(Object.freeze(value))) frozen(inner);
  return value;
}

/** Each cluster is read once, because a mutation run repeats each test thousands of times. */
export function read(parts) {
  const key = JSON.stringify(parts);
  if (!clusters.has(key)) {
    const objects = cluster(...parts);
    clusters.set(key, { objects, snapshot: frozen(toSnapshot(objects)) });
  }
  return clusters.get(key);
}

/** The options are `policy`, `request`, `summariseAbove`, `accept` and the plan's own fields. */
export function verdictOf(parts, steps, { policy, request, summariseAbove, ...fields } = {}) {
  const { objects, snapshot } = read(parts);
  return check({ snapshot, plan: plan(objects, steps, fields), policy, request }, { summariseAbove });
}

const failure =
  (certain) =>
  (step, ruleAndReason, object, facts = {}) => {
    const [rule, reason] = ruleAndReason.split(': ');
    return { rule, reason, step, ...(rule === 'rollback' && { inRollback: true }), object, certain, ...facts };
  };

/** A failure of every run, such as `does(2, 'budget: below-minimum', WEB_BUDGET)`. */
export const does = failure(true);
/** A failure that the kernel cannot rule out. */
export const can = failure(false);
export const unknown = (step, trigger, object, name = undefined) => ({ trigger, step, object, name });
export const NO_STEP = undefined;

/** Each row runs again in the mode for large plans, which must reach the same result. */
function row(name, parts, steps, options, expected) {
  it(name, () => {
    const { result, failures, unknowns } = verdictOf(parts, steps, options);
    expect({ result, failures, unknowns }).toEqual(expected);
    expect(verdictOf(parts, steps, { ...options, summariseAbove: 0 }).result).toBe(expected.result);
  });
}

export const proves = (name, parts, steps, options = {}) =>
  row(`proves ${name}`, parts, steps, options, { result: 'Proved', failures: [], unknowns: [] });

export const refutes = (name, parts, steps, findings, options = {}) =>
  row(`refutes ${name}`, parts, steps, options, {
    result: 'Refuted',
    failures: findings.filter((finding) => finding.rule),
    unknowns: findings.filter((finding) => finding.trigger),
  });

export const leavesOpen = (name, parts, steps, unknowns, options = {}) =>
  row(`leaves open ${name}`, parts, steps, options, { result: 'Unknown', failures: [], unknowns });

/** For a row that is about one reason or trigger, whatever else the verdict holds. */
export const refuses = (name, parts, steps, cause, options = {}) =>
  it(`refuses ${name}`, () => {
    for (const summariseAbove of [undefined, 0]) {
      const { failures, unknowns } = verdictOf(parts, steps, { ...options, summariseAbove });
      expect([...failures.map(({ reason }) => reason), ...unknowns.map(({ trigger }) => trigger)]).toContain(cause);
    }
  });

/** `{cordoned: 1, cpu: 2}`: one node is cordoned, and two lack CPU. */
export const refusedBy = (counts) => ({
  refusals: Object.entries(counts).map(([cause, nodes]) =>
    /^(cpu|memory|pods|.*[./].*)$/.test(cause) ? { cause: 'resource', name: cause, nodes } : { cause, nodes },
  ),
});

export const stuck = (counts, step = 3, finding = does) => [finding(step, NO_NODE, WEB, refusedBy(counts))];
export const full = (counts, step = 3, finding = does) => [finding(step, NO_ROOM, WEB, refusedBy(counts))];
export const short = (needed, found, facts = {}) => ({ needed, found, related: [WEB], ...facts });

/** Each workload's lower bound, as `{[object]: {[step]: ready}}`. */
export const timelinesOf = ({ workloads }) =>
  Object.fromEntries(
    workloads.map(({ object, timeline }) => [
      object,
      Object.fromEntries(timeline.map(({ step, ready }) => [step, ready])),
    ]),
  );

export const limitRange = (limits, name = 'limits') => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata: { name, namespace: 'shop' },
  spec: { limits },
});
