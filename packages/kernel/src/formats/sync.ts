// A sync is a set of writes that a delivery tool makes at once, in any order, with no wait. The reader resolves it in
// the same run as the snapshot, and each number here is a place in one of that snapshot's lists. No file holds one.
import type { Cause, Charge, Lack, WorkloadFacts } from './snapshot.js';

/** It stands among the steps of a script or of a check of manifests, and never in a plan. */
export interface SyncStep {
  op: 'sync';
  sync: number;
  /** The tool that owns the objects makes it, so no GitOps controller undoes it. It is followed until all is at rest. */
  isDelivery?: boolean | undefined;
}

export interface WriteRefusal {
  reason: 'version-not-served' | 'no-namespace' | 'immutable-field' | 'selector-misses-template' | 'invalid-field';
  field?: string;
  name?: string;
}

/** A write that changes an object, or that the API server refuses. */
export interface WriteFacts {
  object: string;
  /** Of a Namespace, its own name. */
  namespace?: string | undefined;
  refused?: WriteRefusal | undefined;
  /** It deletes a claim, a volume, a Namespace or a CustomResourceDefinition, and so all that they hold. */
  destroys?: boolean | undefined;
  /** What it adds to the use of quotas, or takes from it. */
  charges: Charge[];
  unknown?: Cause | undefined;
}

/** A workload that a write changes, or whose new pods a write to another object can change. */
export interface WorkloadChange {
  workload: number;
  /** Its facts from here on. Each group has no pods, and its revisions are the new variants. */
  to: WorkloadFacts;
  /** A write names it, or its autoscaler. */
  isWritten: boolean;
  /** Its controller replaces each pod. */
  rolls: boolean;
  /** Under `OnDelete`, each pod gets the new template only when someone deletes it. It does not roll. */
  awaitsDeletion: boolean;
  /** The write itself sets another count. An autoscaler's new range can too. */
  setsCount: boolean;
  /** The objects whose deletion takes it away: itself, or its namespace. */
  deletedWith?: string[] | undefined;
  /** The nodes on which a DaemonSet wants a pod. */
  nodes?: number[] | undefined;
}

/** A port of a Service whose form, or whose pods, the sync changes. */
export interface ServicePort {
  object: string;
  /** Such as `80/TCP`. */
  port: string;
  /** Each form is a number in the `serves` of the shapes that it sends traffic to. */
  before: number;
  /** Nothing if the sync removes the port. */
  after: number | undefined;
  /** Those with a shape that serves either form. */
  workloads: number[];
}

/** An Ingress or an autoscaler that names what will not exist. */
export type LostTarget = { object: string; target: Lack };

export interface SyncFacts {
  writes: WriteFacts[];
  workloads: WorkloadChange[];
  /** Each form of a budget or a quota is an entry of its own in the snapshot. */
  budgets: { starts: number[]; ends: number[] };
  quotas: { starts: number[]; ends: number[] };
  ports: ServicePort[];
  lostTargets: LostTarget[];
}
