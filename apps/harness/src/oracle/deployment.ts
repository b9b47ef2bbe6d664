/** One sync of the Deployment controller, from pkg/controller/deployment. It only sizes ReplicaSets. */
import type { DeploymentPart } from '@planproof/testkit';
import { type Controller, FIRST_REVISION, type Pod } from './state.js';
import { share } from './world.js';

/** The sizes after the sync, or nothing if it leaves all as it is. `pods` are the Deployment's own. */
export function syncDeployment(part: DeploymentPart, controller: Controller, pods: Pod[]): number[] | undefined {
  const { replicas, revision, sizes, sizedFor } = controller;
  if (sizedFor !== replicas && (part.paused || sum(sizes) > 0)) return rescaled(part, controller, pods);
  if (part.paused || (sizes[revision] === replicas && sum(sizes) === replicas)) return undefined;
  const next = part.recreate ? recreated(controller, pods) : rolled(part, controller, pods);
  return next.some((size, index) => size !== sizes[index]) ? next : undefined;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const availableAt = (pods: Pod[], revision: number): number =>
  pods.filter((pod) => pod.phase === 'ready' && pod.revision === revision).length;
const surgeAt = (part: DeploymentPart, replicas: number): number => share(part.maxSurge ?? '25%', replicas, Math.ceil);

/** recreate.go */
function recreated({ replicas, revision, sizes }: Controller, pods: Pod[]): number[] {
  const stopped = sizes.map((size, index) => (index === revision ? size : 0));
  const oldRemain = sum(stopped) < sum(sizes) || pods.some((pod) => pod.revision !== revision);
  return oldRemain ? stopped : stopped.with(revision, replicas);
}

/** rolling.go */
function rolled(part: DeploymentPart, { replicas, revision, sizes }: Controller, pods: Pod[]): number[] {
  const surge = surgeAt(part, replicas);
  const size = sizes[revision] ?? 0;
  const grown = Math.min(replicas, size + Math.max(0, replicas + surge - sum(sizes)));
  if (grown !== size) return sizes.with(revision, grown);

  const unavailable = share(part.maxUnavailable ?? '25%', replicas, Math.floor) || (surge === 0 ? 1 : 0);
  const minAvailable = Math.max(0, replicas - unavailable);
  const available = sizes.map((_, index) => availableAt(pods, index));
  const slack = sum(sizes) - minAvailable - (size - (available[revision] ?? 0));
  if (slack <= 0) return sizes;
  const cleaned = shrinkOldestFirst(sizes, revision, slack, available);
  return shrinkOldestFirst(cleaned, revision, sum(available) - minAvailable, []);
}

function shrinkOldestFirst(sizes: number[], newest: number, count: number, floors: number[]): number[] {
  let left = Math.max(0, count);
  return sizes.map((size, revision) => {
    const taken = revision === newest ? 0 : Math.min(left, size - (floors[revision] ?? 0));
    left -= taken;
    return size - taken;
  });
}

/** sync.go, scale: a new count in mid-rollout is shared among the ReplicaSets in proportion. */
function rescaled(part: DeploymentPart, { replicas, revision, sizes, sizedFor }: Controller, pods: Pod[]): number[] {
  const active = sizes.flatMap((size, index) => (size > 0 ? [{ index, size }] : []));
  if (active.length <= 1) return sizes.with(active[0]?.index ?? FIRST_REVISION, replicas);
  if (replicas === 0) return sizes.map(() => 0);
  if (sizes[revision] === replicas && availableAt(pods, revision) === replicas)
    return sizes.map((size, index) => (index === revision ? size : 0));

  const allowed = replicas + surgeAt(part, replicas);
  let left = allowed - sum(sizes);
  const growing = left > 0;
  active.sort((a, b) => b.size - a.size || (growing ? b.index - a.index : a.index - b.index));
  for (const set of active) {
    if (left === 0) break;
    const fraction = Math.round((set.size * allowed) / (sizedFor + surgeAt(part, sizedFor))) - set.size;
    const added = growing ? Math.min(fraction, left) : Math.max(fraction, left);
    set.size += added;
    left -= added;
  }
  const next = [...sizes];
  for (const [rank, { index, size }] of active.entries()) next[index] = Math.max(0, size + (rank === 0 ? left : 0));
  return next;
}
