// Proves or refutes writes to a cluster: those of a sync of manifests, or those of a script among its other steps.
import {
  checkSyncs,
  objectOf,
  type PolicyInput,
  type Sha256,
  type Snapshot,
  type Step,
  type SyncFacts,
  type SyncInput,
  type Verdict,
  type WriteFacts,
} from '@planproof/kernel';
import { type ObjectWrite, SnapshotBuilder } from '@planproof/snapshot';
import { cautionsOf } from './cautions.js';
import { changesIn } from './changes.js';
import type { ManifestFacts } from './format.js';
import { LiveObjects } from './live.js';
import { type KubeObject, listOf } from './objects.js';
import { type Write, writesOf } from './writes.js';
import { changesObject, changesTemplate, Server, type Written } from './written.js';

export type WriteStep = Step | { op: 'sync'; writes: readonly Write[]; isDelivery?: boolean };

/** The cluster's objects, in the two forms in which a check of writes needs them. Give each object to both. */
export interface ReadCluster {
  builder: SnapshotBuilder;
  live: LiveObjects;
  sha256?: Sha256 | undefined;
}

interface Input {
  live: Iterable<object> | ReadCluster;
  /** For objects that name none. */
  namespace?: string | undefined;
  policy?: PolicyInput | undefined;
  /** The objects whose deletion, downtime or loss of data a person accepts, such as `deployment/shop/old`. */
  accept?: readonly string[] | undefined;
}

export interface CheckedWrites extends ManifestFacts {
  verdict: Verdict;
  /** What the kernel was asked, to ask it again with one thing changed. */
  question: SyncInput;
  /** These hold the objects with their values. They are for finding a cause in the manifests, and never for output. */
  written: Written[];
}

function read(objects: Input['live']): ReadCluster {
  if ('builder' in objects) return objects;
  const cluster = { builder: new SnapshotBuilder(), live: new LiveObjects() };
  for (const object of objects) {
    cluster.builder.add(object);
    cluster.live.add(object);
  }
  return cluster;
}

const HOLDS_DATA = /^(persistentvolume(claim)?|namespace|customresourcedefinition)\//;

/** With its StatefulSet, this policy deletes the claims that the set made. */
const deletesClaims = ({ spec }: KubeObject): boolean =>
  spec?.persistentVolumeClaimRetentionPolicy?.whenDeleted === 'Delete' && listOf(spec.volumeClaimTemplates).length > 0;

function objectWriteOf(written: Written): ObjectWrite {
  const { id, write, before, after, refusal, unknown, isReplaced } = written;
  const { kind, metadata } = after ?? before ?? write.object;
  const isDeleted = before !== undefined && (!after || isReplaced);
  const facts: WriteFacts = {
    object: id,
    namespace: kind === 'Namespace' ? metadata.name : metadata.namespace,
    destroys: isDeleted && (HOLDS_DATA.test(id) || deletesClaims(before)),
    charges: [],
    unknown,
  };
  if (refusal) {
    const { path, ...refused } = refusal;
    facts.refused = refused;
  }
  const isEarly = write.verb === 'replace' && write.isEarly === true;
  return { facts, source: write.object, before, after, changesTemplate: changesTemplate(written), isReplaced, isEarly };
}

/** A later apply is merged with what a `scale` or a `set-image` step has left. */
export function editOf(step: Step): Write[] {
  if (step.op !== 'scale' && step.op !== 'set-image') return [];
  const [kind, namespace, name = ''] = objectOf(step).split('/');
  const edit = (current: KubeObject): KubeObject => {
    const { containers, initContainers } = current.spec.template.spec;
    if (step.op === 'scale') current.spec.replicas = step.replicas;
    else
      for (const one of [...containers, ...listOf(initContainers)])
        if (one.name === step.container) one.image = step.image;
    return current;
  };
  const object = {
    apiVersion: 'apps/v1',
    kind: kind === 'deployment' ? 'Deployment' : 'StatefulSet',
    metadata: { name, namespace },
  };
  return [{ verb: 'edit', object, edit }];
}

/** Throws `WriteError` for a written object that is malformed, and `SnapshotError` for a cluster that is not whole. */
export function checkWrites(input: Input & { steps: readonly WriteStep[] }): CheckedWrites {
  const { builder, live, sha256 } = read(input.live);
  const server = new Server(live, input.namespace ?? 'default');
  const bySync: { step: number; written: Written[] }[] = [];
  const steps = input.steps.map((step, index) => {
    if (step.op === 'sync')
      return {
        op: step.op,
        isDelivery: step.isDelivery,
        sync: bySync.push({ step: index + 1, written: server.sync(step.writes) }) - 1,
      };
    server.sync(editOf(step));
    return step;
  });
  const written = bySync.flatMap((sync) => sync.written);
  const matters = (one: Written): boolean => changesObject(one) || Boolean(one.refusal ?? one.unknown);
  const { snapshot, syncs }: { snapshot: Snapshot; syncs: SyncFacts[] } = builder.finishWithSyncs(
    bySync.map((sync) => sync.written.filter(matters).map(objectWriteOf)),
    written.filter(({ isUnseen, before }) => isUnseen && before).map(objectWriteOf),
    sha256,
  );
  const question = { snapshot, syncs, steps, policy: input.policy, accept: input.accept };
  const changes = bySync.flatMap((sync, index) =>
    changesIn(sync.written, sync.step, snapshot, syncs[index] as SyncFacts),
  );
  return {
    verdict: checkSyncs(question),
    changes,
    unchanged: written.length - changes.length,
    cautions: cautionsOf(snapshot, syncs),
    idleHooks: [],
    question,
    written,
  };
}

/** Judges the sync as a delivery tool makes it: every write at once, in any order. What only `base` has is deleted. */
export function checkManifests(
  input: Input & { manifests: Iterable<object>; base?: Iterable<object> | undefined },
): CheckedWrites {
  const cluster = read(input.live);
  const [manifests, base] = [[...input.manifests] as KubeObject[], [...(input.base ?? [])] as KubeObject[]];
  const { writes, idleHooks } = writesOf(manifests, base, cluster.live, input.namespace ?? 'default');
  return { ...checkWrites({ ...input, live: cluster, steps: [{ op: 'sync', writes, isDelivery: true }] }), idleHooks };
}
