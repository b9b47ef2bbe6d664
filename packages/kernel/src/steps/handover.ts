// The operator of a primary lifts its budget once the node is cordoned and a ready peer on an open node has taken over,
// as CloudNativePG's switchover does. A cordon alone can set that off, so any of the peers may be the primary.
import { at, sum } from '../collections.js';
import { hasScale, isHandedOver, isRecreated } from '../state/givens.js';
import { workloadAt } from '../state/lookup.js';
import { atRest } from '../state/motion.js';
import { podsOf } from '../state/pods.js';
import type { Budget, Node, Pods, State, Workload } from '../state/state.js';
import { isCordoned, mostTakenBy, wasOpenTo } from '../state/whereabouts.js';
import type { DrainOptions, Effects, Eviction } from './effects.js';
import { mayBeReady, mayRunUnready, takesReadyPod } from './evict.js';

const peersOf = ({ index }: State, { facts }: Workload): readonly number[] =>
  index.peers.get(facts.peerGroup ?? '') ?? [];

const mayHoldRole = (eviction: Eviction): boolean =>
  takesReadyPod(eviction) || eviction.pods.some((pods) => mayRunUnready(pods) && pods.shape.budgets.length > 0);

/** Call it before the evictions. Returns the workloads whose new pods an operator may have to wait for. */
export function* handOver(
  state: State,
  drained: readonly Node[],
  evictions: readonly Eviction[],
  { pace = 'none' }: DrainOptions,
): Effects<Workload[]> {
  const awaited: Workload[] = [];
  for (const { workload } of state.policy.assume.handover.length > 0 ? evictions.filter(mayHoldRole) : []) {
    const budget = budgetOfPrimary(state, workload);
    if (!budget) continue;
    const ready = findPeer(state, workload, budget, (peer) => isReadyElsewhere(state, peer));
    const coming = ready
      ? undefined
      : findPeer(state, workload, budget, (peer) => getsReadyElsewhere(state, peer, drained, workload));
    if (coming) awaited.push(coming);
    const peers = [
      ...new Set([workload, ...budget.members, ...peersOf(state, workload).map((index) => workloadAt(state, index))]),
    ];
    const evicted = sum(evictions, (eviction) => (peers.includes(eviction.workload) ? eviction.ready : 0));
    yield { kind: 'handsOver', budget, workload, hasStandby: (ready ?? coming) !== undefined, peers, evicted, pace };
  }
  return awaited;
}

function budgetOfPrimary(state: State, workload: Workload): Budget | undefined {
  const handedOverOf = ({ budgets }: Workload): Budget | undefined =>
    budgets.find(({ facts }) => isHandedOver(state, facts));
  const peers = (): Workload[] => peersOf(state, workload).map((index) => workloadAt(state, index));
  return handedOverOf(workload) ?? peers().map(handedOverOf).find(Boolean);
}

function findPeer(
  state: State,
  workload: Workload,
  budget: Budget,
  test: (peer: Workload) => boolean,
): Workload | undefined {
  const peer = peersOf(state, workload).find((index) => test(workloadAt(state, index)));
  return peer === undefined ? budget.members.find(test) : workloadAt(state, peer);
}

function isReadyElsewhere(state: State, peer: Workload): boolean {
  const fewest = at(peer.bounds, 0);
  const { ready } = state.motion.workloads.has(peer) ? fewest : atRest(peer, fewest);
  return ready > mostOn(state, peer, isCordoned);
}

/** A peer that is on its way gets there, and so does one that this drain evicts with no handover of its own. */
function getsReadyElsewhere(state: State, peer: Workload, drained: readonly Node[], primary: Workload): boolean {
  if (!hasScale(peer.facts) && !isRecreated(state, peer.facts)) return false;
  const isHeld = ({ group, shape }: Pods): boolean =>
    group.tiedToNode ||
    group.variant.shape.toleratesCordon ||
    peer.budgets.some(({ index, facts }) => shape.budgets.includes(index) && isHandedOver(state, facts));
  const held = mostOn(state, peer, (node) => drained.includes(node), isHeld);
  const stranded = mostOn(state, peer, (node) => isCordoned(node) && !drained.includes(node));
  return atRest(peer, at(peer.bounds, 0)).ready > stranded + Math.max(held, peer === primary ? 1 : 0);
}

/** The most of its pods that can be ready on some nodes. */
function mostOn(
  state: State,
  { groups }: Workload,
  isAmong: (node: Node) => boolean,
  counts: (pods: Pods) => boolean = () => true,
): number {
  return sum(groups.flatMap(podsOf), (pods) => {
    if (!mayBeReady(pods) || !counts(pods)) return 0;
    if (pods.node) return isAmong(pods.node) && !pods.node.awayPods.includes(pods) ? 1 : 0;
    const nodes = state.nodes.filter((node) => isAmong(node) && wasOpenTo(state, pods, node));
    // An autoscaler's extra pods have a count of 0, and do not exist at the fewest replicas.
    return Math.min(
      pods.count,
      sum(nodes, (node) => mostTakenBy(state, pods, node)),
    );
  });
}
