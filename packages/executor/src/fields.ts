import { type Mirror, type ObjectOf, parseWorkload } from '@planproof/cluster';
import { digestOf, type GoalEntry, nameOf, nodesOf, objectOf, type Step, type StepOf } from '@planproof/kernel';

export type Value = string | number | boolean;
export type Target = ObjectOf<'Node' | 'Deployment' | 'StatefulSet'>;
export type PatchStep = StepOf<'cordon' | 'uncordon' | 'scale' | 'set-image' | 'rollout-restart'>;

/** What nobody else may change on a target while a plan runs. An image's field is `image CONTAINER`. */
export type Fields = Record<string, Value>;

export const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';
export const CONTAINER_LISTS = ['containers', 'initContainers'] as const;

export const imageField = (container: string): string => `image ${container}`;
export const containerOf = (field: string): string | undefined => /^image (.+)/.exec(field)?.[1];

export const kindOf = (object: string): Target['kind'] =>
  (parseWorkload(object).kind as 'Deployment' | 'StatefulSet' | undefined) ?? 'Node';

export const targetIn = (mirror: Mirror, object: string): Target | undefined =>
  mirror.get(kindOf(object), nameOf(object));

export function fieldsOf(target: Target): Fields {
  if (target.kind === 'Node') return { unschedulable: target.spec?.unschedulable ?? false };
  const template = structuredClone(target.spec?.template ?? {});
  const { [RESTARTED_AT]: restartedAt = '', ...annotations } = template.metadata?.annotations ?? {};
  const fields: Fields = { uid: target.metadata.uid, replicas: target.spec?.replicas ?? 1, restartedAt };
  for (const container of CONTAINER_LISTS.flatMap((list) => template.spec?.[list] ?? [])) {
    fields[imageField(container.name)] = container.image ?? '';
    container.image = undefined;
  }
  // Only a digest: the rest of a template can hold secrets, and these fields go into the log.
  return { ...fields, template: digestOf({ labels: template.metadata?.labels, annotations, spec: template.spec }) };
}

export function withNodes(step: Step, nodes: string[]): Step | undefined {
  if (nodes.length === 0) return undefined;
  return 'nodes' in step && step.nodes ? { ...step, nodes } : step;
}

/** The nodes that a goal leaves cordoned. */
export const retiredIn = (goal: GoalEntry[]): string[] =>
  goal.flatMap((entry) => (entry.field === 'unschedulable' && entry.to ? entry.node : []));

export function targetsOf(step: Step): string[] {
  if (step.op === 'wait') return [];
  return isWorkloadStep(step) ? [objectOf(step)] : nodesOf(step).map((node) => `node/${node}`);
}

export const isWorkloadStep = (step: Step): step is StepOf<'scale' | 'set-image' | 'rollout-restart'> =>
  step.op === 'scale' || step.op === 'set-image' || step.op === 'rollout-restart';

/** The fields of each object that a step names, as they are now. */
export function baselineOf(mirror: Mirror, steps: Step[]): Record<string, Fields> {
  const objects = new Set(steps.flatMap(targetsOf));
  return Object.fromEntries(
    [...objects].flatMap((object) => {
      const target = targetIn(mirror, object);
      return target ? [[object, fieldsOf(target)]] : [];
    }),
  );
}

/** The one field that a step sets. A restart sets it to the time of its write, so it has no `to`. */
export function effectOf(step: PatchStep): { field: string; to?: Value } {
  switch (step.op) {
    case 'cordon':
    case 'uncordon':
      return { field: 'unschedulable', to: step.op === 'cordon' };
    case 'scale':
      return { field: 'replicas', to: step.replicas };
    case 'set-image':
      return { field: imageField(step.container), to: step.image };
    case 'rollout-restart':
      return { field: 'restartedAt' };
  }
}

/** The `spec` of a strategic merge patch that sets one field, as kubectl would. */
export function specPatch(field: string, to: Value, list: (typeof CONTAINER_LISTS)[number] = 'containers'): object {
  const name = containerOf(field);
  if (name) return { template: { spec: { [list]: [{ name, image: to }] } } };
  return field === 'restartedAt'
    ? { template: { metadata: { annotations: { [RESTARTED_AT]: to } } } }
    : { [field]: to };
}
