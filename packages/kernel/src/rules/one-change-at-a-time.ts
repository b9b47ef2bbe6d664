// Unknown: the model follows one rollout or scale-down of a workload at a time, and only one that the plan began.
import { objectOf } from '../formats/names.js';
import { workloadNamed } from '../state/lookup.js';
import { movingCohorts } from '../state/motion.js';
import { podsOf } from '../state/pods.js';
import type { Group, Workload } from '../state/state.js';
import { type Finding, type Place, type Rule, unknown } from './rule.js';

export const oneChangeAtATime: Rule = {
  *rolls({ workload, start }) {
    if (start === 'overlaps') yield overlap(workload);
  },

  // The controller would split the change between its ReplicaSets, ready or not: deployment/sync.go.
  *scales({ workload, to }) {
    if (workload.change === 'rollout' && to !== workload.replicas) yield overlap(workload);
    // A scale-up can overtake the scale-down that was to delete a pod which is not Ready.
    const overtakes = workload.change === 'scale-down' && to > workload.replicas;
    if (
      overtakes &&
      workload.facts.groups.some(({ pods, pending }) => pending > 0 || pods.some(({ state }) => state !== 'ready'))
    )
      yield overlap(workload);
  },

  // A scale-down picks pods by ordinal or by health. If a drain evicts one first, others can go in their place.
  *drains({ pods }) {
    for (const { group } of pods) {
      if (group.workload.change !== 'scale-down') continue;
      if (hasUnreadyPod(group)) yield overlap(group.workload);
    }
  },

  // A StatefulSet can hold its deletions back for new pods that wait for their room: stateful_set_control.go.
  *awaits({ workloads }) {
    for (const workload of workloads) {
      const isShrinking = workload.facts.kind === 'statefulset' && workload.change === 'scale-down';
      if (isShrinking && movingCohorts(workload).length > 0) yield overlap(workload);
    }
  },

  *begins({ step, workloads }) {
    if (step.op === 'wait') yield* workloads.filter(isOutdated).map((workload) => overlap(workload));
  },

  *completes({ plan }, state) {
    for (const entry of plan.goal) {
      const workload = entry.field === 'image' ? workloadNamed(state, objectOf(entry)) : undefined;
      if (workload && isOutdated(workload)) yield overlap(workload, {});
    }
  },
};

const hasUnreadyPod = (group: Group): boolean =>
  podsOf(group).some(({ state }) => state !== 'ready' && state !== 'new');

const overlap = ({ facts }: Workload, place?: Place): Finding =>
  unknown(facts.object, { trigger: 'overlapping-rollouts' }, place);

/** Pods that lag behind their template since before the plan may never follow it. */
const isOutdated = ({ facts, lastRollout }: Workload): boolean => facts.outdated === true && !lastRollout;
