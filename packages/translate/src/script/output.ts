// What a `$(…)` prints, as far as the snapshot and the command's own arguments say.
import type { ClusterFacts } from './facts.js';
import type { KubectlCall } from './kubectl.js';
import { GIVEN, isComposed, OPAQUE } from './opaque.js';
import { HARMLESS } from './programs.js';
import { kindOf, selectedNodes, selectedWorkloads } from './targets.js';

const PRINTS_COUNT = /^[^{]* (-o[ =]?|--output[ =])jsonpath=\{\.(spec|status)\.\w*[rR]eplicas\}( -n [\w-]+)?$/;

export function programOutput(name: string, args: string[]): string {
  const isRange = name === 'seq' && [1, 2].includes(args.length) && args.every((arg) => /^(0|[1-9]\d{0,3})$/.test(arg));
  if (!isRange) return HARMLESS.get(name)?.printsNumber?.(args) ? GIVEN : OPAQUE;
  const [first, last] = [Number(args.at(-2) ?? 1), Number(args.at(-1))];
  // BSD's seq counts down, and GNU's prints nothing.
  return first > last ? OPAQUE : Array.from({ length: last - first + 1 }, (_, index) => first + index).join('\n');
}

export const kubectlOutput = (args: string[]): string =>
  PRINTS_COUNT.test(args.join(' ')) && !args.some(isComposed) ? GIVEN : OPAQUE;

/** What `kubectl get` prints, if that is only the names of nodes, or of one namespace's workloads. */
export function listedNames(call: KubectlCall, cluster: ClusterFacts): string | undefined {
  const [kind, namespace, output] = [kindOf(call.operands.join(' ')), call.text('namespace'), call.text('output')];
  const isWorkload = (kind === 'deployment' || kind === 'statefulset') && namespace !== undefined;
  const printsNames = output === 'name' || output === 'jsonpath={.items[*].metadata.name}';
  if (!printsNames || (kind !== 'node' && !isWorkload)) return undefined;

  const prefix = `${kind}/${namespace}/`;
  const names = isWorkload
    ? selectedWorkloads(call, cluster, prefix, ({ labels }) => labels).map((object) => object.slice(prefix.length))
    : selectedNodes(call.text('selector'), cluster.nodes);
  return output === 'name'
    ? names.map((name) => `${kind}${isWorkload ? '.apps' : ''}/${name}`).join('\n')
    : names.join(' ');
}
