// Which workloads would not come back: the kernel is asked about a restart of each.
import {
  API_VERSION,
  compareText,
  type Failure,
  type GoalEntry,
  type Plan,
  type Unknown,
  type Verdict,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { verdictOn } from '../propose/attempt.js';
import type { Drain, Setting } from './drains.js';
import type { Stuck, Survey } from './format.js';

/** Most workloads pass, so one check takes many: about one for each five nodes, which leaves them room. */
const NODES_PER_RESTART = 5;
const A_YEAR = 365 * 24 * 3600;

/** Whether the new pods come, and not what the restart costs or who may order it. A pod that preempts does come. */
const keepsPodsAway = ({ rule, reason }: Failure): boolean =>
  ['placement', 'capacity', 'quota', 'progress', 'references'].includes(rule) && reason !== 'preempts';

/** An owner may undo a restart, but the kernel judges its pods all the same. */
const hidesTheAnswer = ({ trigger }: Unknown): boolean => trigger !== 'gitops' && trigger !== 'operator';

/** No order of evictions changes what admission says of a new pod. */
const isRefusal = ({ rule, reason }: Failure): boolean =>
  ['not-admitted', 'quota-needs-value', 'limit-range'].includes(reason) || (rule as string) === 'references';

function restartOf(setting: Setting, workloads: WorkloadFacts[]): Verdict {
  const targets = workloads.map(({ object }) => targetOf(object));
  const goal = targets.map((target): GoalEntry => ({ ...target, field: 'restarted', to: true }));
  const restarts = targets.map((target) => ({ op: 'rollout-restart', ...target }) as const);
  const steps: Plan['steps'] = [...restarts, { op: 'wait', timeoutSeconds: A_YEAR }];
  return verdictOn(setting, { apiVersion: API_VERSION, kind: 'Plan', metadata: { name: 'restart' }, goal, steps });
}

function stuckBy(object: string, { step: _, inRollback: __, causedBy: ___, ...failure }: Failure): Stuck {
  return { ...failure, object, ...(failure.object !== object && { cause: failure.object }) };
}

/** `OnDelete` leaves the restart to a person or an operator. The pods that they delete come back as in a rollout. */
function withRollingUpdates(setting: Setting): Setting {
  const isOnDelete = ({ rollout }: WorkloadFacts): boolean => rollout?.blockedBy === 'on-delete';
  if (!setting.snapshot.workloads.some(isOnDelete)) return setting;
  const workloads = setting.snapshot.workloads.map((one) =>
    one.rollout && isOnDelete(one) ? { ...one, rollout: { ...one.rollout, blockedBy: undefined } } : one,
  );
  return { ...setting, snapshot: { ...setting.snapshot, workloads } };
}

export class Restarts {
  private readonly stuck = new Map<string, Stuck>();
  private readonly notJudged: Survey['notJudged'] = [];

  private readonly setting: Setting;

  constructor(setting: Setting) {
    this.setting = withRollingUpdates(setting);
  }

  /** In turns, so that the caller can show progress. */
  *judge(workloads: WorkloadFacts[]): Generator<number> {
    const restartable = workloads.filter(({ rollout, replicas }) => rollout && replicas > 0);
    const size = Math.ceil(this.setting.snapshot.nodes.length / NODES_PER_RESTART);
    for (let first = 0; first < restartable.length; first += size) {
      this.judgeTogether(restartable.slice(first, first + size));
      yield Math.min(1, (first + size) / restartable.length);
    }
  }

  /** A drain shows it of the workloads that no step can restart, such as a Job. */
  learnFrom({ verdict }: Drain): void {
    for (const failure of verdict.failures.filter(isRefusal))
      if (!this.stuck.has(failure.object)) this.stuck.set(failure.object, stuckBy(failure.object, failure));
  }

  result(): Pick<Survey, 'stuck' | 'notJudged'> {
    const inOrder = <T extends { object: string }>(items: T[]): T[] =>
      items.sort((a, b) => compareText(a.object, b.object));
    const notJudged = this.notJudged.filter(({ object }) => !this.stuck.has(object));
    return { stuck: inOrder([...this.stuck.values()]), notJudged: inOrder(notJudged) };
  }

  /** Workloads can fail together and pass alone, so each that fails is judged again by itself. */
  private judgeTogether(workloads: WorkloadFacts[]): void {
    const [only] = workloads;
    if (!only) return;
    const verdict = restartOf(this.setting, workloads);
    const [failures, unknowns] = [verdict.failures.filter(keepsPodsAway), verdict.unknowns.filter(hidesTheAnswer)];
    if (workloads.length === 1) {
      const [failure, unknown] = [failures.find(({ certain }) => certain) ?? failures[0], unknowns[0]];
      if (failure) this.stuck.set(only.object, stuckBy(only.object, failure));
      else if (unknown) this.notJudged.push({ object: only.object, trigger: unknown.trigger, name: unknown.name });
      return;
    }
    const named = new Set([...failures, ...unknowns].map(({ object }) => object));
    const suspects = workloads.filter(({ object }) => named.has(object));
    // A finding about something else, such as a node, can stand for any of them.
    const half = Math.ceil(workloads.length / 2);
    const parts =
      suspects.length === named.size ? suspects.map((one) => [one]) : [workloads.slice(0, half), workloads.slice(half)];
    for (const part of parts) this.judgeTogether(part);
  }
}
