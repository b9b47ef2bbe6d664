// A survey as a gate, for a nightly job or before a maintenance window.
import { mayHaveDowntime, type Policy } from '@planproof/kernel';
import type { GateResult, Survey, SurveyedNode } from './format.js';

/** In a survey that is narrowed, a node can be blocked by others alone. */
const concerns = ({ blockers, atRisk = [] }: SurveyedNode): boolean => blockers.length + atRisk.length > 0;

/** A loss does not count against a workload whose downtime the policy allows. */
export function judgeGate(
  { nodes, losses, stuck, notJudged }: Survey,
  policy: Policy,
  gate: GateResult['gate'],
): GateResult {
  const nodesThatAre = (...answers: SurveyedNode['drain'][]): string[] =>
    nodes.filter((node) => answers.includes(node.drain) && concerns(node)).map(({ object }) => object);
  const lostWith = (kind: string): string[] => {
    const hit = losses.filter(({ domain }) => domain.startsWith(kind)).flatMap(({ down }) => down);
    return [...new Set(hit)].filter((object) => !mayHaveDowntime(policy, [], object));
  };
  switch (gate) {
    case 'planned':
      return { gate, failing: nodesThatAre('planned', 'blocked'), unknown: nodesThatAre('unknown') };
    case 'blocked':
      return { gate, failing: nodesThatAre('blocked'), unknown: nodesThatAre('unknown') };
    case 'node-loss':
      return { gate, failing: lostWith('node/'), unknown: [] };
    case 'zone-loss': {
      const unzoned = nodes.some(({ zone }) => zone !== undefined) ? [] : nodes.map(({ object }) => object);
      return { gate, failing: lostWith('zone/'), unknown: unzoned };
    }
    case 'stuck':
      return { gate, failing: stuck.map(({ object }) => object), unknown: notJudged.map(({ object }) => object) };
  }
}
