// What a report can advise for a failure, and the cluster, plan and policy as they would then be.
import {
  acceptsHarm,
  type CheckInput,
  type GroupFacts,
  type Share,
  type Step,
  type WorkloadFacts,
  waitsForAll,
} from '@planproof/kernel';
import type { Lift } from '../proposal.js';
import { withLifts } from '../whatif/lifts.js';

type PlanEdit =
  /** After one step, or after each that starts pods. */
  | { change: 'wait'; after?: number | undefined }
  | { change: 'pace'; pace: 'budgets' | 'floors' }
  | { change: 'timeout'; seconds: number }
  | { change: 'cordon'; nodes: string[] }
  | { change: 'delete-empty-dirs'; harms: true };

/** `line` is how a manifest says it. */
type RolloutEdit = { change: 'rollout'; object: string; line: string; maxSurge: number; maxUnavailable: number };

export type Change = PlanEdit | RolloutEdit | { change: 'repair-pods'; object: string } | Lift;

const startsPods = ({ op }: Step): boolean => !['wait', 'cordon', 'uncordon', 'maintain'].includes(op);

function editedSteps(steps: Step[], edit: Change, wait: Step): Step[] {
  const eachOf = (op: Step['op'], keys: object): Step[] =>
    steps.map((step) => (step.op === op ? { ...step, ...keys } : step));
  switch (edit.change) {
    case 'wait':
      return steps.flatMap((step, index) => {
        const needsOne = edit.after ? index + 1 === edit.after : startsPods(step) && !waitsForAll(steps[index + 1]);
        return needsOne ? [step, wait] : [step];
      });
    case 'pace':
      return eachOf('drain', { pace: edit.pace });
    case 'delete-empty-dirs':
      return eachOf('drain', { deleteEmptyDirData: true });
    case 'timeout':
      return eachOf('wait', { timeoutSeconds: edit.seconds });
    case 'cordon': {
      const each = (op: 'cordon' | 'uncordon'): Step[] => edit.nodes.map((node) => ({ op, node }));
      return [...each('cordon'), ...steps, ...each('uncordon')];
    }
    default:
      return steps;
  }
}

const repaired = (group: GroupFacts): GroupFacts => ({
  ...group,
  pods: group.pods.map(({ crashing: _, ...pod }) => (isFailing(pod) ? { ...pod, state: 'ready' } : pod)),
});

export const isFailing = ({ state }: GroupFacts['pods'][number]): boolean => state === 'sick' || state === 'starting';

function editedWorkload(workload: WorkloadFacts, edit: Change): WorkloadFacts {
  if (!('object' in edit) || edit.object !== workload.object) return workload;
  if (edit.change === 'repair-pods') return { ...workload, groups: workload.groups.map(repaired) };
  if (edit.change !== 'rollout' || !workload.rollout) return workload;
  const pods = (value: number): Share => ({ value, percent: false });
  const strategy = { recreate: false, maxSurge: pods(edit.maxSurge), maxUnavailable: pods(edit.maxUnavailable) };
  return { ...workload, rollout: { ...workload.rollout, ...strategy } };
}

const isLift = (change: Change): change is Lift =>
  !['wait', 'pace', 'timeout', 'cordon', 'delete-empty-dirs', 'rollout', 'repair-pods'].includes(change.change);

export function withChanges(input: CheckInput, changes: readonly Change[]): CheckInput {
  const { snapshot, policy, goal, request } = withLifts({ ...input, goal: input.plan.goal }, changes.filter(isLift));
  const wait: Step = { op: 'wait', timeoutSeconds: policy?.limits?.maxWaitSeconds };
  const steps = changes.reduce((before, change) => editedSteps(before, change, wait), input.plan.steps);
  const workloads = changes.some(({ change }) => change === 'rollout' || change === 'repair-pods')
    ? snapshot.workloads.map((workload) => changes.reduce(editedWorkload, workload))
    : snapshot.workloads;
  // The person who accepts harm adds it to the request too.
  const added = goal.slice(input.plan.goal.length).filter(acceptsHarm);
  return {
    snapshot: workloads === snapshot.workloads ? snapshot : { ...snapshot, workloads },
    plan: { ...input.plan, goal, steps, snapshot: undefined },
    policy,
    request: request && { ...request, goal: [...request.goal, ...added] },
  };
}
