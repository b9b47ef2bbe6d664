import { isDeepStrictEqual } from 'node:util';
import { type Change, hasReadyCondition, keyOf, type Mirror, type ObjectOf } from '@planproof/cluster';
import { type Target as Named, nameOf, nodesOf, objectOf, type Plan, type Step } from '@planproof/kernel';
import { STOPS, tell } from '@planproof/report/messages';
import { isLeavingNode } from '@planproof/snapshot';
import {
  containerOf,
  effectOf,
  type Fields,
  fieldsOf,
  imageField,
  isWorkloadStep,
  kindOf,
  type Target,
  targetIn,
  withNodes,
} from './fields.js';
import type { Run } from './journal.js';
import type { Session } from './session.js';
import { Stop } from './stop.js';

/** A node that is gone after the plan cordoned it was taken by an autoscaler, and counts as drained. */
export const isRemovedNode = (mirror: Mirror, run: Run, node: string): boolean =>
  !mirror.get('Node', node) &&
  (run.expected.get(`node/${node}`)?.unschedulable === true ||
    run.writes.some(({ object, to }) => object === `node/${node}` && to === true));

function isAutoscaled(mirror: Mirror, { kind, metadata }: Target): boolean {
  return mirror.list('HorizontalPodAutoscaler').some(({ metadata: { namespace }, spec }) => {
    const target = spec?.scaleTargetRef;
    return namespace === metadata.namespace && target?.kind === kind && target.name === metadata.name;
  });
}

function describeChange(object: string, field: string, expected: Fields, found: Fields | undefined): string {
  if (!found) return tell(STOPS.deletedByOther, { object });
  return tell(STOPS.changedByOther, { field, object, from: String(expected[field]), to: String(found[field]) });
}

/**
 * Compares a target with how the run left it. Someone else's change of a workload is taken in, and the rest of the plan
 * must then be proved again: it returns whether there was one. A change that the plan would have to undo stops the run.
 */
export function reconcile(session: Session, object: string, target = targetIn(session.mirror, object)): boolean {
  const { mirror, run, plan } = session;
  const isNode = kindOf(object) === 'Node';
  if (run.deleted.has(object) || (isNode && isRemovedNode(mirror, run, nameOf(object)) && !target)) return false;
  const expected = run.expected.get(object) ?? {};
  const found = target && fieldsOf(target);
  const changed = Object.keys(expected).filter(
    (name) => expected[name] !== found?.[name] && !(name === 'replicas' && target && isAutoscaled(mirror, target)),
  );
  if (changed.length === 0) return false;

  const asked = goalFieldsOf(plan, object);
  const conflict = changed.find((field) => isNode || (field in asked && asked[field] !== found?.[field]));
  if (conflict) throw new Stop('changed-by-other', describeChange(object, conflict, expected, found));
  const yielded = changed.filter((field) => field === 'replicas' || containerOf(field));
  session.record({ type: 'apply-adopted', data: { object, now: found, yielded } });
  session.noteChangeOf(object);
  return true;
}

/** The count and the images that the goal gives a workload. */
function goalFieldsOf({ goal }: Plan, object: string): Fields {
  const pairs = goal.flatMap((entry) => {
    if (objectOf(entry) !== object) return [];
    if (entry.field === 'image') return [[imageField(entry.container), entry.to]];
    return entry.field === 'replicas' ? [['replicas', entry.to]] : [];
  });
  return Object.fromEntries(pairs);
}

/** The step without what others have taken over or away; undefined if nothing of it is left. */
export function remainderOf(mirror: Mirror, run: Run, step: Step): Step | undefined {
  const isThere = (target: Named): boolean =>
    target.node === undefined ? !run.deleted.has(objectOf(target)) : !isRemovedNode(mirror, run, target.node);
  if (step.op === 'wait') {
    const deployments = step.deployments?.filter((deployment) => isThere({ deployment }));
    const statefulsets = step.statefulsets?.filter((statefulset) => isThere({ statefulset }));
    return { ...step, deployments, statefulsets };
  }
  if (isWorkloadStep(step)) {
    return isThere(step) && !run.yielded.has(`${objectOf(step)} ${effectOf(step).field}`) ? step : undefined;
  }
  return withNodes(
    step,
    nodesOf(step).filter((node) => isThere({ node })),
  );
}

export function objectOfChange({ kind, before, after }: Change): string {
  return `${kind.toLowerCase()}/${keyOf((after ?? before)?.metadata ?? {})}`;
}

const takesPods = (node: ObjectOf<'Node'> | undefined): boolean =>
  !!node && hasReadyCondition(node) && !node.spec?.unschedulable && !isLeavingNode(node);

const keysOf = (map: ObjectOf<'ConfigMap'> | undefined): string[] => Object.keys({ ...map?.data, ...map?.binaryData });

/** Whether a change to something that the plan does not name can make its proof false while pods still move. */
export function underminesProof(change: Change): boolean {
  if (change.kind === 'Node') return takesPods(change.before) && !takesPods(change.after);
  if (change.kind === 'ServiceAccount') return !change.after;
  if (change.kind === 'ConfigMap')
    return !change.after || keysOf(change.before).some((key) => !keysOf(change.after).includes(key));
  if (change.kind !== 'PodDisruptionBudget' && change.kind !== 'ResourceQuota') return false;
  return JSON.stringify(change.before?.spec) !== JSON.stringify(change.after?.spec);
}

/** Whether a workload's pods are about to stop for a cause other than the plan: a rollout, a lower count, its deletion. */
export function stopsPods({ kind, before, after }: Change): boolean {
  if ((kind !== 'Deployment' && kind !== 'StatefulSet') || !before) return false;
  if (!after) return true;
  if (before.metadata.generation === after.metadata.generation) return false;
  const isLower = (after.spec?.replicas ?? 1) < (before.spec?.replicas ?? 1);
  return isLower || !isDeepStrictEqual(before.spec?.template, after.spec?.template);
}
