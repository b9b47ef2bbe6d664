// Each step acts only on what the policy manages, and on no workload that it protects.
import { nameOf } from '../formats/names.js';
import { objectsOf } from '../formats/plan.js';
import { matchesAny, matchesNode } from '../globs.js';
import { nodeFacts } from '../state/snapshot-index.js';
import { fail, type Rule } from './rule.js';

export const scope: Rule = {
  *steps(steps, { index, policy }) {
    for (const { step, place } of steps) {
      if (step.op === 'wait') continue;
      for (const object of objectsOf(step)) {
        const node = nodeFacts(index, object);
        if (node && !matchesNode(policy.managedNodes, node)) yield fail('node-not-managed', object, {}, place);
        if (!index.workloads.has(object)) continue;
        const [, namespace = ''] = object.split('/');
        if (!matchesAny(policy.managedNamespaces, namespace)) yield fail('namespace-not-managed', object, {}, place);
        if (matchesAny(policy.protectedWorkloads, nameOf(object))) yield fail('workload-protected', object, {}, place);
      }
    }
  },

  *writes({ facts }, { policy }) {
    for (const { object, namespace } of facts.writes)
      if (namespace && !matchesAny(policy.managedNamespaces, namespace)) yield fail('namespace-not-managed', object);
    for (const { to, isWritten, deletedWith } of facts.workloads) {
      if ((isWritten || deletedWith) && matchesAny(policy.protectedWorkloads, nameOf(to.object)))
        yield fail('workload-protected', to.object);
    }
  },
};
