import type { Assertion, Plan, Step, StepOf } from '@planproof/kernel';
import { imageOf } from '@planproof/testkit';
import { type Node, nodeNamed, type Workload, type World, workloadNamed } from './world.js';

/** A plan, cut into the moments at which the operator acts. The cluster moves freely between any two of them. */
export type Action = { label: string } & (
  | { act: 'cordon' | 'uncordon' | 'maintain'; node: Node }
  | { act: 'begin-drain' | 'drain'; node: Node; step: StepOf<'drain'> }
  | { act: 'scale'; workload: Workload; replicas: number }
  | { act: 'roll'; workload: Workload }
  | { act: 'wait'; workloads: Workload[] }
  | { act: 'assert'; assertion: Assertion; image: string | undefined }
  | { act: 'end'; drained: Node[] }
);

export type Course = Pick<Plan, 'steps' | 'rollback'>;

export function scriptOf(world: World, { steps, rollback }: Course): Action[] {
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
  const drained = script.flatMap((action) => (action.act === 'drain' && !rollback ? [action.node] : []));
  return [...script, { label: 'the plan ends', act: 'end', drained }];
}

function actionsOf(world: World, step: Step, label: string, images: Map<Workload, string>): Action[] {
  switch (step.op) {
    case 'cordon':
    case 'uncordon':
    case 'maintain':
      return [{ label, act: step.op, node: nodeNamed(world, step.node) }];
    case 'drain': {
      const node = nodeNamed(world, step.node);
      return [
        { label: `${label} begins`, act: 'begin-drain', node, step },
        { label: `${label} ends`, act: 'drain', node, step },
      ];
    }
    case 'scale':
      return [{ label, act: 'scale', workload: workloadNamed(world, step), replicas: step.replicas }];
    case 'rollout-restart':
      return [{ label, act: 'roll', workload: workloadNamed(world, step) }];
    case 'set-image': {
      const workload = workloadNamed(world, step);
      if (images.get(workload) === step.image) return [];
      images.set(workload, step.image);
      return [{ label, act: 'roll', workload }];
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
