// What the API server fills in or drops, so that it is no change when only one side has it.
// kubernetes/kubernetes: pkg/apis/core/v1/defaults.go, pkg/apis/apps/v1/defaults.go, pkg/apis/batch/v1/defaults.go.

export type Fields = Record<string, unknown>;

/** Keyed by a field's name, after the name of the field or list that holds it. `*` is any holder. */
const DEFAULTS: Record<string, unknown> = {
  'spec.revisionHistoryLimit': 10,
  'spec.progressDeadlineSeconds': 600,
  'spec.minReadySeconds': 0,
  'spec.paused': false,
  'spec.podManagementPolicy': 'OrderedReady',
  'spec.serviceName': '',
  'strategy.type': 'RollingUpdate',
  'updateStrategy.type': 'RollingUpdate',
  'rollingUpdate.partition': 0,
  'persistentVolumeClaimRetentionPolicy.whenDeleted': 'Retain',
  'persistentVolumeClaimRetentionPolicy.whenScaled': 'Retain',
  'volumeClaimTemplates.apiVersion': 'v1',
  'volumeClaimTemplates.kind': 'PersistentVolumeClaim',
  'spec.volumeMode': 'Filesystem',
  'status.phase': 'Pending',
  'spec.minReplicas': 1,

  'spec.restartPolicy': 'Always',
  'spec.dnsPolicy': 'ClusterFirst',
  'spec.schedulerName': 'default-scheduler',
  'spec.terminationGracePeriodSeconds': 30,
  'spec.hostNetwork': false,
  'spec.hostPID': false,
  'spec.hostIPC': false,
  'spec.priorityClassName': '',
  '*.terminationMessagePath': '/dev/termination-log',
  '*.terminationMessagePolicy': 'File',
  '*.stdin': false,
  '*.tty': false,
  'ports.protocol': 'TCP',
  'env.value': '',
  'fieldRef.apiVersion': 'v1',
  'resourceFieldRef.divisor': '0',
  'volumeMounts.readOnly': false,
  'volumeMounts.subPath': '',
  'persistentVolumeClaim.readOnly': false,
  'emptyDir.medium': '',
  'hostPath.type': '',
  '*.defaultMode': 0o644,
  'serviceAccountToken.expirationSeconds': 3600,
  'httpGet.scheme': 'HTTP',
  'httpGet.path': '/',
  'grpc.service': '',
  '*.initialDelaySeconds': 0,
  '*.successThreshold': 1,
  '*.failureThreshold': 3,
  ...Object.fromEntries(
    ['liveness', 'readiness', 'startup'].flatMap((probe) => [
      [`${probe}Probe.timeoutSeconds`, 1],
      [`${probe}Probe.periodSeconds`, 10],
    ]),
  ),
};

const DEFAULTS_OF_KIND: Record<string, Fields> = {
  Deployment: { 'rollingUpdate.maxSurge': '25%', 'rollingUpdate.maxUnavailable': '25%' },
  StatefulSet: { 'rollingUpdate.maxUnavailable': 1 },
  DaemonSet: { 'rollingUpdate.maxSurge': 0, 'rollingUpdate.maxUnavailable': 1 },
  Secret: { '*.type': 'Opaque' },
  Service: {
    'spec.type': 'ClusterIP',
    'spec.sessionAffinity': 'None',
    'spec.ipFamilyPolicy': 'SingleStack',
    'spec.internalTrafficPolicy': 'Cluster',
    'spec.externalTrafficPolicy': 'Cluster',
    'spec.allocateLoadBalancerNodePorts': true,
  },
};

/** Objects that mean the same empty as absent. Others do not: `emptyDir: {}` is a volume, and `selector: {}` selects all. */
export const SAME_WHEN_EMPTY = new Set([
  ...['metadata', 'labels', 'annotations', 'status', 'data', 'nodeSelector', 'affinity', 'matchLabels'],
  ...['resources', 'limits', 'requests', 'securityContext'],
  ...['strategy', 'updateStrategy', 'rollingUpdate', 'persistentVolumeClaimRetentionPolicy'],
]);

const pullPolicyOf = (image: unknown): string =>
  /:latest(@|$)|(^|\/)[^/:@]+$/.test(String(image)) ? 'Always' : 'IfNotPresent';

/** The value that the server gives to `key` where `holder`, a field called `holderName`, leaves it out. */
export function defaultOf(kind: string, holderName: string, key: string, holder: Fields): unknown {
  if (key === 'imagePullPolicy') return pullPolicyOf(holder.image);
  if (key === 'serviceAccount') return holder.serviceAccountName;
  if (key === 'serviceAccountName') return holder.serviceAccount;
  if (key === 'targetPort') return holder.port;
  const defaults = [DEFAULTS_OF_KIND[kind], DEFAULTS];
  return defaults
    .map((table) => table?.[`${holderName}.${key}`] ?? table?.[`*.${key}`])
    .find((value) => value !== undefined);
}

const SET_BY_TOOLS =
  /^((\w+\.toolkit\.fluxcd|argocd\.argoproj)\.io\/|meta\.helm\.sh\/|(deployment|kubectl)\.kubernetes\.io\/|deprecated\.daemonset\.|app\.kubernetes\.io\/(managed-by|instance)$|kubernetes\.io\/(change-cause|metadata\.name)$)/;

/** Whether the server or a delivery tool keeps this field of a live object, whatever the manifest says. */
export function isKeptByCluster(kind: string, path: string[], key: string): boolean {
  const holder = path.join('.');
  if (holder === 'metadata.labels' || holder === 'metadata.annotations') return SET_BY_TOOLS.test(key);
  if (holder === 'spec.template.metadata.annotations') return key === 'kubectl.kubernetes.io/restartedAt';
  if (holder === 'metadata') return key !== 'labels' && key !== 'annotations';
  if (kind === 'Service') return /^(clusterIPs?|ipFamilies|nodePort|healthCheckNodePort)$/.test(key);
  if (kind === 'PersistentVolumeClaim') return key === 'volumeName' || key === 'storageClassName';
  return kind === 'Namespace' && key === 'spec';
}
