import { containerOf, objectOf } from './formats/names.js';
import type { Step } from './formats/plan.js';
import type { World } from './model/state.js';
import { checkNoPreemption } from './placement/judge.js';
import { checkAssertions } from './rules/assertions.js';
import { checkImage, findNode, findWorkload } from './rules/input.js';
import { checkNodeStep, checkWaitStep, checkWorkloadStep, type NodeStep, type WorkloadStep } from './rules/policy.js';
import { drain } from './steps/drain.js';
import { cordon, maintain, requireCordon, uncordon } from './steps/nodes.js';
import { rollOut, setImage } from './steps/rollout.js';
import { scale } from './steps/scale.js';
import { reviewSleepers, wake } from './steps/sleep.js';
import { wait } from './steps/wait.js';

/** Runs steps from the world's present state. */
export function simulate(world: World, steps: readonly Step[]): void {
  const { findings } = world;
  for (const step of steps) {
    world.now++;
    findings.place = { ...findings.place, step: (findings.place.step ?? 0) + 1 };
    // Pending pods can race for room before the first step gives them more.
    if (step === steps[0]) checkNoPreemption(world);
    checkAssertions(world, step, 'pre');
    const movesPods = step.op === 'drain' || (step.op !== 'wait' && !('node' in step));
    if (world.revived && movesPods) findings.unknown(world.revived, { trigger: 'unmodelled-field', name: 'Ready' });
    if (step.op === 'wait') checkWaitStep(world, step);
    if (step.op === 'wait') wait(world, step);
    else if ('node' in step) runNodeStep(world, step);
    else runWorkloadStep(world, step);
    // A drain does these two in its middle, where the most is in motion.
    if (step.op !== 'drain') reviewSleepers(world);
    if (step.op !== 'drain') checkNoPreemption(world);
    checkAssertions(world, step, 'post');
  }
}

function runNodeStep(world: World, step: NodeStep): void {
  const node = findNode(world, step);
  if (!node) return;
  checkNodeStep(world, step, node);
  if (step.op === 'drain' || step.op === 'maintain') requireCordon(world, node);
  if (step.op === 'drain') drain(world, node, step);
  else ({ cordon, uncordon, maintain })[step.op](world, node);
}

function runWorkloadStep(world: World, step: WorkloadStep): void {
  const object = objectOf(step);
  if (step.op === 'set-image') checkImage(world, object, step.image);
  const workload = findWorkload(world, object, containerOf(step));
  if (!workload) return;
  checkWorkloadStep(world, step);
  wake(world, workload);
  if (step.op === 'scale') scale(world, workload, step.replicas);
  else if (step.op === 'set-image') setImage(world, workload, step.container, step.image);
  else {
    world.events.add(`restarted ${object}`);
    rollOut(world, workload);
  }
}
