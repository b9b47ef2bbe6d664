// No pod preempts another. One that finds no node at once takes one from a lower priority: plugins/defaultpreemption.
import { at, sum } from '../collections.js';
import type { Conflict } from '../formats/snapshot.js';
import { findDoubt, refusalsOf } from '../scheduling/doubt.js';
import { spend } from '../state/effort.js';
import { podsIn, podsOn, podsWithMarks } from '../state/lookup.js';
import type { Cohort, Node, Pods, State } from '../state/state.js';
import { mayBeOn, shareDomain, timesFitting } from '../state/whereabouts.js';
import { isModelled } from '../steps/wait.js';
import { fail, type Rule } from './rule.js';

export const preemption: Rule = {
  *schedules(_, state, earlier) {
    if (!state.index.hasPreemptor) return;
    spend(state, state.loose.followed.size / 8);
    for (const subject of state.loose.followed) {
      if (!mayPreempt(subject)) continue;
      const { object } = subject.group.workload.facts;
      if (earlier.lacksNode(object)) continue;
      const doubt = findDoubt({ state, subject, moment: 'at once' });
      if (doubt?.attempt.open.some((node) => hasVictim(state, subject, node)))
        yield fail('preempts', object, { refusals: refusalsOf(doubt) });
    }
  },
};

function mayPreempt(cohort: Cohort): boolean {
  const { shape, until, count, state } = cohort;
  return shape.preempts && until === Infinity && count > 0 && (state === 'pending' || isModelled(cohort));
}

function hasVictim(state: State, { shape }: Cohort, node: Node): boolean {
  const isLower = (pods: Pods): boolean => pods.shape.priority < shape.priority;
  const lower = [...podsOn(state, node), ...podsIn(state, node.fixedPods)].filter((pod) => pod.pinned && isLower(pod));
  const room = node.free.map((free, resource) => free + sum(lower, (pod) => at(pod.shape.requests, resource)));
  const keepsItOut = ({ topology, marks }: Conflict): boolean =>
    podsWithMarks(state, marks).some(
      (other) => other.pinned && !lower.includes(other) && shareDomain(state, topology, other.node, node),
    );
  if (shape.conflicts.some(keepsItOut) || timesFitting(shape.requests, room) < 1) return false;

  // A pod that a scale-down has picked can still be running.
  const mayRun = (pods: Pods): boolean => pods.state !== 'terminating' || pods.group.workload.change === 'scale-down';
  const isLooseVictim = (pods: Pods): boolean => isLower(pods) && mayRun(pods) && mayBeOn(state, pods, node);
  return lower.length > 0 || [...state.loose.all].some(isLooseVictim);
}
