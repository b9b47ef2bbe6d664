// Unknown: an admission webhook decides what becomes of the plan.
import { hasScale, mustStayUp } from '../state/givens.js';
import type { Workload } from '../state/state.js';
import { isDown } from './never-zero.js';
import { type Rule, unknown } from './rule.js';

export const webhooks: Rule = {
  *evicts({ evictions }) {
    for (const { workload } of evictions) {
      const { object, evictionWebhook } = workload.facts;
      if (evictionWebhook) yield unknown(object, { trigger: 'eviction-webhook', name: evictionWebhook });
    }
  },

  *scales({ workload, to }, state) {
    const { object, webhook } = workload.facts;
    if (!webhook || to > 0 || workload.replicas === 0 || mustStayUp(state, workload.facts, 'allowScaleToZero')) return;
    yield unknown(object, { trigger: 'admission-webhook', name: webhook.name });
  },

  // A backend that may go down must be able to come back with no webhook's help.
  *losesReady({ workload, left }, state) {
    const { object, webhook } = workload.facts;
    if (!webhook || !left.some(isDown) || mustStayUp(state, workload.facts)) return;
    const servesAnother = (other: Workload): boolean => other !== workload && other.facts.webhook !== undefined;
    if (webhook.admitsItself || !hasScale(workload.facts) || [...state.motion.workloads].some(servesAnother))
      yield unknown(object, { trigger: 'admission-webhook', name: webhook.name });
  },
};
