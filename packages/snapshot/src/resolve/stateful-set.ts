import { groupBy, type Share } from '@planproof/kernel';
import { SnapshotError } from '../error.js';
import type { Kept } from '../read/kinds.js';
import type { Labels } from '../read/parts.js';
import type { Pod } from '../read/pod.js';
import {
  draft,
  hasStuckPod,
  isUnseen,
  laterRevisions,
  markOutdated,
  REVISION_HASH,
  type Scope,
  staying,
} from './controllers.js';
import { type DraftGroup, type DraftWorkload, distinctSpecs, fromTemplate, likePod, unmodelled } from './drafts.js';
import { createGroup } from './groups.js';

const pods = (value: number): Share => ({ value, percent: false });

const STRATEGIES = ['', 'RollingUpdate', 'OnDelete', 'Recreate'];

/** Above what a real cluster holds. Each ordinal is a group, so a made-up count must not fill the memory. */
const MOST_ORDINALS = 20_000;

/** pkg/controller/statefulset/stateful_set_control.go. */
export function draftStatefulSet(scope: Scope, set: Kept<'StatefulSet'>, all: Pod[]): DraftWorkload {
  const { name, namespace } = set.metadata;
  const { replicas, template, ordinals, updateStrategy, volumeClaimTemplates } = set.spec;
  const { partition, maxUnavailable } = updateStrategy.rollingUpdate;
  const onDelete = updateStrategy.type === 'OnDelete';
  const workload = draft('statefulset', set.metadata, replicas, template, set.spec.minReadySeconds);
  const byPosition = groupBy(staying(all), (pod) => Number(pod.name.slice(name.length + 1)) - ordinals.start);
  const revision = set.status.updateRevision || (all[0]?.labels[REVISION_HASH] ?? `first ${workload.facts.object}`);
  const isCurrent = (pod: Pod): boolean => (pod.labels[REVISION_HASH] ?? revision) === revision;
  const current = distinctSpecs(staying(all).filter(isCurrent));
  // With no pod of the template's revision, only the older ones show what a webhook adds to the size.
  const bySize = distinctSpecs(staying(all)).map(({ containers, initContainers }) => ({
    ...template.spec,
    containers,
    initContainers,
  }));
  const siblings = current.length > 0 || bySize.length === 0 ? current : [template.spec, ...bySize];
  if (isUnseen(set)) markOutdated(workload, true);
  if (!STRATEGIES.includes(updateStrategy.type)) workload.facts.unknown ??= unmodelled('updateStrategy');
  // A pod that never goes keeps its name from a scale-up, and keeps a scale-down from ending: processCondemned.
  const isStuck = hasStuckPod(scope, all);
  if (isStuck) workload.facts.unknown ??= unmodelled('deletionTimestamp');
  const isHeldBack = !onDelete && partition > 0;
  const heldRevision = set.status.currentRevision || revision;

  const hasClaims = (position: number): boolean =>
    volumeClaimTemplates.some(({ metadata }) =>
      scope.store.get('PersistentVolumeClaim', `${metadata.name}-${name}-${ordinals.start + position}`, namespace),
    );
  if (replicas > MOST_ORDINALS)
    throw new SnapshotError(`StatefulSet ${namespace}/${name} has more than ${MOST_ORDINALS} replicas`);
  // A scale-up takes the claims that an earlier scale-down left. Some of those can have been deleted since.
  let length = replicas;
  for (let position = replicas; position < length + 64; position++) if (hasClaims(position)) length = position + 1;

  const groupAt = (position: number, ordinal = `${ordinals.start + position}`): DraftGroup => {
    const own = byPosition.get(position) ?? [];
    const group = createGroup(workload, own, position >= 0 && position < replicas ? 1 : 0, scope.nodes);
    const old = own.find((pod) => !isCurrent(pod));
    if (old) markOutdated(workload, !onDelete && position >= partition);
    const identity: Labels = {
      'statefulset.kubernetes.io/pod-name': `${name}-${ordinal}`,
      'apps.kubernetes.io/pod-index': ordinal,
      [REVISION_HASH]: revision,
    };
    const claimTemplates = new Map(
      volumeClaimTemplates.map(({ metadata, spec }) => [`${metadata.name}-${name}-${ordinal}`, spec]),
    );
    // The claim gets the pod as its owner, and goes with it: stateful_set_utils.go. A live pod has its claims.
    if (set.spec.persistentVolumeClaimRetentionPolicy.whenScaled === 'Delete') {
      const exists = (claim: string): boolean =>
        own.length > 0 || scope.store.get('PersistentVolumeClaim', claim, namespace) !== undefined;
      group.claimsDeletedOnScale = [...claimTemplates.keys()].filter(exists);
    }
    const updated = {
      ...fromTemplate(group, template, siblings, identity),
      claims: [...new Set([...template.claims, ...claimTemplates.keys()])],
      claimTemplates,
    };
    // Below a partition, a pod comes back at its old revision.
    const first = old && !onDelete && position < partition ? likePod(group, old) : updated;
    group.revisions = [first, ...laterRevisions(scope, updated, REVISION_HASH)];
    // That is the set's `currentRevision`, whose template only a pod of it shows: newVersionedStatefulSetPod.
    const isShown = (own[0]?.labels[REVISION_HASH] ?? revision) === heldRevision;
    if (isHeldBack && Math.min(position, length) < partition && !isShown) first.unknown = unmodelled('partition');
    return group;
  };
  const strays = [...byPosition.keys()].filter((position) => !(position >= 0 && position < length));
  workload.groups = [...Array.from({ length }).keys(), ...strays].map((position) => groupAt(position));
  workload.laterOrdinals = groupAt(Infinity, 'later ordinal');

  if (
    isHeldBack &&
    workload.facts.outdated &&
    workload.groups.slice(0, partition).some(({ live }) => live.length === 0)
  )
    workload.facts.unknown ??= unmodelled('partition');
  // With `maxUnavailable`, some versions replace no pod while that many are down: updateStatefulSetAfterInvariantEstablished.
  const down = replicas - staying(all).filter(({ ready }) => ready).length;
  const isSpent =
    maxUnavailable &&
    down >= Math.max(1, Math.floor(maxUnavailable.value * (maxUnavailable.percent ? replicas / 100 : 1)));
  const blockedBy = onDelete
    ? 'on-delete'
    : isHeldBack
      ? 'partition'
      : isStuck || isSpent
        ? 'sick-pod-blocks'
        : undefined;
  workload.facts.ordered = set.spec.podManagementPolicy !== 'Parallel';
  workload.facts.rollout = {
    recreate: updateStrategy.type === 'Recreate',
    maxSurge: pods(0),
    maxUnavailable: maxUnavailable ?? pods(1),
    charges: [],
    ...(blockedBy && { blockedBy }),
  };
  return workload;
}
