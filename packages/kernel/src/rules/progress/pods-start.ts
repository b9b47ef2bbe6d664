// No wait needs a pod that is like one in a crash loop, or is shorter than its pods take at the least.
import { DEFAULT_WAIT_SECONDS } from '../../formats/plan.js';
import { leastSeconds, movingCohorts } from '../../state/motion.js';
import type { Workload } from '../../state/state.js';
import { awaitedBy } from '../../steps/wait.js';
import { fail, harm, type Rule } from '../rule.js';

export const podsStart: Rule = {
  // A new image is taken to be the cure. A restart keeps the old one, and a rollback puts it back.
  *rolls({ workload, cause, start }) {
    if (cause !== 'template' && start === 'begins' && hasCrashingPod(workload))
      yield fail('crash-loop', workload.facts.object);
  },

  *grew({ workload }) {
    const hasNoSoundPod = workload.facts.groups.every(({ pods }) => pods.every(({ state }) => state !== 'ready'));
    if (hasNoSoundPod && hasCrashingPod(workload)) yield fail('crash-loop', workload.facts.object);
  },

  // An ordinal that a scale-down removed comes back as it was.
  *scales({ workload, to }) {
    const returning = workload.facts.kind === 'statefulset' ? workload.facts.groups.slice(workload.replicas, to) : [];
    if (hasCrashingPod(workload) && returning.some(({ pods }) => pods.some(({ crashing }) => crashing)))
      yield fail('crash-loop', workload.facts.object);
  },

  *begins({ step, workloads }, state) {
    if (step.op !== 'wait') return;
    const found = step.timeoutSeconds ?? DEFAULT_WAIT_SECONDS;
    for (const workload of awaitedBy(state, step, workloads)) {
      const { facts, change, replicas } = workload;
      const started = movingCohorts(workload).filter(({ group }) => !group.isExtra).length;
      const needed = leastSeconds(facts, change === 'rollout' ? { rolled: replicas } : { started });
      if (needed >= found) yield fail('wait-too-short', facts.object, { needed, found });
      // Most pods stop long before their grace period ends.
      if (change !== 'scale-up' && (facts.graceSeconds ?? 0) > found)
        yield harm('slow-stop', facts.object, { count: facts.graceSeconds });
    }
  },
};

/** In the snapshot, and with the images that it has now. */
const hasCrashingPod = ({ facts, images }: Workload): boolean =>
  facts.groups.some(({ pods }) => pods.some(({ crashing }) => crashing)) &&
  Object.keys(images).every((container) => images[container] === facts.images[container]);
