// The objects that a write names on its command line.
import type { KubeObject } from '../../manifests/objects.js';
import type { KubectlCall } from '../kubectl.js';
import { Unaccounted } from '../unaccounted.js';

/** Each kind with its API version, and its plural and short names as `kubectl api-resources` shows them. */
const RESOURCES = `
  apps/v1 Deployment deployments deploy
  apps/v1 StatefulSet statefulsets sts
  apps/v1 DaemonSet daemonsets ds
  batch/v1 Job jobs
  batch/v1 CronJob cronjobs cj
  policy/v1 PodDisruptionBudget poddisruptionbudgets pdb
  autoscaling/v2 HorizontalPodAutoscaler horizontalpodautoscalers hpa
  networking.k8s.io/v1 Ingress ingresses ing
  networking.k8s.io/v1 NetworkPolicy networkpolicies netpol
  v1 ConfigMap configmaps cm
  v1 LimitRange limitranges limits
  v1 Namespace namespaces ns
  v1 Node nodes no
  v1 PersistentVolumeClaim persistentvolumeclaims pvc
  v1 ResourceQuota resourcequotas quota
  v1 Secret secrets
  v1 Service services svc
  v1 ServiceAccount serviceaccounts sa`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

export type Type = Pick<KubeObject, 'apiVersion' | 'kind'>;

export function typeOf(written: string): Type | undefined {
  const [name, ...rest] = written.toLowerCase().split('.');
  const [apiVersion = '', kind] =
    RESOURCES.find(([, ...names]) => names.some((one) => one.toLowerCase() === name)) ?? [];
  const group = rest.join('.').replace(/^v1\./, '');
  return kind && (group === '' || apiVersion.startsWith(`${group}/`)) ? { apiVersion, kind } : undefined;
}

/** No name means all that `-l` or `--all` selects. */
export interface Resource extends Type {
  name: string | undefined;
}

/** `TYPE NAME…`, `TYPE/NAME…`, or `TYPE` with `-l` or `--all`. */
export function resourcesOf(call: KubectlCall, operands: readonly string[]): Resource[] {
  const [first = '', ...names] = operands;
  const takesAll = call.isOn('all') || call.text('selector') !== undefined;
  const pairs = first.includes('/')
    ? operands.map((operand) => operand.split('/'))
    : names.map((name) => [first, name]);
  if (takesAll === pairs.length > 0 || (call.isOn('all') && call.text('selector')))
    throw new Unaccounted('script-argument', call.name);
  return (takesAll ? [[first]] : pairs).map(([written = '', name, ...more]) => {
    const type = typeOf(written);
    if (type === undefined) throw new Unaccounted('script-command', `${call.name} ${written}`);
    if (name === '' || more.length > 0) throw new Unaccounted('script-argument', written);
    return { ...type, name };
  });
}

/** The operands before the first `KEY=VALUE` or `KEY-`, and those from there on. */
export function splitAtPairs({ operands }: KubectlCall, isPair = /=|-$/): [resources: string[], pairs: string[]] {
  const first = operands.findIndex((operand) => isPair.test(operand));
  return first < 0 ? [operands, []] : [operands.slice(0, first), operands.slice(first)];
}
