// What the DaemonSet controller makes of a template: pkg/controller/daemon.
import type { Kept } from '../read/kinds.js';
import type { Toleration } from '../read/parts.js';
import type { Template } from '../read/pod.js';
import type { PodSpec } from '../read/pod-spec.js';
import { draft } from '../resolve/controllers.js';
import { type Blueprint, type DraftGroup, type DraftWorkload, fromTemplate } from '../resolve/drafts.js';

const tolerating = (effect: string, ...keys: string[]): Toleration[] =>
  keys.map((key) => ({ key: `node.kubernetes.io/${key}`, operator: 'Exists', value: '', effect }));

/** AddOrUpdateDaemonPodTolerations in util/daemonset_util.go. */
const TOLERATIONS = [
  ...tolerating('NoExecute', 'not-ready', 'unreachable'),
  ...tolerating('NoSchedule', 'disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'),
];

export function daemonPodOf(group: DraftGroup, template: Template, siblings: readonly PodSpec[]): Blueprint {
  const spec = { ...template.spec, tolerations: [...template.spec.tolerations, ...TOLERATIONS] };
  return fromTemplate(group, { ...template, spec }, siblings);
}

/** With no pods, and so far no count: that is the number of nodes that want one. */
export function draftDaemonSet({ metadata, spec }: Kept<'DaemonSet'>, template: Template): DraftWorkload {
  const workload = draft('fixed', metadata, 0, template, spec.minReadySeconds);
  const { type, rollingUpdate } = spec.updateStrategy;
  const { maxSurge = { percent: false, value: 0 }, maxUnavailable = { percent: false, value: 1 } } = rollingUpdate;
  workload.facts.object = `daemonset/${metadata.namespace}/${metadata.name}`;
  workload.facts.ownerKind = 'DaemonSet';
  workload.facts.rollout = { charges: [], maxSurge, maxUnavailable, recreate: false };
  if (type === 'OnDelete') workload.facts.rollout.blockedBy = 'on-delete';
  const group: DraftGroup = { workload, live: [], revisions: [], unscheduled: [], pending: 0 };
  group.revisions = [daemonPodOf(group, template, [])];
  workload.groups.push(group);
  return workload;
}
