import { check, nameOf, objectOf } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { cluster } from '@planproof/testkit';
import { expect } from 'vitest';
import { goalForNodes, propose } from '../src/index.js';
import { proposalSchema } from '../src/proposal.js';

/** Steps in few words, such as `scale shop/web 2`. */
export const brief = (steps) =>
  steps?.map((step) =>
    step.op === 'wait' ? 'wait' : [step.op, nameOf(objectOf(step)), step.replicas ?? step.image ?? []].flat().join(' '),
  );

/** Each answer must fit its schema, and each plan must pass a check of its own. */
export function vetted(proposal, { snapshot, policy, request }) {
  proposalSchema.parse(proposal);
  expect(proposal.plan !== undefined).toBe(proposal.result === 'Proved');
  expect(proposal.blockers.length === 0).toBe(proposal.result === 'Proved');
  if (proposal.plan) expect(check({ snapshot, plan: proposal.plan, policy, request }).result).toBe('Proved');
  return { ...proposal, steps: brief(proposal.plan?.steps) };
}

/** `goal` is a list of entries, or a call such as `drain n1`. An action alone is for every node. */
export function proposed(parts, goal, options = {}) {
  const snapshot = toSnapshot(cluster(...parts));
  const [action, ...names] = typeof goal === 'string' ? goal.split(' ') : [];
  const nodes = snapshot.nodes.filter(({ name }) => names.length === 0 || names.includes(name));
  const input = { snapshot, goal: action ? goalForNodes(action, nodes) : goal, ...options };
  return vetted(propose(input), input);
}
