import type { Json } from './parts.js';

export interface KubeObject extends Json {
  apiVersion: string;
  kind: string;
  metadata: Json;
}

export const CREATED = '2025-01-01T00:00:00Z';
export const TOPOLOGY_KEYS = { node: 'kubernetes.io/hostname', zone: 'topology.kubernetes.io/zone' };

/** An object with the metadata that the API server adds. */
export function object(apiVersion: string, kind: string, metadata: Json, body: Json): KubeObject {
  const uid = [kind.toLowerCase(), metadata.namespace, metadata.name].filter(Boolean).join('.');
  return { apiVersion, kind, metadata: { uid, creationTimestamp: CREATED, generation: 1, ...metadata }, ...body };
}

export const ownedBy = ({ apiVersion, kind, metadata }: KubeObject): Json[] => [
  { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true, blockOwnerDeletion: true },
];

const isRecord = (value: unknown): value is Json => typeof value === 'object' && !!value && !Array.isArray(value);

export function merged<T extends Json>(base: T, overrides: Json | undefined): T {
  if (!overrides) return base;
  const result: Json = { ...base };
  for (const [key, value] of Object.entries(overrides))
    result[key] = isRecord(value) && isRecord(base[key]) ? merged(base[key], value) : value;
  return result as T;
}

export const isLive = (pod: KubeObject): boolean => !pod.metadata.deletionTimestamp && !isFinished(pod);
export const isFinished = (pod: KubeObject): boolean => ['Succeeded', 'Failed'].includes(pod.status.phase);
export const isReady = (pod: KubeObject): boolean =>
  isLive(pod) && pod.status.conditions.some(({ type, status }: Json) => type === 'Ready' && status === 'True');
