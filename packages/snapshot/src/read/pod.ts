// What is kept of a pod. Clusters hold many pods and few kinds of pod, so labels and specs are checked once and shared.
import * as z from 'zod';
import { parseQuantity } from '../quantity.js';
import { isCrashing } from './health.js';
import { lostProbePort, type Need, pickNeeds } from './needs.js';
import { parserOf } from './parser.js';
import { type Labels, labels, type Owner, ownerReferences } from './parts.js';
import { type PodSpec, pickClaims, pickPodSpec, podSpecSchema, type Raw } from './pod-spec.js';
import { SharedValues } from './shared.js';

export interface Pod {
  name: string;
  namespace: string;
  labels: Labels;
  owner: Owner | undefined;
  spec: PodSpec;
  claims: string[];
  /** Only of a pod that may be the model of its replacement, since no template describes it. */
  needs: Need[] | undefined;
  /** Empty while it waits for the scheduler. */
  nodeName: string;
  phase: string;
  ready: boolean;
  crashing: boolean;
  terminating: boolean;
  mirror: boolean;
  finalizer: string | undefined;
  /** How often the pods of this index of an indexed Job have failed. */
  indexFailures: number;
}

export interface Template {
  labels: Labels;
  /** By the name of the container. */
  images: Record<string, string>;
  claims: string[];
  nodeName: string;
  spec: PodSpec;
  needs: Need[];
  /** A port that a probe names, and that its container lacks. */
  lostPort: string | undefined;
}

const optionalText = z.string().optional();
// No defaults or transforms here: this runs once for each pod.
const parsePod = parserOf(() =>
  z.object({
    metadata: z.object({
      name: z.string().min(1),
      namespace: z.string().min(1),
      finalizers: z.array(z.string()).optional(),
    }),
    spec: z.object({ nodeName: optionalText }),
    status: z.object({
      phase: optionalText,
      conditions: z.array(z.object({ type: z.string(), status: z.string() })).optional(),
    }),
  }),
);
const parseTemplate = parserOf(() => {
  const images = z.array(z.object({ name: z.string(), image: optionalText })).optional();
  return z.object({ spec: z.object({ containers: images, initContainers: images, nodeName: optionalText }) });
});
const parseSpec = parserOf(() => podSpecSchema, ['spec']);
const parseLabels = parserOf(() => labels, ['metadata', 'labels']);
const parseOwner = parserOf(() => ownerReferences, ['metadata', 'ownerReferences']);
const parseClaims = parserOf(() => z.array(z.string()), ['spec', 'volumes']);

/** The Job controller takes its finalizer off as soon as it has counted the pod. */
const JOB_FINALIZER = 'batch.kubernetes.io/job-tracking';

const MADE_FROM_TEMPLATE = new Set(['ReplicaSet', 'DaemonSet', 'Job']);

export class PodReader {
  private readonly specs = new SharedValues(parseSpec);
  private readonly labelSets = new SharedValues(parseLabels);
  private readonly owners = new SharedValues(parseOwner);
  private readonly claimLists = new SharedValues(parseClaims);

  readTemplate(raw: Raw): Template {
    const { containers, initContainers, nodeName } = parseTemplate(raw).spec;
    const all = [...(containers ?? []), ...(initContainers ?? [])];
    return {
      labels: this.labelSets.of(raw.metadata?.labels ?? {}),
      images: Object.fromEntries(all.map(({ name, image }) => [name, image ?? ''])),
      claims: this.claimLists.of(pickClaims(raw.spec)),
      nodeName: nodeName ?? '',
      spec: this.specs.of(pickPodSpec(raw.spec, raw.metadata?.annotations)),
      needs: pickNeeds(raw.spec),
      lostPort: lostProbePort(raw.spec),
    };
  }

  read(raw: Raw): Pod {
    const { metadata, spec, status } = parsePod(raw);
    const { annotations, labels, ownerReferences, deletionTimestamp } = raw.metadata;
    const owner = this.owners.of(ownerReferences ?? []);
    const ready = status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
    const isResizing = status.conditions?.some(({ type }) => type.startsWith('PodResize')) || raw.status.resize;
    const picked = pickPodSpec(isResizing ? withAllocatedResources(raw) : raw.spec, annotations, {
      // A DaemonSet's pods differ only in the node that they name.
      dropNodeAffinity: Boolean(spec.nodeName) && owner?.kind === 'DaemonSet',
      hasRangeDefaults: annotations?.['kubernetes.io/limit-ranger'] !== undefined,
    });
    return {
      name: metadata.name,
      namespace: metadata.namespace,
      labels: this.labelSets.of(labels ?? {}),
      owner,
      spec: this.specs.of(picked),
      claims: this.claimLists.of(pickClaims(raw.spec)),
      needs: owner && !MADE_FROM_TEMPLATE.has(owner.kind) ? pickNeeds(raw.spec) : undefined,
      nodeName: spec.nodeName ?? '',
      phase: status.phase ?? 'Pending',
      ready,
      crashing: !ready && isCrashing(raw),
      terminating: Boolean(deletionTimestamp),
      mirror: annotations?.['kubernetes.io/config.mirror'] !== undefined,
      finalizer: metadata.finalizers?.find((finalizer) => finalizer !== JOB_FINALIZER),
      indexFailures: Number(annotations?.['batch.kubernetes.io/job-index-failure-count']) || 0,
    };
  }
}

/**
 * During a resize the scheduler counts the most of what is asked, allocated and held, but not what is asked if the
 * node can never give it: AggregateContainerRequests in component-helpers/resource/helpers.go.
 */
function withAllocatedResources({ spec, status }: Raw): Raw {
  const isInfeasible =
    status.resize === 'Infeasible' ||
    status.conditions?.some(({ type, reason }: Raw) => type === 'PodResizePending' && reason === 'Infeasible');
  const statuses: Raw[] = [...(status.containerStatuses ?? []), ...(status.initContainerStatuses ?? [])];
  const asCounted = (container: Raw): Raw => {
    const { resources, allocatedResources } = statuses.find(({ name }) => name === container.name) ?? {};
    const requests = { ...(isInfeasible && (resources ?? allocatedResources) ? {} : container.resources?.requests) };
    for (const [name, amount] of [resources?.requests, allocatedResources].flatMap((one) =>
      Object.entries(one ?? {}),
    )) {
      if ((parseQuantity(String(amount)) ?? 0n) > (parseQuantity(String(requests[name])) ?? -1n))
        requests[name] = amount;
    }
    return { ...container, resources: { ...container.resources, requests } };
  };
  return { ...spec, containers: spec.containers.map(asCounted), initContainers: spec.initContainers?.map(asCounted) };
}
