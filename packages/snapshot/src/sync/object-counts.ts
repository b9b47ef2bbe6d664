// What an object other than a pod takes from quotas: pkg/quota/v1/evaluator/core.
import type { Charge } from '@planproof/kernel';
import { ONE } from '../quantity.js';
import type { Kind } from '../read/kinds.js';
import { groupOf } from '../read/parts.js';
import type { Raw } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import type { Quotas } from '../resolve/quotas.js';
import type { Volumes } from '../resolve/volumes.js';

const pluralOf = (kind: string): string => kind.toLowerCase().replace(/s$/, 'se').replace(/y$/, 'ie').concat('s');

interface Counted {
  store: Store;
  quotas: Quotas;
  volumes: Volumes;
}

/** `object` needs only a kind and a name: the rest is read from the store. */
export function chargesOf(
  { apiVersion, kind, metadata: { name, namespace } }: Raw,
  { store, quotas, volumes }: Counted,
): Charge[] {
  if (!quotas.governs(namespace)) return [];
  const claim = kind === 'PersistentVolumeClaim' && store.get(kind, name, namespace)?.spec;
  if (claim)
    return quotas.forClaims(namespace, [
      { spec: claim, className: claim.storageClassName || volumes.classOf(claim)?.metadata.name },
    ]);
  const [plural, group] = [pluralOf(kind), groupOf(apiVersion)];
  const usage = new Map([[`count/${group ? `${plural}.${group}` : plural}`, ONE]]);
  if (!group) usage.set(plural, ONE);
  const service = kind === 'Service' && store.get(kind, name, namespace)?.spec;
  if (service && service.type === 'LoadBalancer') usage.set('services.loadbalancers', ONE);
  if (service && /^(LoadBalancer|NodePort)$/.test(service.type))
    usage.set('services.nodeports', ONE * BigInt(service.ports.length));
  return quotas.forObjects(namespace, usage);
}

export function addedCharges(before: readonly Charge[], after: readonly Charge[]): Charge[] {
  const had = new Map(before.map(({ quota, amount }) => [quota, amount]));
  return after
    .map(({ quota, amount }) => ({ amount: amount - (had.get(quota) ?? 0), quota }))
    .filter(({ amount }) => amount !== 0);
}

const COUNTED_KINDS: [string, Kind[]][] = [
  ['v1', ['Service', 'ConfigMap', 'Secret', 'ServiceAccount', 'PersistentVolumeClaim']],
  ['apps/v1', ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet']],
  ['batch/v1', ['Job', 'CronJob']],
];

/** A limit that a sync adds has no status yet, so its use is counted from the objects. */
export function countObjects(counted: Counted): void {
  const { store, quotas } = counted;
  if (!quotas.facts.some(({ absent }) => absent)) return;
  const used = new Map<number, number>();
  for (const [apiVersion, kinds] of COUNTED_KINDS) {
    const objects = kinds.flatMap((kind) => store.all(kind).map(({ metadata }) => ({ apiVersion, kind, metadata })));
    for (const { quota, amount } of objects.flatMap((one) => chargesOf(one, counted)))
      used.set(quota, (used.get(quota) ?? 0) + amount);
  }
  for (const [index, line] of quotas.facts.entries())
    if (line.absent) line.used = Math.max(line.used, used.get(index) ?? 0);
}
