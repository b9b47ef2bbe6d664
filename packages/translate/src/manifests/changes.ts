// What a sync changes, by object and field, and which of that no rule can judge.
import { at, type Snapshot, type SyncFacts } from '@planproof/kernel';
import type { Change } from './format.js';
import { fieldName, type Path } from './objects.js';
import { changesObject, type Written } from './written.js';

const READ_BY_RULES =
  /^(deployment|statefulset|daemonset|job|cronjob|budget|quota|limitrange|horizontalpodautoscaler|scaledobject\.keda\.sh|service|ingress|configmap|secret|serviceaccount|persistentvolume(claim)?|namespace|(storage|priority|runtime)class)\//;

/** A field is judged if it is, or is within, one of these. */
const JUDGED = new Set(
  `affinity hard labels limits maxReplicas maxUnavailable minAvailable minReadySeconds minReplicas nodeSelector parallelism
  paused persistentVolumeClaimRetentionPolicy ports priorityClassName replicas resources runtimeClassName scaleTargetRef
  scopeSelector selector serviceAccount serviceAccountName strategy suspend tolerations topologySpreadConstraints
  updateStrategy volumes`.split(/\s+/),
);

const isJudged = (path: Path): boolean =>
  !/^(data|binaryData)$/.test(`${path[0]}`) && path.some((key) => JUDGED.has(`${key}`));

function actionOf({ before, after, refusal, isReplaced }: Written): Change['action'] {
  if (refusal) return 'refused';
  return !after ? 'delete' : !before ? 'create' : isReplaced ? 'replace' : 'update';
}

function notCheckedIn({ id, before, after, paths, refusal }: Written): Change['notChecked'] {
  if (refusal) return [];
  if (!READ_BY_RULES.test(id) && paths.length === 0) return 'all';
  if (!before && after?.data) return ['data'];
  const open = READ_BY_RULES.test(id) ? paths.filter((path) => !isJudged(path)) : paths;
  return open.map((path) => fieldName(path, after, before));
}

export function changesIn(written: readonly Written[], step: number, snapshot: Snapshot, sync: SyncFacts): Change[] {
  const rolling = new Set(
    sync.workloads.filter(({ rolls }) => rolls).map(({ workload }) => at(snapshot.workloads, workload).object),
  );
  return written
    .filter((one) => one.refusal ?? changesObject(one))
    .map((one) => {
      const { id, before, after, paths } = one;
      const [from, to] = [before?.spec?.replicas, after?.spec?.replicas];
      const scales =
        /^(deployment|statefulset)\//.test(id) && Number.isInteger(from) && Number.isInteger(to) && from !== to;
      return {
        object: id,
        action: actionOf(one),
        step,
        fields: paths.map((path) => fieldName(path, after, before)),
        rolls: rolling.has(id),
        ...(scales && { replicas: { from, to } }),
        notChecked: notCheckedIn(one),
      };
    });
}
