// What the simulation takes for granted. A verdict lists those that it used.
import type { Workload } from '../state/state.js';
import { isCordoned } from '../state/whereabouts.js';
import { assume, type Findings, type Rule } from './rule.js';

export const assumptions: Rule = {
  steps: () => [assume('no-node-fails'), assume('no-other-change')],

  *begins({ step, nodes }) {
    if (step.op !== 'uncordon' && !nodes.every(isCordoned)) yield assume('cordon-is-seen');
    if (step.op === 'maintain' && nodes.length > 0) yield assume('node-comes-back');
  },

  *evicts({ evictions, handedOver }) {
    for (const { workload } of evictions) yield* ofAutoscaler(workload);
    for (const { facts } of handedOver.keys()) yield assume('handover', facts.object);
  },

  *rolls({ workload, start }) {
    if (start === 'begins') yield* ofAutoscaler(workload);
  },

  creates: () => [assume('pods-become-ready')],
};

function* ofAutoscaler({ facts }: Workload): Findings {
  if (facts.autoscaler) yield assume('autoscaler-holds', facts.object);
}
