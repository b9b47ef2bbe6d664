// The other objects without which a pod does not start. Only names and keys are kept.
import type { Raw } from './pod-spec.js';

export interface Need {
  kind: 'ConfigMap' | 'Secret' | 'ServiceAccount';
  name: string;
  key?: string;
}

function* needsOfSource(kind: Need['kind'], source: Raw, name: unknown = source?.name): Generator<Need> {
  if (!source || source.optional) return;
  const keys: unknown[] = source.key === undefined ? (source.items ?? []).map(({ key }: Raw) => key) : [source.key];
  if (keys.length === 0) yield { kind, name: `${name}` };
  for (const key of keys) yield { kind, name: `${name}`, key: `${key}` };
}

/** makeEnvironmentVariables in pkg/kubelet/kubelet_pods.go, and pkg/volume. A missing pull secret is only a warning. */
export function pickNeeds(spec: Raw): Need[] {
  const needs: Need[] = [];
  const account = spec.serviceAccountName || spec.serviceAccount;
  if (account) needs.push({ kind: 'ServiceAccount', name: `${account}` });
  const mounted = new Set<unknown>();
  for (const { env, envFrom, volumeMounts } of [...(spec.containers ?? []), ...(spec.initContainers ?? [])]) {
    for (const { valueFrom } of env ?? []) {
      if (!valueFrom) continue;
      needs.push(
        ...needsOfSource('ConfigMap', valueFrom.configMapKeyRef),
        ...needsOfSource('Secret', valueFrom.secretKeyRef),
      );
    }
    for (const { configMapRef, secretRef } of envFrom ?? [])
      needs.push(...needsOfSource('ConfigMap', configMapRef), ...needsOfSource('Secret', secretRef));
    for (const { name } of volumeMounts ?? []) mounted.add(name);
  }
  // The kubelet sets up no volume that no container mounts: processPodVolumes in the volume manager.
  for (const volume of (spec.volumes ?? []).filter(({ name }: Raw) => mounted.has(name))) {
    for (const { configMap, secret } of volume.projected?.sources ?? [volume])
      needs.push(
        ...needsOfSource('ConfigMap', configMap),
        ...needsOfSource('Secret', secret, secret?.secretName ?? secret?.name),
      );
  }
  return needs;
}

/** A port that a probe names and its container lacks, so that it never succeeds: ResolveContainerPort in pkg/probe. */
export function lostProbePort(spec: Raw): string | undefined {
  for (const { ports, readinessProbe, startupProbe } of [...(spec.containers ?? []), ...(spec.initContainers ?? [])]) {
    for (const probe of [readinessProbe, startupProbe]) {
      const port = (probe?.httpGet ?? probe?.tcpSocket)?.port;
      const isName = typeof port === 'string' && !/^\d+$/.test(port);
      if (isName && !ports?.some(({ name }: Raw) => name === port)) return port;
    }
  }
  return undefined;
}
