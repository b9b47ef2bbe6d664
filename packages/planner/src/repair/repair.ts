import { type CheckInput, nodesOf, type Plan, type Step, type Verdict } from '@planproof/kernel';
import { withCheckedLifts } from '../advice/check-lifts.js';
import { inventoryOf } from '../inventory.js';
import type { Edit, Proposal } from '../proposal.js';
import { checksAllowed, verdictOn } from '../propose/attempt.js';
import { blockerOf } from '../propose/blockers.js';
import { propose, provedProposal } from '../propose/propose.js';
import { rollbackOf } from '../propose/rollback.js';
import { causeOf, type Finding } from '../propose/symptoms.js';
import { type Task, taskOf } from '../propose/task.js';
import { align, editsBetween } from './difference.js';
import { asserts, mendsFor } from './mends.js';

export interface RepairInput extends CheckInput {
  /** Lets it add `deleteEmptyDirData` to a drain. */
  acceptDataLoss?: boolean | undefined;
}

interface Draft {
  plan: Plan;
  verdict: Verdict;
  /** How many steps differ from the plan as given. */
  cost: number;
}

type Checked = Omit<Draft, 'cost'>;

/** A short plan gets enough drafts to try each mend, however large the cluster. A long one falls back on `propose`. */
function draftsAllowed(task: Task): number {
  return Math.max(task.sites.length > 10 ? 0 : 24, Math.min(150, checksAllowed(task)));
}

function findingsOf({ failures, unknowns }: Verdict): Finding[] {
  const position = ({ step = 1e9, inRollback }: Finding): number => (inRollback ? 2e9 : step);
  return [...failures, ...unknowns].sort((a, b) => position(a) - position(b));
}

/** How a draft fails, and how far from its end it first does. */
function troubleOf({ plan, verdict }: Draft): string {
  const findings = findingsOf(verdict);
  const stepsLeft = plan.steps.length - (findings[0]?.step ?? plan.steps.length);
  return `${stepsLeft} ${findings.map((finding) => `${causeOf(finding)} ${finding.object}`).sort()}`;
}

/** The author has accepted the loss of emptyDir data on each node whose drain says so. */
function lossAskedBy({ snapshot, plan }: CheckInput): Set<string> {
  const { nodes, residents } = inventoryOf(snapshot);
  const names = plan.steps.flatMap((step) => (step.op === 'drain' && step.deleteEmptyDirData ? nodesOf(step) : []));
  const workloads = names.flatMap((name) => [...(residents[nodes.get(name) ?? -1] ?? [])]);
  return new Set(workloads.map(({ object }) => `dataLoss ${object}`));
}

/** Makes the smallest edit to a plan's steps that the kernel proves. The goal and the assertions stay as they are. */
export function repair({ acceptDataLoss, ...input }: RepairInput): Proposal {
  const { plan: given, ...setting } = input;
  const acceptedHarm = lossAskedBy(input);
  const task = taskOf({ ...setting, goal: given.goal, keepsGoal: true, acceptDataLoss, acceptedHarm });
  const verdict = verdictOn(task, given);
  if (verdict.result === 'Proved') return { ...provedProposal(task, { plan: given, verdict }), edits: [] };

  const draftOf = (steps: Step[]): Draft => {
    const plan = { ...given, steps };
    const kept = { plan, verdict: steps === given.steps ? verdict : verdictOn(task, plan) };
    return { ...withRollback(task, kept), cost: editsBetween(given.steps, steps).length };
  };
  const afresh = propose(task);
  const rewritten = afresh.plan && withAssertions(given.steps, afresh.plan.steps);
  const best = cheapestRepair(task, given, draftOf, rewritten && draftOf(rewritten));
  if (best) return { ...provedProposal(task, best), edits: editsOf(given, best.plan) };
  if (!afresh.plan) return afresh;
  // The goal can be reached, so what blocks is in the plan itself, such as an assertion or the snapshot that it names.
  const findings = findingsOf(verdict);
  const lasting = findings.filter((finding) => mendsFor(task, given, finding).length === 0);
  const blockers = (lasting.length > 0 ? lasting : findings).map((finding) => ({
    ...blockerOf(task, given, finding, () => []),
    ...(finding.step !== undefined && { step: finding.step }),
  }));
  return {
    result: verdict.result === 'Unknown' ? 'Unknown' : 'No plan',
    blockers: withCheckedLifts(task, blockers),
    downtime: [],
    dataLoss: [],
  };
}

