// Which objects a kubectl call names (kubernetes/cli-runtime, pkg/resource/builder.go).
import { type Labels, nameOf, parseSelector, selects, type WorkloadTarget } from '@planproof/kernel';
import type { ClusterFacts, WorkloadFacts } from './facts.js';
import type { KubectlCall } from './kubectl.js';
import { Unaccounted } from './unaccounted.js';

const KINDS = {
  node: /^(no|nodes?)$/,
  pod: /^(po|pods?)$/,
  deployment: /^(deploy|deployments?)((\.v1)?\.apps)?$/,
  statefulset: /^(sts|statefulsets?)((\.v1)?\.apps)?$/,
  daemonset: /^(ds|daemonsets?)((\.v1)?\.apps)?$/,
};
export type Kind = keyof typeof KINDS;

/** No name means all of the kind, or those that `-l` selects. */
export interface Reference {
  kind: Kind;
  name?: string;
}

const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

export const kindOf = (type: string): Kind | undefined =>
  (Object.keys(KINDS) as Kind[]).find((kind) => KINDS[kind].test(type.toLowerCase()));

function referenceTo(type: string, name?: string): Reference {
  const kind = kindOf(type);
  if (kind === undefined) throw new Unaccounted('script-argument', type);
  if (name !== undefined && !NAME.test(name)) throw new Unaccounted('script-argument', name);
  return name === undefined ? { kind } : { kind, name };
}

function slashed(operand: string): Reference {
  const [type = '', name = '', ...more] = operand.split('/');
  if (more.length > 0) throw new Unaccounted('script-argument', operand);
  return referenceTo(type, name);
}

/** `TYPE NAME…`, `TYPE/NAME…`, or `TYPE` with `-l` or `--all`. */
export function referencesOf(call: KubectlCall, operands: string[] = call.operands): Reference[] {
  const [first, ...names] = operands;
  const isSelected = call.text('selector') !== undefined;
  const takesAll = call.isOn('all') || isSelected;
  if (first === undefined || (call.isOn('all') && isSelected)) throw new Unaccounted('script-argument', call.name);
  const hasNames = first.includes('/') || names.length > 0;
  // Only `rollout` takes a bare type to mean all.
  if (hasNames ? takesAll : !takesAll && !call.verb.startsWith('rollout'))
    throw new Unaccounted('script-argument', first);
  if (!hasNames) return [referenceTo(first)];
  return first.includes('/') ? operands.map(slashed) : names.map((name) => referenceTo(first, name));
}

function nonEmpty<Item>(items: Item[], call: KubectlCall): Item[] {
  if (items.length === 0) throw new Unaccounted('script-no-match', call.name);
  return items;
}

export function selectorTest(text: string | undefined): (labels: Labels) => boolean {
  const selector = text === undefined ? [] : parseSelector(text);
  if (selector === undefined) throw new Unaccounted('script-argument', text ?? '');
  return (labels) => selects(selector, labels);
}

/** The API server lists objects in the order of their names. */
export function selectedNodes(selector: string | undefined, nodes: ClusterFacts['nodes']): string[] {
  const isSelected = selectorTest(selector);
  return [...nodes]
    .filter(([, node]) => isSelected(node.labels))
    .map(([name]) => name)
    .sort();
}

export const nodesNamed = (call: KubectlCall, references: Reference[], { nodes }: ClusterFacts): string[] =>
  nonEmpty(
    references.flatMap(({ name }) => name ?? selectedNodes(call.text('selector'), nodes)),
    call,
  );

export function nodesOf(call: KubectlCall, cluster: ClusterFacts): string[] {
  const selector = call.text('selector');
  if ((selector === undefined) === (call.operands.length === 0)) throw new Unaccounted('script-argument', call.name);
  if (selector !== undefined) return nonEmpty(selectedNodes(selector, cluster.nodes), call);
  return call.operands.map((operand) => {
    const { kind, name = '' } = operand.includes('/') ? slashed(operand) : referenceTo('node', operand);
    if (kind !== 'node') throw new Unaccounted('script-argument', operand);
    return name;
  });
}

/** The workloads of a namespace, or of all, whose own labels or whose pods' labels `-l` selects. */
export function selectedWorkloads(
  call: KubectlCall,
  cluster: ClusterFacts,
  prefix: string,
  labelsOf: (workload: WorkloadFacts) => WorkloadFacts['labels'],
): string[] {
  const selector = call.text('selector');
  const isSelected = selectorTest(selector);
  const matches = [...cluster.workloads].filter(([object, workload]) => {
    if (!object.startsWith(prefix)) return false;
    const labels = labelsOf(workload);
    if (selector !== undefined && labels === undefined) throw call.badValue('selector');
    return isSelected(labels ?? {});
  });
  return matches.map(([object]) => object).sort();
}

/** Ids such as `deployment/shop/cart`. With no namespace, those of all namespaces. */
export function workloadsOf(
  call: KubectlCall,
  references: Reference[],
  namespace: string | undefined,
  cluster: ClusterFacts,
): string[] {
  const objects = references.flatMap(({ kind, name }) => {
    if (kind === 'node' || kind === 'pod') throw new Unaccounted('script-argument', kind);
    const prefix = namespace === undefined ? `${kind}/` : `${kind}/${namespace}/`;
    return name === undefined ? selectedWorkloads(call, cluster, prefix, ({ labels }) => labels) : [prefix + name];
  });
  return nonEmpty(objects, call);
}

export const targetOf = (object: string): WorkloadTarget =>
  object.startsWith('deployment/') ? { deployment: nameOf(object) } : { statefulset: nameOf(object) };
