// `kubectl wait` on pods. It lists them once, and fails if the list is empty or one never shows the condition.
import type { KubectlCall } from './kubectl.js';
import { checkEnds, losesItsPods, neverEnds, type WaitContext } from './progress.js';
import { type Reference, selectorTest } from './targets.js';
import { Unaccounted } from './unaccounted.js';

/** Each of these holds for a pod that is Ready. */
const WHEN_READY =
  /^(condition=(ready|containersready|initialized|podscheduled)(=true)?|jsonpath=\{?\.status\.phase\}?=Running)$/i;

function hasLeft(pod: string, { cluster, drained, progressOf }: WaitContext): boolean {
  const { workload = '', node = '' } = cluster.podNamed(pod) ?? {};
  if (!cluster.workloads.has(workload) || workload.startsWith('daemonset/')) return false;
  return losesItsPods(progressOf(workload)) || (drained.has(node) && workload.startsWith('deployment/'));
}

function checkNamedPod(pod: string, isDeletion: boolean, context: WaitContext): void {
  const { cluster } = context;
  const isUnready = cluster.unreadyPods.some(({ name }) => name === pod);
  const workload = cluster.podNamed(pod)?.workload;
  // A StatefulSet's pod comes back under the same name.
  const returns = workload?.startsWith('statefulset/') && context.progressOf(workload).replicas > 0;
  const exists = workload === undefined ? isUnready : returns || !hasLeft(pod, context);
  if (isDeletion ? exists : !exists || isUnready) throw neverEnds(`pod/${pod}`);
}

/** The Deployments and StatefulSets whose pods the call selects. */
function selectedOwners(call: KubectlCall, namespace: string | undefined, context: WaitContext): string[] {
  const { cluster, drained, progressOf } = context;
  const isSelected = selectorTest(call.text('selector'));
  const isNear = (name: string): boolean => namespace === undefined || name.startsWith(`${namespace}/`);

  // A drain deletes the finished pods of its node.
  for (const { name, labels, finishedOn } of cluster.unreadyPods) {
    if (!isNear(name) || !isSelected(labels) || drained.has(finishedOn ?? '')) continue;
    const workload = cluster.podNamed(name)?.workload ?? '';
    const isReplaced = cluster.workloads.has(workload) && losesItsPods(progressOf(workload));
    if (!isReplaced) throw neverEnds(`pod/${name}`);
  }

  const near = cluster.podOwners.filter(({ object }) => isNear(object.slice(object.indexOf('/') + 1)));
  const owners = near.filter(({ podLabels }) => podLabels && isSelected(podLabels)).map(({ object }) => object);
  const mayFindPod = near.some(({ podLabels }) => !podLabels) || owners.some((one) => progressOf(one).replicas > 0);
  if (!mayFindPod && call.text('for') !== 'delete') throw new Unaccounted('script-no-match', call.name);
  return [...new Set(owners)]
    .filter((object) => cluster.workloads.has(object) && !object.startsWith('daemonset/'))
    .sort();
}

export function awaitedByPods(
  call: KubectlCall,
  references: Reference[],
  namespace: string | undefined,
  context: WaitContext,
): string[] {
  const { cluster, progressOf } = context;
  const condition = call.text('for') ?? '';
  if (condition !== 'delete' && !WHEN_READY.test(condition)) throw call.badValue('for');
  if (references[0]?.name !== undefined) {
    for (const { name } of references) checkNamedPod(`${namespace}/${name}`, condition === 'delete', context);
    return [];
  }

  const owners = selectedOwners(call, namespace, context);
  if (condition === 'delete') {
    const staying = owners.find((object) => progressOf(object).replicas > 0);
    if (staying !== undefined) throw neverEnds(staying);
    return owners;
  }
  for (const object of owners) checkEnds(object, context);
  if (!/^condition=ready/i.test(condition)) return [];
  // The list holds a Deployment's replacements for evicted pods, which start while the drain still runs. It can miss a
  // StatefulSet's, which start later, those that a quota holds back, and those of a scale or a rollout.
  return owners.filter(
    (object) =>
      object.startsWith('deployment/') &&
      progressOf(object).moving.size === 0 &&
      !cluster.workloads.get(object)?.hasQuota,
  );
}
