// `kubectl delete node`. The kernel keeps every node, and a cordoned one with no pod stands in for one that is gone.
import type { WriteStep } from '../../manifests/check.js';
import { type Json, type KubeObject, listOf, templatePathOf, valueAt } from '../../manifests/objects.js';
import { Unaccounted } from '../unaccounted.js';
import { CORDON_TAINT, isDaemon } from './nodes.js';
import type { ClusterObjects } from './objects.js';

const podSpecOf = (object: KubeObject): Json => valueAt(object, [...(templatePathOf(object) ?? []), 'spec']);

const ignoresCordon = (object: KubeObject): boolean =>
  !isDaemon(object) &&
  listOf(podSpecOf(object)?.tolerations).some(
    (one) => (one?.key || CORDON_TAINT) === CORDON_TAINT && (one?.effect || 'NoSchedule') === 'NoSchedule',
  );

/** A cordoned node still counts as a domain, and a deleted one does not: podtopologyspread/filtering.go. */
const mustSpread = (object: KubeObject): boolean =>
  listOf(podSpecOf(object)?.topologySpreadConstraints).some((one) => one?.whenUnsatisfiable !== 'ScheduleAnyway');

export class NodeDeletions {
  private readonly deleted = new Set<string>();
  /** The nodes that are drained, and cordoned ever since. */
  private readonly emptied = new Set<string>();
  private readonly drained = new Set<string>();
  private hasChangedWorkloads = false;
  /** Whether some pod can tell a deleted node from a cordoned one. */
  private isNoticed = false;

  constructor(private readonly objects: ClusterObjects) {}

  /** Takes each step of the script, and throws for one that an earlier deletion bears on. */
  follow(step: WriteStep): void {
    const [first] = this.deleted;
    if ('node' in step && this.deleted.has(`${step.node}`))
      throw new Unaccounted('script-missing', `node/${step.node}`);
    if (first !== undefined && (step.op === 'sync' || (this.isNoticed && step.op !== 'cordon')))
      throw new Unaccounted('script-node-edit', `kubectl delete node ${first}`);
    if (step.op === 'drain') for (const nodes of [this.emptied, this.drained]) nodes.add(`${step.node}`);
    else if (step.op === 'uncordon') this.emptied.delete(`${step.node}`);
    else this.hasChangedWorkloads ||= step.op !== 'cordon' && step.op !== 'wait';
  }

  delete(node: KubeObject): void {
    const { name } = node.metadata;
    const all = [...this.objects.all()];
    const mayHaveMoved = ({ kind, spec }: KubeObject): boolean =>
      this.hasChangedWorkloads || (kind === 'Pod' && (!spec?.nodeName || this.drained.has(spec.nodeName)));
    const isStatic = ({ spec, metadata }: KubeObject): boolean =>
      spec?.nodeName === name && metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined;
    if (!this.emptied.has(name) || all.some((one) => isStatic(one) || (ignoresCordon(one) && mayHaveMoved(one))))
      throw new Unaccounted('script-node-not-empty', name);
    this.isNoticed = all.some((one) => ignoresCordon(one) || mustSpread(one));
    this.deleted.add(name);
    this.objects.write([{ verb: 'delete', object: node }]);
  }
}
