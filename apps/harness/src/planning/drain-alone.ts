import { API_VERSION, check, type NodeFacts, type Plan, type PolicyInput, type Snapshot } from '@planproof/kernel';
import { type DrainAnswer, goalForNodes, propose } from '@planproof/planner';
import { cordon, drain } from '@planproof/testkit';

const WAIT_SECONDS = 600;
const ANSWERS = { Proved: 'planned', 'No plan': 'blocked', Unknown: 'unknown' } as const;

/** What `check` and `propose drain` say of one node, in the survey's words. */
export function drainAlone(snapshot: Snapshot, node: NodeFacts, policy?: PolicyInput): DrainAnswer {
  const goal = goalForNodes('drain', [node]);
  const timeoutSeconds = Math.min(WAIT_SECONDS, policy?.limits?.maxWaitSeconds ?? WAIT_SECONDS);
  const steps: Plan['steps'] = [cordon(node.name), drain(node.name, 'budgets'), { op: 'wait', timeoutSeconds }];
  const plan: Plan = { apiVersion: API_VERSION, kind: 'Plan', metadata: { name: 'drain' }, goal, steps };
  if (check({ snapshot, plan, policy }).result === 'Proved') return 'plain';
  return ANSWERS[propose({ snapshot, goal, policy }).result];
}
