// No step loses data unasked. An emptyDir goes with its pod, and a drain refuses that: localStorageFilter in kubectl's
// pkg/drain/filters.go. Kubernetes says nothing of a hostPath directory, an ephemeral volume or a scaled-down claim.
import { dataVolumesOf } from '../formats/policy.js';
import type { Harm } from '../formats/verdict.js';
import { dataLossAcceptedBy, mayBeDeleted } from '../state/givens.js';
import { cohortsOf, podObject } from '../state/pods.js';
import type { Pods, State } from '../state/state.js';
import { type Findings, fail, harm, type Rule } from './rule.js';

export const localData: Rule = {
  *evicts({ evictions, options }, state) {
    for (const pods of evictions.flatMap((eviction) => eviction.pods)) {
      const { object, emptyDirs, nodeVolumes, acceptedBy } = lossOf(state, pods);
      const byStep = options.deleteEmptyDirData ? 'step' : undefined;
      yield* judge(object, emptyDirs, acceptedBy ?? byStep, 'empty-dir');
      yield* judge(object, nodeVolumes, acceptedBy, 'node-data');
    }
  },

  // Who asks for a rollout or for fewer pods asks for the end of these pods, but not for a move away from their data.
  *deletes({ workload, pods, cause }, state) {
    const moves = cause === 'rollout' || cohortsOf(workload).some(({ state }) => state === 'new');
    for (const one of pods) {
      const { object, emptyDirs, nodeVolumes, acceptedBy } = lossOf(state, one);
      yield* judge(object, emptyDirs, acceptedBy);
      yield* judge(object, nodeVolumes, acceptedBy, moves ? 'node-data' : undefined);
    }
  },

  *scales({ workload: { facts, replicas }, to }, state) {
    const related = facts.groups.slice(to, replicas).flatMap(({ claimsDeletedOnScale = [] }) => claimsDeletedOnScale);
    if (related.length === 0) return;
    const acceptedBy = dataLossAcceptedBy(state, facts.object);
    yield acceptedBy
      ? harm('claims-deleted', facts.object, { acceptedBy, related })
      : fail('claim-deleted', facts.object, { related });
  },
};

interface Loss extends Pick<Harm, 'object' | 'acceptedBy'> {
  emptyDirs: string[];
  nodeVolumes: string[];
}

function lossOf(state: State, pods: Pods): Loss {
  const { facts } = pods.group.workload;
  const volumes = dataVolumesOf(state.policy, facts.object, pods.shape);
  const acceptedBy = (): Harm['acceptedBy'] =>
    mayBeDeleted(state, facts, podObject(pods)) ? 'goal' : dataLossAcceptedBy(state, facts.object);
  return {
    object: facts.object,
    emptyDirs: volumes.filter((name) => pods.shape.emptyDirs.includes(name)),
    nodeVolumes: volumes.filter((name) => !pods.shape.emptyDirs.includes(name)),
    acceptedBy: volumes.length > 0 ? acceptedBy() : undefined,
  };
}

/** Without a `reason`, the loss needs no acceptance. */
function* judge(
  object: string,
  related: string[],
  acceptedBy: Harm['acceptedBy'],
  reason?: 'empty-dir' | 'node-data',
): Findings {
  if (related.length === 0) return;
  yield reason && !acceptedBy ? fail(reason, object, { related }) : harm('data-lost', object, { acceptedBy, related });
}
