// Which workloads are back in full when `kubectl rollout status` or `kubectl wait` returns.
import type { KubectlCall } from './kubectl.js';
import { awaitedByPods } from './pod-waits.js';
import { checkEnds, neverEnds, type WaitContext } from './progress.js';
import { kindOf, nodesNamed, type Reference, referencesOf, workloadsOf } from './targets.js';

/** kubernetes/kubectl, pkg/polymorphichelpers/rollout_status.go */
function awaitedByStatus(call: KubectlCall, context: WaitContext): string[] {
  const references = call.text('filename') === undefined ? referencesOf(call) : undefined;
  if (!call.isOn('watch', true)) return [];
  const objects = references ? workloadsOf(call, references, context.namespace(), context.cluster) : context.inFiles();
  for (const object of objects) {
    // kubectl fails at once for the OnDelete strategy.
    if (context.cluster.workloads.get(object)?.onDelete) throw neverEnds(object);
    checkEnds(object, context);
  }
  return objects;
}

function checkNodeWait(call: KubectlCall, references: Reference[], { cluster }: WaitContext): void {
  if (!/^condition=ready(=true)?$/i.test(call.text('for') ?? '')) throw call.badValue('for');
  const unready = nodesNamed(call, references, cluster).find((node) => !cluster.nodes.get(node)?.ready);
  if (unready !== undefined) throw neverEnds(`node/${unready}`);
}

/** Whether the condition means that all pods are back. It throws for one that the workload may never show. */
function showsAllReady(call: KubectlCall, object: string, context: WaitContext): boolean {
  const condition = call.text('for') ?? '';
  const { replicas, moving } = context.progressOf(object);
  const count = /^jsonpath=\{?\.status\.(?:ready|available)Replicas\}?=([1-9]\d*)$/.exec(condition)?.[1];
  const state = /^condition=(available|progressing)(=true)?$/i.exec(condition)?.[1]?.toLowerCase();
  if (count === undefined && state === undefined) throw call.badValue('for');
  // Only a Deployment has these conditions.
  if (state ? !object.startsWith('deployment/') : Number(count) !== replicas) throw neverEnds(object);
  checkEnds(object, context);
  // Old pods satisfy either condition while they last.
  if (moving.has('rollout') || moving.has('scale-down')) return false;
  // Available is true with up to maxUnavailable pods missing.
  const maxUnavailable = context.cluster.workloads.get(object)?.maxUnavailable(replicas);
  return count !== undefined || (state === 'available' && maxUnavailable === 0);
}

/** Such as a Job or a custom resource. That the wait ends is part of the assumption that each command succeeds. */
const isOfOtherKind = ({ operands }: KubectlCall): boolean =>
  operands.length > 0 &&
  operands.every(
    (operand, index) =>
      (index > 0 && !operand.includes('/')) ||
      (/^(?!all$)[\w.-]+$/.test(operand.split('/')[0] ?? '') && !kindOf(operand.split('/')[0] ?? '')),
  );

/** kubernetes/kubectl, pkg/cmd/wait. It lists its objects once, and returns when each shows the condition. */
function awaitedByCondition(call: KubectlCall, context: WaitContext): string[] {
  if (isOfOtherKind(call)) return [];
  const references = referencesOf(call);
  const areAll = (wanted: string): boolean => references.every(({ kind }) => kind === wanted);
  if (areAll('node')) {
    checkNodeWait(call, references, context);
    return [];
  }
  const namespace = call.isOn('all-namespaces') ? undefined : context.namespace();
  if (namespace === undefined && references.some(({ name }) => name !== undefined))
    throw call.badValue('all-namespaces');
  if (areAll('pod')) return awaitedByPods(call, references, namespace, context);
  return workloadsOf(call, references, namespace, context.cluster).filter((object) =>
    showsAllReady(call, object, context),
  );
}

export const awaitedBy = (call: KubectlCall, context: WaitContext): string[] =>
  call.verb === 'wait' ? awaitedByCondition(call, context) : awaitedByStatus(call, context);
