// A sync deletes nothing that serves or holds data, unless a person has accepted that by name.
import { downtimeAcceptedBy, isGuarded } from '../state/givens.js';
import { podsOf } from '../state/pods.js';
import { fail, harm, type Rule, unknown } from './rule.js';

export const deletions: Rule = {
  *writes({ facts }, { accepted }) {
    const destroyed = new Set(facts.writes.filter(({ destroys }) => destroys).map(({ object }) => object));
    const isAccepted = (object: string): boolean => destroyed.has(object) && accepted.has(`deleted ${object}`);
    for (const { object, destroys, namespace } of facts.writes) {
      if (!destroys) continue;
      const mayGo = isAccepted(object) || isAccepted(`namespace/${namespace}`);
      yield mayGo ? harm('deleted', object, { acceptedBy: 'goal' }) : fail('object-deleted', object);
    }
  },

  *removes({ workload: { facts, groups }, deletedWith }, state) {
    const { object, kind, webhook } = facts;
    const hasReadyPod = groups.flatMap(podsOf).some((pods) => pods.state === 'ready' || pods.state === 'new');
    if (!hasReadyPod) return;
    if (kind === 'job') return yield harm('job-interrupted', object);
    const isNamed = deletedWith.some((one) => state.accepted.has(`deleted ${one}`)) && !isGuarded(state.policy, object);
    const acceptedBy = isNamed ? 'goal' : downtimeAcceptedBy(state, object, 'allowScaleToZero');
    yield acceptedBy ? harm('deleted', object, { acceptedBy }) : fail('workload-deleted', object);
    if (acceptedBy && webhook) yield unknown(object, { trigger: 'admission-webhook', name: webhook.name });
  },
};
