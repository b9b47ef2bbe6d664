import type { Assertion, Plan, Step, StepOf } from '@planproof/kernel';
import { imageOf } from '@planproof/testkit';
import { type Node, namesIn, nodeNamed, type Workload, type World, workloadNamed } from './world.js';

/** A plan, cut into the moments at which the operator acts. The cluster moves freely between any two of them. */
export type Action = { label: string } & (
  | { act: 'cordon' | 'uncordon'; node: Node }
  | { act: 'maintain'; nodes: Node[] }
  | { act: 'begin-drain' | 'drain'; nodes: Node[]; step: StepOf<'drain'> }
  | { act: 'scale'; workload: Workload; replicas: number }
  | { act: 'roll'; workload: Workload; isMended: boolean }
  | { act: 'sync' }
  | { act: 'wait'; workloads: Workload[] }
  | { act: 'assert'; assertion: Assertion; image: string | undefined }
  | { act: 'end'; drained: Node[] }
);

export type Course = Pick<Plan, 'steps' | 'rollback'>;

export function scriptOf(world: World, { steps, rollback }: Course): Action[] {
  if (world.writes.length > 0) return [{ label: 'all is written', act: 'sync' }];
  const images = new Map(world.workloads.map((workload) => [workload, imageOf(workload.part)]));
  const script: Action[] = [];
  const assert = (label: string, assertions: Assertion[] = []): void => {
    for (const assertion of assertions) {
      const image = assertion.field === 'image' ? images.get(workloadNamed(world, assertion)) : undefined;
      script.push({ label: `${label} asserts ${assertion.field}`, act: 'assert', assertion, image });
    }
  };
  for (const [index, step] of [...steps, ...(rollback ?? [])].entries()) {
    const label = `step ${index + 1}`;
    assert(label, step.pre);
    script.push(...actionsOf(world, step, `${label} ${step.op}`, images));
    assert(label, step.post);
  }
  // The goal is about the end of the plan, not of its rollback.
  const drained = script.flatMap((action) => (action.act === 'drain' && !rollback ? action.nodes : []));
  return [...script, { label: 'the plan ends', act: 'end', drained }];
}

function actionsOf(world: World, step: Step, label: string, images: Map<Workload, string>): Action[] {
  const roll = (workload: Workload): Action[] => [
    { label, act: 'roll', workload, isMended: images.get(workload) !== imageOf(workload.part) },
  ];
  switch (step.op) {
    case 'cordon':
    case 'uncordon':
      return [{ label, act: step.op, node: nodeNamed(world, step.node) }];
    case 'maintain':
      return [{ label, act: step.op, nodes: namesIn(step).map((name) => nodeNamed(world, name)) }];
    case 'drain': {
      const nodes = namesIn(step).map((name) => nodeNamed(world, name));
      return [
        { label: `${label} begins`, act: 'begin-drain', nodes, step },
        { label: `${label} ends`, act: 'drain', nodes, step },
      ];
    }
    case 'scale':
      return [{ label, act: 'scale', workload: workloadNamed(world, step), replicas: step.replicas }];
    case 'rollout-restart':
      return roll(workloadNamed(world, step));
    case 'set-image': {
      const workload = workloadNamed(world, step);
      if (images.get(workload) === step.image) return [];
      images.set(workload, step.image);
      return roll(workload);
    }
    case 'wait': {
      const named = [
        ...(step.deployments ?? []).map((deployment) => workloadNamed(world, { deployment })),
        ...(step.statefulsets ?? []).map((statefulset) => workloadNamed(world, { statefulset })),
      ];
      return [{ label: `${label} ends`, act: 'wait', workloads: named.length > 0 ? named : world.workloads }];
    }
  }
}
