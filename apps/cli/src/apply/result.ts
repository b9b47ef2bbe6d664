import type { ApplyResult, RunSummary } from '@planproof/executor';
import { printable } from '@planproof/input';
import { nameOf } from '@planproof/kernel';

const MAX_NAMES = 8;

export const some = (names: string[]): string =>
  names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '');

function stateOf(
  { changes, evicted, restarted, maintained, removedNodes, replacements, leftToOthers, workloads }: RunSummary,
  isResumed: boolean,
): string[] {
  const nodes = (to: boolean): string[] =>
    changes.filter((change) => change.to === to && !removedNodes.includes(change.object)).map(({ object }) => object);
  const lists = {
    Cordoned: nodes(true),
    Uncordoned: nodes(false),
    Evicted: evicted,
    Restarted: restarted,
    Maintained: maintained,
    Replaced: Object.entries(replacements).map(([old, joined]) => `node/${old} by node/${joined}`),
    'Gone from the cluster': removedNodes.filter((object) => !(nameOf(object) in replacements)),
    'Set by someone else, and left so': leftToOthers,
  };
  // A long run moves too many workloads to list; those that are down or not at rest come first.
  const rows = workloads.toSorted(
    (one, other) => Number(!one.pending) - Number(!other.pending) || one.lowestReady - other.lowestReady,
  );
  return [
    ...Object.entries(lists).flatMap(([label, names]) => (names.length > 0 ? `${label}: ${some(names)}` : [])),
    ...changes.flatMap(({ object, field, from, to }) =>
      field === 'unschedulable' ? [] : `Set ${field} of ${object} from ${from} to ${to}`,
    ),
    ...rows
      .slice(0, 2 * MAX_NAMES)
      .map(
        ({ object, ready, lowestReady, pending }) =>
          `${object}: ${ready} ready, ${lowestReady} at the lowest${isResumed ? ' since the resume' : ''}${pending ? `; ${pending}` : ''}`,
      ),
    ...(rows.length > 2 * MAX_NAMES ? [`and ${rows.length - 2 * MAX_NAMES} more workloads`] : []),
  ];
}

export function validationOf({ validation }: Pick<ApplyResult, 'validation'>): string[] {
  if (!validation || validation.problems.length > 0) return [];
  const { writes, auditLog } = validation;
  const others = auditLog?.otherWrites ?? [];
  return [
    `Writes in the evidence log: ${writes}. Each belongs to its step.`,
    ...(auditLog ? [`Writes of this run in the audit log: ${auditLog.confirmed}. The two logs agree.`] : []),
    ...(others.length > 0 ? [`Other programs wrote with the same credentials meanwhile: ${some(others)}.`] : []),
  ];
}

const isMaintenance = (stop: ApplyResult['stop']): boolean => !!stop?.code.startsWith('maintenance-');

function headOf({ outcome, run, stop }: ApplyResult): string {
  if (outcome === 'refused' || !run) return `NOT ${run ? 'RESUMED' : 'STARTED'}. Nothing was written to the cluster.`;
  if (outcome === 'done')
    return `${run.isRollback ? 'ROLLED BACK' : 'DONE'}. Every step ran, and the cluster shows the goal.`;
  if (run.isRollback && isMaintenance(stop) && run.stepsDone === run.steps) return 'ROLLED BACK IN PART.';
  return run.stepsDone < run.steps
    ? `STOPPED at step ${run.stepsDone + 1} of ${run.steps}.`
    : 'STOPPED after the last step.';
}

function adviceOf({ run, stop }: ApplyResult, planFile: string): string[] {
  if (!run || !stop || stop.code === 'writes-differ' || (run.isRollback && isMaintenance(stop))) return [];
  const command = `planproof apply ${planFile}`;
  return [
    'Next, with the same options as before:',
    `  ${command} --resume     goes on${stop.code === 'changed-by-other' ? ', once that change is put back' : ''}`,
    ...(!run.isRollback && run.changes.length > 0
      ? [`  ${command} --rollback   undoes the cordons, counts and images`]
      : []),
  ];
}

/** What happened, what is done, the state of the cluster, and the ways on. */
export function describeResult(result: ApplyResult, planFile: string, isResumed: boolean): string {
  const { stop, run } = result;
  const state = run
    ? [`Steps done: ${run.stepsDone} of ${run.steps}`, ...stateOf(run, isResumed)].map((line) => `  ${line}`)
    : [];
  const lines = [
    headOf(result),
    ...(stop?.message.split('\n') ?? []),
    ...state,
    ...validationOf(result),
    ...adviceOf(result, planFile),
  ];
  return `\n${lines.map(printable).join('\n')}\n`;
}
