// The policy's `limits`. A rollback only puts back what was there, so of these only the wait's applies to it.
import { objectOf } from '../formats/names.js';
import { DEFAULT_WAIT_SECONDS, objectsOf } from '../formats/plan.js';
import type { NodeFacts } from '../formats/snapshot.js';
import type { Givens } from '../state/givens.js';
import { nodeFacts } from '../state/snapshot-index.js';
import { newImages } from './input.js';
import { type Findings, fail, type PlacedStep, type Rule } from './rule.js';

export const limits: Rule = {
  *steps(steps, givens) {
    const { maxWaitSeconds = Infinity, maxReplicas = Infinity, requireImageDigest } = givens.policy.limits;
    for (const { step, place } of steps) {
      const seconds = step.op === 'wait' ? (step.timeoutSeconds ?? DEFAULT_WAIT_SECONDS) : 0;
      if (seconds > maxWaitSeconds)
        yield fail('max-wait', givens.planObject, { needed: maxWaitSeconds, found: seconds }, place);
      if (place.inRollback) continue;
      if (step.op === 'scale' && step.replicas > maxReplicas)
        yield fail('max-replicas', objectOf(step), { needed: maxReplicas, found: step.replicas }, place);
      if (step.op === 'set-image' && requireImageDigest && !step.image.includes('@'))
        yield fail('digest-required', objectOf(step), { found: step.image }, place);
    }
    yield* checkCordons(steps, givens);
  },

  *revises({ workload, change: { to, setsCount } }, { policy }) {
    const { maxReplicas = Infinity, requireImageDigest } = policy.limits;
    if (setsCount && to.replicas > maxReplicas)
      yield fail('max-replicas', to.object, { needed: maxReplicas, found: to.replicas });
    const loose = newImages(workload, to).find((image) => !image.includes('@'));
    if (requireImageDigest && loose !== undefined) yield fail('digest-required', to.object, { found: loose });
  },

  *plan({ rollback }, { policy, planObject }) {
    if (policy.limits.requireRollback && !rollback) yield fail('rollback-required', planObject);
  },
};

const takesPods = ({ ready, tainted }: NodeFacts): boolean => ready && !tainted;

function* checkCordons(steps: readonly PlacedStep[], { snapshot, index, policy }: Givens): Findings {
  const { maxUnschedulableNodes: most = Infinity, minSchedulableNodes: least = 0 } = policy.limits;
  const cordoned = new Set(snapshot.nodes.filter((node) => node.unschedulable));
  const schedulable = new Set(snapshot.nodes.filter((node) => !node.unschedulable && takesPods(node)));
  for (const { step, place } of steps) {
    if (place.inRollback || (step.op !== 'cordon' && step.op !== 'uncordon')) continue;
    for (const object of objectsOf(step)) {
      const node = nodeFacts(index, object);
      if (node && step.op === 'uncordon') {
        cordoned.delete(node);
        if (takesPods(node)) schedulable.add(node);
      } else if (node && !cordoned.has(node)) {
        cordoned.add(node);
        if (cordoned.size > most)
          yield fail('max-unschedulable', object, { needed: most, found: cordoned.size }, place);
        if (schedulable.delete(node) && schedulable.size < least)
          yield fail('min-schedulable', object, { needed: least, found: schedulable.size }, place);
      }
    }
  }
}
