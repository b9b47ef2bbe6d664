// What a `kubectl get` prints, as far as the snapshot says.
import type { ClusterFacts } from './facts.js';
import type { KubectlCall } from './kubectl.js';
import { COLUMNS, GIVEN, isComposed, OPAQUE } from './opaque.js';
import { kindOf, selectedNodes, selectedWorkloads } from './targets.js';

export interface Listing {
  /** False if an object that it names does not exist. */
  succeeds: boolean;
  printed: string;
}

const PRINTS_COUNT = /^[^{]* (-o[ =]?|--output[ =])jsonpath=\{\.(spec|status)\.\w*[rR]eplicas\}( -n [\w-]+)?$/;

/** Of any other read. */
export const unlistedOutput = (args: string[]): string =>
  PRINTS_COUNT.test(args.join(' ')) && !args.some(isComposed) ? GIVEN : OPAQUE;

const printsReplicas = (call: KubectlCall): boolean => call.text('output') === 'jsonpath={.spec.replicas}';

const asLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

function printedList(call: KubectlCall, type: string, names: string[]): string {
  const output = call.text('output') ?? 'wide';
  const hasHeader = !call.isOn('no-headers');
  if (output === 'name') return asLines(names.map((name) => `${type}/${name}`));
  if (output === 'wide')
    return asLines([...(hasHeader && names.length > 0 ? ['NAME'] : []), ...names].map((name) => `${name} ${COLUMNS}`));
  const heading = /^custom-columns=(\w*):\.?metadata\.name$/.exec(output)?.[1];
  if (heading !== undefined) return asLines([...(hasHeader ? [heading] : []), ...names]);
  if (/^jsonpath=\{\.items\[\*\]\.metadata\.name\}$/.test(output)) return names.join(' ');
  if (/^jsonpath=\{range \.items\[\*\]\}\{\.metadata\.name\}\{"\\n"\}\{end\}$/.test(output)) return asLines(names);
  return names[Number(/^jsonpath=\{\.items\[(\d+)\]\.metadata\.name\}$/.exec(output)?.[1])] ?? OPAQUE;
}

/** The object that a `get` names, such as `deployment/shop/cart`. With no name, how the ids of its list begin. */
function listedBy(call: KubectlCall, namespace: string): { prefix: string; name: string | undefined } | undefined {
  const [type = '', name, ...more] = call.operands.flatMap((operand) => operand.split('/'));
  const kind = kindOf(type);
  if (more.length > 0 || (name !== undefined && call.text('selector') !== undefined)) return undefined;
  if (kind === 'node') return { prefix: 'node/', name };
  // The snapshot has no DaemonSet that is without pods.
  return kind === 'deployment' || kind === 'statefulset' ? { prefix: `${kind}/${namespace}/`, name } : undefined;
}

/** Whether an earlier command may have changed what this `get` finds. */
function mayOutdate(earlier: KubectlCall, call: KubectlCall, isNode: boolean, name: string | undefined): boolean {
  if (isNode && earlier.verb === 'delete')
    return earlier.operands.some((one) => kindOf(one.split('/')[0] ?? '') === 'node');
  if (earlier.verb === 'label' || isNode) return earlier.verb === 'label' && call.text('selector') !== undefined;
  if (earlier.verb === 'config set-context') return call.text('namespace') === undefined;
  if (earlier.verb !== 'scale') return ['apply', 'create', 'delete', 'patch'].includes(earlier.verb);
  const named = earlier.operands.flatMap((operand) => operand.split('/')).slice(1);
  return printsReplicas(call) && (named.length === 0 || named.includes(name ?? ''));
}

export function listingOf(
  call: KubectlCall,
  earlier: readonly KubectlCall[],
  cluster: ClusterFacts,
  namespace: string,
): Listing | undefined {
  const { prefix, name } = listedBy(call, namespace) ?? {};
  if (prefix === undefined) return undefined;
  const isNode = prefix === 'node/';
  if (earlier.some((one) => mayOutdate(one, call, isNode, name))) return undefined;
  if (name !== undefined) {
    const workload = cluster.workloads.get(prefix + name);
    if (isNode ? !cluster.nodes.has(name) : !workload) return { succeeds: false, printed: '' };
    if (!printsReplicas(call)) return { succeeds: true, printed: OPAQUE };
    return { succeeds: true, printed: workload && !workload.isAutoscaled ? String(workload.replicas) : GIVEN };
  }
  const names = isNode
    ? selectedNodes(call.text('selector'), cluster.nodes)
    : selectedWorkloads(call, cluster, prefix, ({ labels }) => labels).map((object) => object.slice(prefix.length));
  const printed = printedList(call, isNode ? 'node' : `${prefix.split('/')[0]}.apps`, names);
  return printed === OPAQUE ? undefined : { succeeds: true, printed };
}
