import type { Json, KubeObject } from '@planproof/testkit';
import { dump as toYaml } from 'js-yaml';

const NO_BEARING = /^(ReplicaSet|ControllerRevision|PersistentVolume|StorageClass|Namespace)$/;
const BUILT_IN = /^(kube-root-ca\.crt|default|kubernetes|system-.*-critical)$/;
/** Fields that the server fills in, and that decide none of the cases. */
const FILLED_IN =
  /^(terminationMessage.*|terminationGrace.*|imagePullPolicy|dnsPolicy|restartPolicy|schedulerName|securityContext|progressDeadline.*|revisionHistory.*|clusterIPs?|ipFamil.*|sessionAffinity|internalTraffic.*|.*kubernetes\.io\/os)$/;

const isReady = ({ status }: KubeObject): boolean =>
  status.conditions.some((condition: Json) => condition.type === 'Ready' && condition.status === 'True');

function factsOf(object: KubeObject): Json {
  const { kind, metadata, spec, status, data, value } = object;
  if (kind === 'Pod')
    return { node: spec.nodeName, ready: isReady(object), owner: metadata.ownerReferences?.[0]?.kind ?? 'none' };
  if (kind === 'Node')
    return { ready: isReady(object), labels: metadata.labels, ...spec, allocatable: status.allocatable };
  const { disruptionsAllowed, used, readyReplicas, phase } = status ?? {};
  return { ...spec, data, value, disruptionsAllowed, used, readyReplicas, phase };
}

/** What an approver would look up with kubectl: one line for each object. */
export const clusterState = (objects: KubeObject[]): string =>
  objects
    .filter(({ kind, metadata }) => !NO_BEARING.test(kind) && !BUILT_IN.test(metadata.name))
    .map((object) => {
      const { namespace, name } = object.metadata;
      const facts = JSON.stringify(factsOf(object), (key, value) => (FILLED_IN.test(key) ? undefined : value));
      const line = toYaml(JSON.parse(facts), { flowLevel: 0, lineWidth: -1 });
      return `${object.kind} ${namespace ? `${namespace}/` : ''}${name} ${line}`;
    })
    .join('');
