// What the sudden loss of some nodes takes down, and which of their pods are not proved to find another node.

import type { CheckInput, CheckOptions } from './check.js';
import { compareText } from './collections.js';
import { objectOf } from './formats/names.js';
import { createGivens, hasScale } from './state/givens.js';
import { nodeNamed, podsOn, workloadNamed } from './state/lookup.js';
import type { Node, State, Workload } from './state/state.js';
import { failNodes, replaceLostPods } from './steps/fail.js';
import { Simulation } from './verdict/simulation.js';

export interface LossInput extends Pick<CheckInput, 'snapshot' | 'policy'> {
  /** The names of the nodes that fail at once. */
  nodes: readonly string[];
}

/** Each entry is a workload, such as `deployment/shop/cart`. */
export interface Loss {
  /** The Deployments, StatefulSets and ReplicaSets that lose their last ready pod. */
  down: string[];
  /** Those of which a lost pod is not proved to run again on another node, or a Pending pod can preempt. */
  stranded: string[];
}

/** A large zone loses thousands of pods. To count them all for each is quadratic, and seldom proves more. */
const MOST_TO_COUNT = 1000;

export function checkLoss(input: LossInput, { index }: CheckOptions = {}): Loss {
  const simulation = new Simulation(createGivens(input, 'loss', new Set(), index), []);
  const { state, record } = simulation;
  const nodes = input.nodes.map((name) => nodeOrThrow(state, name));
  const lost = nodes.flatMap((node) => podsOn(state, node));
  const serving = new Set(lost.filter((pod) => pod.state === 'ready').map(({ group }) => group.workload));

  state.effort.mostToCount = MOST_TO_COUNT;
  simulation.tick();
  const { moving, held } = failNodes(state, nodes);
  const down = [...serving].filter(({ facts, pinnedReady }) => hasScale(facts) && pinnedReady === 0);
  simulation.run(replaceLostPods(state, moving));

  const { breaches, unknowns } = record.list();
  const doubted = new Set([...breaches, ...unknowns].map(({ object }) => object));
  // Past the work limit, nothing is proved.
  const isDoubted = (object: string): boolean => doubted.has(object) || doubted.has(state.planObject);
  const unplaced = [...held, ...moving.filter(({ group }) => isDoubted(group.workload.facts.object))];
  // The proof for a pod with affinity counts on the arrival of the others.
  const following = unplaced.length > 0 ? moving.filter(({ variant }) => variant.shape.affinity) : [];
  // The loss can also make a pod that was Pending preempt another.
  const preempting = breaches.flatMap(({ reason, object }) =>
    reason === 'preempts' ? (workloadNamed(state, object) ?? []) : [],
  );
  const stranded = [...[...unplaced, ...following].map(({ group }) => group.workload), ...preempting];
  return { down: objectsOf(down), stranded: objectsOf(stranded.filter(({ facts }) => hasScale(facts))) };
}

function nodeOrThrow(state: State, name: string): Node {
  const node = nodeNamed(state, objectOf({ node: name }));
  if (!node) throw new RangeError(`the snapshot has no node ${JSON.stringify(name)}`);
  return node;
}

const objectsOf = (workloads: readonly Workload[]): string[] =>
  [...new Set(workloads.map(({ facts }) => facts.object))].sort(compareText);
