// Which workloads are back in full when `kubectl rollout status` or `kubectl wait` returns.
import type { ClusterFacts } from './facts.js';
import type { KubectlCall } from './kubectl.js';
import { referencesOf, selectedWorkloads, workloadsOf } from './targets.js';
import { Unaccounted } from './unaccounted.js';

/** What the script has done to a workload. */
export interface Progress {
  replicas: number;
  /** Its template has changed at some time, so each of its pods is or will be new. */
  renewed: boolean;
  /** What it has started since its last wait. */
  moving: Set<'rollout' | 'scale-up' | 'scale-down'>;
}

export interface WaitContext {
  cluster: ClusterFacts;
  namespace(): string;
  progressOf(object: string): Progress;
}

/** kubectl waits for every pod, also one that was sick before; the kernel waits only for those that the plan moves. */
function checkEnds(object: string, { cluster, progressOf }: WaitContext): string {
  const { renewed, replicas } = progressOf(object);
  if (cluster.workloads.get(object)?.allReady === false && !renewed && replicas > 0) {
    throw new Unaccounted('script-never-ends', object);
  }
  return object;
}

/** kubernetes/kubectl, pkg/polymorphichelpers/rollout_status.go */
function awaitedByStatus(call: KubectlCall, context: WaitContext): string[] {
  const references = referencesOf(call).filter(({ kind }) => kind !== 'daemonset');
  if (references.length === 0 || !call.isOn('watch', true)) return [];
  return workloadsOf(call, references, context.namespace(), context.cluster).map((object) => {
    // kubectl fails at once for the OnDelete strategy.
    if (context.cluster.workloads.get(object)?.onDelete) throw new Unaccounted('script-never-ends', object);
    return checkEnds(object, context);
  });
}

/** kubernetes/kubectl, pkg/cmd/wait. It lists its objects once, and returns when each shows the condition. */
function awaitedByCondition(call: KubectlCall, context: WaitContext): string[] {
  const { cluster, progressOf } = context;
  const condition = call.text('for');
  if (condition === undefined) throw call.badValue('for');
  const references = referencesOf(call);
  if (references.some(({ kind }) => kind === 'node')) return [];
  const namespace = call.isOn('all-namespaces') ? undefined : context.namespace();
  if (namespace === undefined && references.some(({ name }) => name !== undefined))
    throw call.badValue('all-namespaces');

  // The list holds a Deployment's replacements for evicted pods, which start while the drain still runs. It can miss a
  // StatefulSet's, which start later, those that a quota holds back, and those of a scale or a rollout.
  if (
    references[0]?.kind === 'pod' &&
    references[0].name === undefined &&
    /^condition=ready(=true)?$/i.test(condition)
  ) {
    const prefix = namespace === undefined ? 'deployment/' : `deployment/${namespace}/`;
    const selected = selectedWorkloads(call, cluster, prefix, ({ podLabels }) => podLabels);
    return selected
      .filter((object) => progressOf(object).moving.size === 0 && !cluster.workloads.get(object)?.hasQuota)
      .map((object) => checkEnds(object, context));
  }

  const onWorkloads = references.filter(({ kind }) => kind === 'deployment' || kind === 'statefulset');
  if (onWorkloads.length !== references.length) return [];
  const count = /^jsonpath=\{\.status\.(?:ready|available)Replicas\}=([1-9]\d*)$/.exec(condition)?.[1];
  const showsAllReady = (object: string): boolean => {
    const { replicas, moving } = progressOf(object);
    // Old pods satisfy either condition while they last.
    if (moving.has('rollout') || moving.has('scale-down')) return false;
    if (count !== undefined) return Number(count) === replicas;
    // Available is true with up to maxUnavailable pods missing.
    return (
      /^condition=available(=true)?$/i.test(condition) && cluster.workloads.get(object)?.maxUnavailable(replicas) === 0
    );
  };
  return workloadsOf(call, references, namespace, cluster)
    .filter(showsAllReady)
    .map((object) => checkEnds(object, context));
}

export const awaitedBy = (call: KubectlCall, context: WaitContext): string[] =>
  call.verb === 'wait' ? awaitedByCondition(call, context) : awaitedByStatus(call, context);
