// Workloads and their pods as the reader works on them, before each reference becomes an index.
import type { Cause, PodState, WorkloadFacts } from '@planproof/kernel';
import type { Labels } from '../read/parts.js';
import type { Pod, Template } from '../read/pod.js';
import type { ClaimSpec, PodSpec } from '../read/pod-spec.js';
import type { Stage } from '../sync/stage.js';

/** A kind of pod: some that exist, or one that a controller would make. It becomes a shape. */
export interface Blueprint {
  namespace: string;
  labels: Labels;
  /** For a new pod: its template, and then its live siblings, which show what admission adds. */
  specs: PodSpec[];
  /** The first spec has yet to pass admission. */
  fromTemplate: boolean;
  claims: string[];
  /** What a StatefulSet would make, by name, where a claim does not exist. */
  claimTemplates?: Map<string, ClaimSpec>;
  /** Set if the template names its node, and so skips the scheduler. */
  nodeName: string;
  /** Set if an operator makes the pod for this one node. */
  home?: string;
  /** Why it is not known whether such a pod can be made. */
  unknown?: Cause;
  /** The pods that it stands for. Nothing for a new pod. */
  pods: DraftPod[] | undefined;
  group: DraftGroup;
  template?: Template;
  /** With no template, those of the live pod that it is like. */
  needs?: Pod['needs'];
  /** Set for a variant that a sync brings. It is resolved against the objects as that sync leaves them. */
  stage?: Stage;
  /** The forms of Service ports that send it traffic. */
  serves?: number[];
}

export interface DraftPod {
  source: Pod;
  node: number;
  state: PodState;
}

export interface DraftGroup {
  workload: DraftWorkload;
  live: Blueprint[];
  /** As the snapshot's `revisions`. Empty where no controller makes a pod. */
  revisions: Blueprint[];
  /** Pods that exist and have no node, and how many are wanted in all beyond those that have one. */
  unscheduled: Pod[];
  pending: number;
  claimsDeletedOnScale?: string[];
}

export interface DraftWorkload {
  facts: Omit<WorkloadFacts, 'groups' | 'laterOrdinals'>;
  namespace: string;
  groups: DraftGroup[];
  laterOrdinals?: DraftGroup;
  /** What it is after each sync that touches it. */
  variants?: DraftWorkload[];
}

export function blueprintsOf({ groups, laterOrdinals, variants }: DraftWorkload): Blueprint[] {
  const blueprints: Blueprint[] = [];
  for (const { live, revisions } of laterOrdinals ? [...groups, laterOrdinals] : groups) {
    for (const one of live) blueprints.push(one);
    blueprints.push(...revisions);
  }
  return variants ? [...blueprints, ...variants.flatMap(blueprintsOf)] : blueprints;
}

/** A terminating pod is a workload of its own, but for one that comes back in the same place. */
export const isLeaving = ({ pods, group }: Blueprint): boolean =>
  pods?.[0]?.source.terminating === true && group.workload.facts.kind !== 'fixed';

export const unmodelled = (name: string): Cause => ({ trigger: 'unmodelled-field', name });

/** A pod made from a template. `siblings` are the pods that were made from it before. */
export function fromTemplate(
  group: DraftGroup,
  template: Template,
  siblings: readonly PodSpec[],
  labels: Labels = {},
): Blueprint {
  return {
    namespace: group.workload.namespace,
    labels: { ...template.labels, ...labels },
    specs: [template.spec, ...siblings],
    fromTemplate: true,
    claims: template.claims,
    nodeName: template.nodeName,
    pods: undefined,
    group,
    template,
  };
}

/** A new pod like one that exists or, with `pods`, a kind of live pod. */
export function likePod(
  group: DraftGroup,
  { namespace, labels, spec, claims, needs }: Pod,
  pods?: DraftPod[],
): Blueprint {
  return { namespace, labels, specs: [spec], fromTemplate: false, claims, needs, nodeName: '', pods, group };
}

export const distinctSpecs = (pods: readonly Pod[]): PodSpec[] => [...new Set(pods.map(({ spec }) => spec))];
