// The `scope`, `protected` and `limits` rules, and who must approve.
import { nameOf, objectOf } from '../formats/names.js';
import { DEFAULT_WAIT_SECONDS, type Plan, type Step, type StepOf } from '../formats/plan.js';
import { approvalReasons } from '../formats/policy.js';
import type { Verdict } from '../formats/verdict.js';
import { matchesAny, matchesNode } from '../globs.js';
import type { Node, Workload, World } from '../model/state.js';

export type NodeStep = StepOf<'cordon' | 'uncordon' | 'drain' | 'maintain'>;
export type WorkloadStep = StepOf<'scale' | 'set-image' | 'rollout-restart'>;

const isSchedulable = ({ cordoned, facts }: Node): boolean => !cordoned && facts.ready && !facts.tainted;

export function checkNodeStep({ policy, findings, nodes }: World, step: NodeStep, node: Node): void {
  const object = objectOf(step);
  if (!matchesNode(policy.managedNodes, node.facts)) findings.fail('node-not-managed', object);
  if (step.op !== 'cordon' || node.cordoned || findings.place.inRollback) return;
  const { maxUnschedulableNodes: most = Infinity, minSchedulableNodes: least = 0 } = policy.limits;
  // Each count is a pass over all nodes, so it is made only for a limit that is set.
  const cordoned = most < Infinity ? nodes.filter((one) => one.cordoned).length + 1 : 0;
  if (cordoned > most) findings.fail('max-unschedulable', object, { needed: most, found: cordoned });
  const left = least > 0 && isSchedulable(node) ? nodes.filter(isSchedulable).length - 1 : Infinity;
  if (left < least) findings.fail('min-schedulable', object, { needed: least, found: left });
}

export function checkWorkloadStep({ policy, findings }: World, step: WorkloadStep): void {
  const object = objectOf(step);
  const [, namespace = ''] = object.split('/');
  if (!matchesAny(policy.managedNamespaces, namespace)) findings.fail('namespace-not-managed', object);
  if (matchesAny(policy.protectedWorkloads, nameOf(object))) findings.fail('workload-protected', object);
  // A rollback only puts back what was there, which the limits need not allow.
  if (findings.place.inRollback) return;
  const { maxReplicas = Infinity, requireImageDigest } = policy.limits;
  if (step.op === 'scale' && step.replicas > maxReplicas)
    findings.fail('max-replicas', object, { needed: maxReplicas, found: step.replicas });
  if (step.op === 'set-image' && requireImageDigest && !step.image.includes('@'))
    findings.fail('digest-required', object, { found: step.image });
}

export function checkWaitStep({ policy, findings, planObject }: World, step: StepOf<'wait'>): void {
  const [needed, found] = [policy.limits.maxWaitSeconds ?? Infinity, step.timeoutSeconds ?? DEFAULT_WAIT_SECONDS];
  if (found > needed) findings.fail('max-wait', planObject, { needed, found });
}

export function approvalFor(world: World, plan: Plan): Verdict['approval'] {
  const { policy, workloads } = world;
  const isCritical = ({ facts, history }: Workload): boolean =>
    history !== undefined && matchesAny(policy.criticalWorkloads, nameOf(facts.object));
  const has = (op: Step['op']): boolean => plan.steps.some((step) => step.op === op);
  const applies = {
    always: true,
    drain: has('drain') || has('maintain'),
    critical: [...workloads.values()].some(isCritical),
    'scale-down': world.scaledDown,
    image: has('set-image'),
  };
  const reasons = approvalReasons.filter((reason) => policy.approvalRequiredFor.includes(reason) && applies[reason]);
  return world.accepted.size > 0 ? [...reasons, 'harm'] : reasons;
}
