// A workload that has a ready pod always keeps one, unless the goal or the policy excuses it.
import { downtimeAcceptedBy, mustStayUp } from '../state/givens.js';
import type { ReadyBound } from '../state/state.js';
import { whyFewer } from './caused-by.js';
import { fail, harm, type Rule } from './rule.js';

export const neverZero: Rule = {
  *scales({ workload, to }, state) {
    if (to > 0 || workload.replicas === 0) return;
    const { object } = workload.facts;
    const acceptedBy = downtimeAcceptedBy(state, object, 'allowScaleToZero');
    yield acceptedBy ? harm('scaled-to-zero', object, { acceptedBy }) : fail('scale-to-zero', object);
  },

  *losesReady({ workload, left }, state) {
    if (!left.some(isDown)) return;
    const { facts, groups } = workload;
    // A Job, a bare pod and a pod that serves one node are meant to stop with a drain.
    const isService = facts.kind !== 'job' && facts.kind !== 'bare' && !groups.every(({ tiedToNode }) => tiedToNode);
    if (mustStayUp(state, facts)) yield fail('no-ready-pod', facts.object, whyFewer(state, [workload]));
    else if (isService) yield harm('downtime', facts.object, { acceptedBy: downtimeAcceptedBy(state, facts.object) });
  },
};

export const isDown = ({ replicas, ready }: ReadyBound): boolean => replicas > 0 && ready <= 0;
