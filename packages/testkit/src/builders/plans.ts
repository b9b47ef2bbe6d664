import type { GoalEntry, Pace, Plan, Step, StepOf, WorkloadTarget } from '@planproof/kernel';
import type { KubeObject } from './objects.js';
import { type Json, qualified } from './parts.js';

/** `web` and `shop/web` name a Deployment; `statefulset/db` and `statefulset/shop/db` name a StatefulSet. */
export function target(workload: string): WorkloadTarget {
  const name = qualified(workload.replace(/^(deployment|statefulset)\//, ''));
  return workload.startsWith('statefulset/') ? { statefulset: name } : { deployment: name };
}

export const cordon = (node: string): StepOf<'cordon'> => ({ op: 'cordon', node });
export const uncordon = (node: string): StepOf<'uncordon'> => ({ op: 'uncordon', node });
const named = (nodes: string | string[]): { node: string } | { nodes: string[] } =>
  typeof nodes === 'string' ? { node: nodes } : { nodes };
export const maintain = (nodes: string | string[]): StepOf<'maintain'> => ({ op: 'maintain', ...named(nodes) });
export const drain = (nodes: string | string[], pace?: Pace): StepOf<'drain'> => ({
  op: 'drain',
  ...named(nodes),
  ...(pace && { pace }),
});
export const restart = (workload: string): StepOf<'rollout-restart'> => ({
  op: 'rollout-restart',
  ...target(workload),
});
export const scale = (workload: string, replicas: number): StepOf<'scale'> => ({
  op: 'scale',
  ...target(workload),
  replicas,
});
export const setImage = (workload: string, image: string): StepOf<'set-image'> => ({
  op: 'set-image',
  ...target(workload),
  container: 'app',
  image,
});

export function wait(...workloads: string[]): StepOf<'wait'> {
  const deployments = workloads.flatMap((name) => target(name).deployment ?? []);
  const statefulsets = workloads.flatMap((name) => target(name).statefulset ?? []);
  return {
    op: 'wait',
    ...(deployments.length > 0 && { deployments }),
    ...(statefulsets.length > 0 && { statefulsets }),
  };
}

export const downtime = (workload: string): GoalEntry => ({ ...target(workload), field: 'downtime', to: true });
export const deleted = (pod: string): GoalEntry => ({ pod: qualified(pod), field: 'deleted', to: true });

/** A plan whose goal is what its steps change in these objects, plus the harm that it accepts. `fields` win. */
export function plan(
  objects: KubeObject[],
  steps: Step[],
  fields: Partial<Plan> & { accept?: GoalEntry[] } = {},
): Plan {
  const { accept = [], ...overrides } = fields;
  const goal = [...goalOf(objects, steps), ...accept];
  return { apiVersion: 'planproof/v1', kind: 'Plan', metadata: { name: 'change' }, goal, steps, ...overrides };
}

function goalOf(objects: KubeObject[], steps: Step[]): GoalEntry[] {
  const specs = new Map(
    objects.map(({ kind, metadata, spec }) => [
      `${kind} ${[metadata.namespace ?? [], metadata.name].flat().join('/')}`,
      spec,
    ]),
  );
  const lastChanges = new Map<string, GoalEntry>();
  for (const entry of steps.flatMap((step) => changeOf(step, specs)))
    lastChanges.set(JSON.stringify({ ...entry, to: undefined }), entry);
  return [...lastChanges.values()].filter(({ from, to }) => from !== to);
}

function changeOf(step: Step, specs: Map<string, Json>): GoalEntry | GoalEntry[] {
  if (step.op === 'wait') return [];
  if (step.op === 'drain' || step.op === 'maintain') {
    const field = step.op === 'drain' ? 'drained' : 'maintained';
    return (step.nodes ?? [step.node ?? '']).map((node) => ({ node, field, to: true }));
  }
  if (step.op === 'cordon' || step.op === 'uncordon') {
    const { node } = step;
    return { node, field: 'unschedulable', from: !!specs.get(`Node ${node}`)?.unschedulable, to: step.op === 'cordon' };
  }
  const { deployment, statefulset } = step;
  const workload = deployment ? { deployment } : { statefulset };
  const spec = specs.get(deployment ? `Deployment ${deployment}` : `StatefulSet ${statefulset}`);
  if (step.op === 'rollout-restart') return { ...workload, field: 'restarted', to: true };
  if (step.op === 'scale') return { ...workload, field: 'replicas', from: spec?.replicas, to: step.replicas };
  const from = spec?.template.spec.containers.find(({ name }: Json) => name === step.container)?.image;
  return { ...workload, field: 'image', container: step.container, from, to: step.image };
}
