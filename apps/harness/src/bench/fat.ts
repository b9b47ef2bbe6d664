// What real pods and nodes carry beside the few fields that a verdict depends on. A reader must get past all of it.
import type { Json, KubeObject } from '@planproof/testkit';
import { CREATED } from '@planproof/testkit';
import type { Dice } from '../generator/dice.js';

const SETTINGS = ['CART', 'CATALOG', 'PAYMENT', 'SEARCH', 'SESSION', 'TRACING'].flatMap((service) =>
  ['URL', 'FALLBACK_URL', 'METRICS_URL'].map((setting) => `${service}_${setting}`),
);
const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';

const probe = (path: string): Json => ({
  failureThreshold: 3,
  httpGet: { path, port: 8080, scheme: 'HTTP' },
  periodSeconds: 10,
  successThreshold: 1,
  timeoutSeconds: 1,
});
const fromField = (fieldPath: string): Json => ({ fieldRef: { apiVersion: 'v1', fieldPath } });

function fattenTemplate({ metadata, spec }: Json): void {
  const { app } = metadata.labels;
  Object.assign(metadata.labels, { 'app.kubernetes.io/name': app, 'app.kubernetes.io/part-of': 'storefront' });
  Object.assign(spec, { dnsPolicy: 'ClusterFirst', serviceAccountName: app, securityContext: { runAsNonRoot: true } });
  spec.volumes = [...(spec.volumes ?? []), { name: 'config', configMap: { defaultMode: 420, name: app } }];
  Object.assign(spec.containers[0], {
    env: [
      { name: 'POD_NAME', valueFrom: fromField('metadata.name') },
      ...SETTINGS.map((name) => ({ name, value: `${name.toLowerCase()}.${app}.svc:8080` })),
    ],
    imagePullPolicy: 'IfNotPresent',
    livenessProbe: probe('/healthz'),
    readinessProbe: probe('/readyz'),
    ports: [...(spec.containers[0].ports ?? []), { containerPort: 8080, name: 'http', protocol: 'TCP' }],
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] }, readOnlyRootFilesystem: true },
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    volumeMounts: [{ mountPath: '/etc/app', name: 'config', readOnly: true }],
  });
}

/** Admission and the kubelet add parts that differ from pod to pod. */
function fattenPod(pod: KubeObject, dice: Dice): void {
  fattenTemplate(pod);
  const unique = (): string => dice.between(2 ** 28, 2 ** 30).toString(16);
  const address = (): string => `10.${dice.between(0, 255)}.${dice.between(0, 255)}.${dice.between(1, 254)}`;
  const token = `kube-api-access-${unique().slice(3)}`;
  const [container] = pod.spec.containers;
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { items: [{ key: 'ca.crt', path: 'ca.crt' }], name: 'kube-root-ca.crt' } },
    { downwardAPI: { items: [{ ...fromField('metadata.namespace'), path: 'namespace' }] } },
  ];
  pod.metadata.resourceVersion = String(dice.between(1e6, 1e9));
  pod.spec.volumes.push({ name: token, projected: { defaultMode: 420, sources } });
  container.volumeMounts.push({ mountPath: TOKEN_PATH, name: token, readOnly: true });
  const running = {
    containerID: `containerd://${unique().repeat(8)}`,
    image: container.image,
    name: container.name,
    ready: true,
    restartCount: 0,
    state: { running: { startedAt: CREATED } },
  };
  Object.assign(pod.status, { containerStatuses: [running], hostIP: address(), podIP: address(), startTime: CREATED });
  for (const type of ['Initialized', 'ContainersReady'])
    pod.status.conditions.unshift({ lastProbeTime: null, lastTransitionTime: CREATED, status: 'True', type });
}

export function fattened(object: KubeObject, dice: Dice): KubeObject {
  if (object.kind === 'Pod') fattenPod(object, dice);
  else if (object.spec?.template) fattenTemplate(object.spec.template);
  else if (object.kind === 'Node')
    object.status.images = SETTINGS.slice(0, 8).map((name) => ({
      names: [`registry.example/${name}:1`],
      sizeBytes: 50_000_000,
    }));
  return object;
}
