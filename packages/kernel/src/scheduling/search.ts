// Where counting proves nothing and few pods are loose, each placement of them is tried.
import { at } from '../collections.js';
import type { Conflict } from '../formats/snapshot.js';
import { spend } from '../state/effort.js';
import { podsOf } from '../state/pods.js';
import type { Group, Node, Pods } from '../state/state.js';
import { hasMark, mayBeOn, shareDomain, timesFitting } from '../state/whereabouts.js';
import { type Attempt, countOf, fewestOf, mostOf } from './attempt.js';
import { type Binding, filtersFor, roomLeft } from './filters.js';

/** Judged before the search starts, so that the answer does not depend on names or their order. */
const MOST_PLACEMENTS = 50_000;
const MOST_CHOICES = Math.log2(MOST_PLACEMENTS);
/** Each pod is a level of recursion. */
const MOST_PODS = 200;

/** Up to `count` of these pods are on these nodes. */
interface Choice {
  readonly pods: Pods;
  readonly count: number;
  readonly nodes: readonly Node[];
}

/** A placement of the other loose pods in which none of `nodes` takes the subject. */
export function findBlockingPlacement(
  attempt: Attempt,
  nodes: readonly Node[],
  contenders: readonly Pods[],
): readonly Binding[] | 'none' | 'too many' {
  const { state, conflicts, spreads, affinities } = attempt;
  const selected = new Set([...conflicts, ...spreads, ...affinities].flatMap((term) => term.loose));
  const relevant = [...new Set([...selected, ...contenders])];
  if (relevant.length > MOST_CHOICES) return 'too many';
  const namedFirst = [...relevant.filter(({ node }) => node), ...relevant.filter(({ node }) => !node)];
  const choices = namedFirst.map((pods) => ({
    pods,
    count: Math.min(countOf(attempt, pods), mostOf(attempt, pods.group)),
    nodes: (selected.has(pods) ? state.nodes : nodes).filter((node) => mayBeOn(state, pods, node)),
  }));
  const placements = choices.reduce((product, choice) => product * waysOf(choice), 1);
  if (placements > MOST_PLACEMENTS) return 'too many';
  spend(state, 20 * placements);

  // Pods that must be somewhere can be insisted on only where all of their nodes are among the choices.
  const isWhollySelected = (group: Group): boolean =>
    podsOf(group).every((pods) => pods.pinned || selected.has(pods) || countOf(attempt, pods) === 0);
  const insisted = [...new Set(relevant.map(({ group }) => group))].filter(isWhollySelected);
  const isWhole = (bindings: readonly Binding[], group: Group): boolean =>
    boundOf(bindings, group) >= Math.min(fewestOf(attempt, group), mostOf(attempt, group));

  let found: readonly Binding[] | 'none' = 'none';
  forEachPlacement(attempt, choices, (bindings) => {
    const objection = filtersFor(attempt, bindings);
    if (!insisted.every((group) => isWhole(bindings, group)) || !nodes.every(objection)) return 'go on';
    // Lack of room is looked for to the end, so that the rule which is named does not depend on the order of the search.
    const lacksRoom = attempt.open.some((node) => objection(node)?.cause === 'resource');
    if (lacksRoom || found === 'none') found = [...bindings];
    return lacksRoom ? 'stop' : 'go on';
  });
  return found;
}

type Next = 'go on' | 'stop';

/** The fullest placements come first, since they are the likeliest to block. */
function forEachPlacement(attempt: Attempt, choices: Choice[], visit: (bindings: readonly Binding[]) => Next): void {
  const bindings: Binding[] = [];
  const extend = (index: number, bound: number, firstNode: number): Next => {
    const choice = choices[index];
    if (!choice) return visit(bindings);
    const { pods, count, nodes } = choice;
    const hasMore = bound < count && boundOf(bindings, pods.group) < mostOf(attempt, pods.group);
    for (let position = firstNode; hasMore && position < nodes.length; position++) {
      const next = { pods, node: at(nodes, position) };
      if (!isPossible(attempt, bindings, next)) continue;
      bindings.push(next);
      if (extend(index, bound + 1, position) === 'stop') return 'stop';
      bindings.pop();
    }
    return extend(index + 1, 0, 0);
  };
  extend(0, 0, 0);
}

const boundOf = (bindings: readonly Binding[], group: Group): number =>
  bindings.filter(({ pods }) => pods.group === group).length;

/** The ways to put up to `count` like pods on the nodes: (count + nodes) choose nodes. */
function waysOf({ count, nodes }: Choice): number {
  if (nodes.length > 0 && count > MOST_PODS) return Infinity;
  return Math.round(nodes.reduce((product, _, index) => (product * (count + index + 1)) / (index + 1), 1));
}

/** Whether the scheduler can have made this binding after the others. The snapshot's own pods were there already. */
function isPossible({ state }: Attempt, bindings: readonly Binding[], { pods, node }: Binding): boolean {
  if (pods.node) return true;
  const isBroken = ({ topology, marks }: Conflict): boolean =>
    bindings.some((other) => hasMark(other.pods, marks) && shareDomain(state, topology, other.node, node));
  const fits = timesFitting(pods.shape.leastRequests, roomLeft(node, bindings, 'leastRequests')) > 0;
  return fits && !pods.shape.conflicts.some(isBroken);
}
