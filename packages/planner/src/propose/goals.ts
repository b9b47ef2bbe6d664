import type { GoalEntry, NodeFacts, Snapshot } from '@planproof/kernel';
import { parseSelector, selects } from '@planproof/kernel';

export const NODE_ACTIONS = ['drain', 'upgrade', 'retire'] as const;
export type NodeAction = (typeof NODE_ACTIONS)[number];

/** `drain` and `retire` leave each node cordoned and empty. `upgrade` maintains it, and leaves it as it was. */
export function goalForNodes(action: NodeAction, nodes: readonly NodeFacts[]): GoalEntry[] {
  return nodes.flatMap(({ name: node, unschedulable }): GoalEntry[] => {
    const drained: GoalEntry = { node, field: 'drained', to: true };
    return action === 'upgrade'
      ? [drained, { node, field: 'maintained', to: true }]
      : [{ node, field: 'unschedulable', from: unschedulable, to: true }, drained];
  });
}

/** The nodes that a label selector picks, as `kubectl -l` reads it. Nothing if it is not a selector. */
export function selectNodes({ nodes }: Snapshot, selector: string): NodeFacts[] | undefined {
  const requirements = parseSelector(selector);
  return requirements && nodes.filter(({ labels }) => selects(requirements, labels));
}
