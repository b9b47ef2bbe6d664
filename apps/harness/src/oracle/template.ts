import { isDeepStrictEqual } from 'node:util';
import {
  type ConfigMapPart,
  DEFAULTS,
  type Template as Spec,
  splitName,
  type VolumePart,
  type WorkloadPart,
} from '@planproof/testkit';
import { type Form, ofKind } from './forms.js';

/** What a pod of one revision is and needs. */
export interface Template {
  spec: Spec;
  cpu: number;
  memory: number;
  priority: number;
  labels: Record<string, string>;
  volume: VolumePart | undefined;
  /** For each object without which the API server refuses the pod, the forms that will do. */
  neededToExist: Form[][];
  /** The same, for those without which it is made and never runs. */
  neededToStart: Form[][];
}

export function templateOf(part: WorkloadPart, forms: Form[]): Template {
  const { namespace, name: app } = splitName(part.name);
  const named = (kind: Form['part']['kind'], name: string): Form[] =>
    ofKind(forms, kind).filter((form) => isDeepStrictEqual(splitName(form.part.name), { namespace, name }));
  const [config, key] = part.config?.split('/') ?? [];
  const hasKey = (form: Form): boolean => !key || (form.part as ConfigMapPart).keys.includes(key);
  const claims = part.claim ? named('PersistentVolumeClaim', part.claim) : [];
  // A cluster has the PriorityClasses that its first workloads name, and no sync writes one.
  const users = (): Form[] =>
    forms.flatMap(({ part: other, write }) =>
      'on' in other && other.priority === part.priority && other !== write?.after
        ? [{ part: other, write: undefined }]
        : [],
    );
  return {
    spec: part,
    cpu: (part.cpu ?? DEFAULTS.cpu) + (part.sidecarCpu ?? 0),
    memory: (part.memory ?? DEFAULTS.memory) + (part.sidecarCpu ? DEFAULTS.sidecarMemory : 0),
    priority: part.priority ?? 0,
    labels: { app, ...part.labels },
    volume: claims[0]?.part as VolumePart | undefined,
    neededToExist: [
      ...(part.serviceAccount ? [named('ServiceAccount', part.serviceAccount)] : []),
      ...(part.priority ? [users()] : []),
    ],
    neededToStart: [...(config ? [named('ConfigMap', config).filter(hasKey)] : []), ...(part.claim ? [claims] : [])],
  };
}

const OUTSIDE_THE_TEMPLATE = [
  ...['on', 'replicas', 'selects', 'raw', 'sidecarCpu', 'backoffLimit'],
  ...['maxSurge', 'maxUnavailable', 'recreate', 'paused', 'onDelete', 'partition', 'deletesClaims'],
];

export function templatesDiffer(before: WorkloadPart, after: WorkloadPart): boolean {
  const inside = (part: WorkloadPart): unknown =>
    Object.fromEntries(
      Object.entries({ cpu: DEFAULTS.cpu, memory: DEFAULTS.memory, ...part }).filter(
        ([key]) => !OUTSIDE_THE_TEMPLATE.includes(key),
      ),
    );
  return !isDeepStrictEqual(inside(before), inside(after));
}

export function hasLabels(labels: Record<string, string>, selector: Record<string, string> | undefined): boolean {
  for (const key in selector) if (labels[key] !== selector[key]) return false;
  return true;
}
