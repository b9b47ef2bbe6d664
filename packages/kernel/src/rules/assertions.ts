// Each `pre` and `post` is true in every run.
import { at, sum } from '../collections.js';
import { objectOf } from '../formats/names.js';
import type { Assertion } from '../formats/plan.js';
import { nodeNamed, podsOn, workloadNamed } from '../state/lookup.js';
import type { Node, State } from '../state/state.js';
import { classesOn, cohortsOn, isCordoned } from '../state/whereabouts.js';
import { type Findings, fail, type Rule } from './rule.js';
import type { Value } from './settings.js';

export const assertions: Rule = {
  begins: ({ step }, state) => check(state, step.pre ?? [], 'pre-fails'),
  ends: ({ step }, state) => check(state, step.post ?? [], 'post-fails'),
};

function* check(state: State, list: readonly Assertion[], reason: 'pre-fails' | 'post-fails'): Findings {
  for (const assertion of list) {
    const { field, equals: needed } = assertion;
    const found = extremesOf(state, assertion).find((value) => value !== needed);
    if (found !== undefined) yield fail(reason, objectOf(assertion), { field, needed, found });
  }
}

/** The value, or the least and the most that it can be. Nothing for a name that the snapshot lacks. */
function extremesOf(state: State, assertion: Assertion): Value[] {
  if ('node' in assertion) {
    const node = nodeNamed(state, objectOf(assertion));
    if (!node) return [];
    return assertion.field === 'unschedulable' ? [isCordoned(node)] : podsOnNode(state, node);
  }
  const workload = workloadNamed(state, objectOf(assertion));
  if (!workload) return [];
  const { images, bounds } = workload;
  if (assertion.field === 'replicas') return [at(bounds, 0).replicas, at(bounds, bounds.length - 1).replicas];
  return Object.hasOwn(images, assertion.container) ? [images[assertion.container] ?? ''] : [];
}

function podsOnNode(state: State, node: Node): number[] {
  const named = podsOn(state, node);
  const summarised = classesOn(state, node).flatMap(({ members }) => [...members]);
  const most =
    named.length + sum(cohortsOn(state, node), ({ count }) => count) + sum(summarised, (one) => one.replicas);
  return [named.filter((pod) => pod.pinned).length, most];
}
