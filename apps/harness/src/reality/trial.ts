import { staysOnNode } from '@planproof/cluster';
import { nodesOf } from '@planproof/kernel';
import type { KubeObject } from '@planproof/testkit';
import { carryOut, type Lab, type Observed } from '@planproof/testkit/lab';
import type { BuiltCase } from '../generator/cases.js';
import { minimumOf } from '../oracle/budgets.js';
import { initialState, withController } from '../oracle/state.js';
import { workloadNamed, worldOf } from '../oracle/world.js';

export type Harm = 'stuck' | 'no ready pod' | 'budget short' | 'preemption' | 'Job failed' | 'node refilled';

/** One plan, carried out on the real control plane. */
export interface Trial {
  /** What the API server held just before the first step. */
  dump: KubeObject[];
  observed: Omit<Observed, 'events'>;
  harms: Harm[];
}

export interface Timing {
  /** A plan that should end can wait long here at no cost. One that should stick takes this long. */
  stuckMs: number;
  startMs?: number;
  stopMs?: number;
}

export async function runTrial(lab: Lab, built: BuiltCase, { stuckMs, ...kubelet }: Timing): Promise<Trial> {
  // As the model has it, a pod that was Pending before the plan never becomes ready.
  let isNew = (_uid: string | undefined): boolean => false;
  await lab.load(built.objects, { ...kubelet, fate: ({ metadata }) => (isNew(metadata.uid) ? 'ready' : 'sick') });
  const dump = await lab.dump();
  isNew = (uid) => !dump.some(({ metadata }) => metadata.uid === uid);

  const { workloads } = worldOf(built);
  const mayHaveDowntime = (id: string): boolean => workloads.some((each) => each.object === id && each.mayHaveDowntime);
  const readyBefore = new Map(workloads.map(({ object }) => [object, lab.pods.readyCount(object)]));
  const { events, ...observed } = await carryOut(lab, built.plan, { stuckMs, mayHaveDowntime });
  const harms = new Set<Harm>([
    ...harmsIn(built, events, readyBefore),
    ...(observed.finished ? [] : ['stuck' as const]),
    ...harmsLeft(lab, built, observed.finished),
  ]);
  return { dump, observed, harms: [...harms].sort() };
}

function* harmsIn(built: BuiltCase, events: Observed['events'], ready: Map<string, number>): Generator<Harm> {
  const world = worldOf(built);
  for (const event of events) {
    if (event.disruption === 'PreemptionByScheduler') yield 'preemption';
    const workload = world.workloads.find(({ object, isService }) => isService && object === event.workload);
    if (!workload) continue;
    const isLoss = event.ready < (ready.get(workload.object) ?? 0);
    ready.set(workload.object, event.ready);
    if (!isLoss) continue;

    let scaled = initialState(world);
    for (const step of built.plan.steps.slice(0, event.step))
      if (step.op === 'scale') scaled = withController(scaled, workloadNamed(world, step), { replicas: step.replicas });
    const isExcused =
      scaled.controllers[workload.index]?.replicas === 0 ? workload.mayScaleToZero : workload.mayHaveDowntime;
    if (event.ready === 0 && !isExcused) yield 'no ready pod';
    for (const budget of workload.budgets.filter(({ members }) => members.every(({ isService }) => isService))) {
      const healthy = budget.members.reduce((sum, { object }) => sum + (ready.get(object) ?? 0), 0);
      if (healthy < minimumOf(budget, scaled)) yield 'budget short';
    }
  }
}

function* harmsLeft(lab: Lab, built: BuiltCase, finished: boolean): Generator<Harm> {
  for (const { part, name, mayBeDeleted } of worldOf(built).workloads) {
    const conditions = part.kind === 'Job' && !mayBeDeleted ? lab.mirror.get('Job', name)?.status?.conditions : [];
    if (conditions?.some(({ type }) => type === 'FailureTarget' || type === 'Failed')) yield 'Job failed';
  }
  const drains = finished ? built.plan.steps.filter(({ op }) => op === 'drain') : [];
  for (const node of drains.flatMap(nodesOf)) {
    if (!lab.mirror.get('Node', node)?.spec?.unschedulable) continue;
    if (!lab.pods.onNode(node).every(staysOnNode)) yield 'node refilled';
  }
}