/** Keeps the plan's own rollback if it still holds, and else writes one. A plan never loses its rollback. */
function withRollback(task: Task, kept: Checked): Checked {
  const { snapshot, policy } = task;
  const checked = (plan: Plan): Checked => ({ plan, verdict: verdictOn(task, plan) });
  const findings = findingsOf(kept.verdict);
  const isInRollback = (finding: Finding): boolean =>
    finding.inRollback === true || causeOf(finding) === 'rollback-required';
  if (findings.length === 0 || !findings.every(isInRollback)) return kept;
  const drafts = [false, true].map((savesRoom) =>
    checked({ ...kept.plan, rollback: rollbackOf(snapshot, policy, kept.plan.steps, savesRoom) }),
  );
  return drafts.find(({ verdict }) => verdict.result === 'Proved') ?? kept;
}

/** Gives new steps the assertions and timeouts of the old ones that they match. Nothing if an assertion has no match. */
function withAssertions(before: Step[], after: Step[]): Step[] | undefined {
  const pairs = align(before, after);
  if (pairs.some((pair) => pair.before && !pair.after && asserts(pair.before))) return undefined;
  return pairs.flatMap(({ before: old, after: step }): Step[] => {
    if (!step) return [];
    const timeout = old?.op === 'wait' && old.timeoutSeconds && { timeoutSeconds: old.timeoutSeconds };
    return [{ ...timeout, ...step, ...(old?.pre && { pre: old.pre }), ...(old?.post && { post: old.post }) }];
  });
}

/**
 * Mends the first finding in each way, and goes on from the draft that looks nearest to a proof. It ends when no
 * draft can be cheaper than the best one, or when its checks are spent.
 */
function cheapestRepair(task: Task, given: Plan, draftOf: (steps: Step[]) => Draft, known?: Draft): Draft | undefined {
  const isProved = (draft?: Draft): boolean => draft?.verdict.result === 'Proved';
  const start = draftOf(given.steps);
  if (isProved(start)) return start;
  let best = isProved(known) ? known : undefined;
  const outlook = ({ cost, verdict }: Draft): number => cost + verdict.failures.length + verdict.unknowns.length;
  const [open, seen] = [[start], new Set([JSON.stringify(given.steps)])];
  const idle = new Set<Draft>();
  const allowed = draftsAllowed(task);
  for (let draft = open.shift(); draft; draft = open.sort((a, b) => outlook(a) - outlook(b)).shift()) {
    const [finding] = findingsOf(draft.verdict);
    if (!finding || finding.inRollback) continue;
    for (const steps of mendsFor(task, draft.plan, finding)) {
      const key = JSON.stringify(steps);
      // At the same cost, an edit of the author's steps wins over a plan written afresh.
      const most = (best?.cost ?? Infinity) - Number(best !== known);
      if (seen.has(key) || editsBetween(given.steps, steps).length > most) continue;
      if (seen.add(key).size > allowed) return best;
      const next = draftOf(steps);
      if (isProved(next)) best = next;
      // One edit that changes no finding may prepare the next, but two in a row lead nowhere.
      else if (troubleOf(next) !== troubleOf(draft)) open.push(next);
      else if (!idle.has(draft)) {
        idle.add(next);
        open.push(next);
      }
    }
  }
  return best;
}

const editsOf = (before: Plan, after: Plan): Edit[] => [
  ...editsBetween(before.steps, after.steps),
  ...editsBetween(before.rollback ?? [], after.rollback ?? []).map((edit) => ({ ...edit, inRollback: true as const })),
];
