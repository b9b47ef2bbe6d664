import { containerOf } from '../formats/names.js';
import { objectsOf, type Step } from '../formats/plan.js';
import { nodeNamed, workloadNamed } from '../state/lookup.js';
import type { Node, State, Workload } from '../state/state.js';
import { cordon, uncordon } from './cordon.js';
import { drain } from './drain.js';
import type { Effects } from './effects.js';
import { maintain } from './maintain.js';
import { restart, setImage } from './rollout.js';
import { scale } from './scale.js';
import { wait } from './wait.js';

/** One step. It passes over a name that the snapshot lacks, which the `input` rule has refused. */
export function* runStep(state: State, step: Step): Effects {
  const objects = objectsOf(step);
  const container = containerOf(step);
  const nodes = objects.flatMap((object) => nodeNamed(state, object) ?? []);
  const workloads = objects
    .flatMap((object) => workloadNamed(state, object) ?? [])
    .filter(({ images }) => container === undefined || Object.hasOwn(images, container));

  yield { kind: 'begins', step, nodes, workloads };
  yield* act(state, step, nodes, workloads);
  // A drain says this in its middle.
  if (step.op !== 'drain') yield { kind: 'schedules', inDrain: false };
  yield { kind: 'ends', step };
}

function* act(state: State, step: Step, nodes: Node[], workloads: Workload[]): Effects {
  switch (step.op) {
    // Without its cordon, `maintain` breaks a rule. The plan goes on as if it had one, so that one slip is one failure.
    case 'maintain':
      for (const node of nodes) cordon(state, node);
      return yield* maintain(state, nodes);
    case 'cordon':
      for (const node of nodes) cordon(state, node);
      return;
    case 'uncordon':
      for (const node of nodes) uncordon(state, node);
      return;
    case 'drain':
      for (const node of nodes) cordon(state, node);
      return yield* drain(state, nodes, step);
    case 'scale':
      for (const workload of workloads) yield* scale(state, workload, step.replicas);
      return;
    case 'set-image':
      for (const workload of workloads) yield* setImage(state, workload, step.container, step.image);
      return;
    case 'rollout-restart':
      for (const workload of workloads) yield* restart(state, workload);
      return;
    case 'wait':
      return yield* wait(state, step, workloads);
    default:
      return step satisfies never;
  }
}
