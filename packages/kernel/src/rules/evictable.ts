// What must hold of each pod that a drain evicts: `no-orphans`, `local-data`, and the parts of `progress` that
// do not depend on counts.
import { at } from '../collections.js';
import { nameOf } from '../formats/names.js';
import type { Shape } from '../formats/snapshot.js';
import { matchesAny } from '../globs.js';
import { occupantsOf } from '../model/pods.js';
import type { DrainOptions, Group, Occupant, Workload, World } from '../model/state.js';
import type { Hit } from '../steps/evict.js';

const dataVolumes = (world: World, shape: Shape): string[] =>
  shape.emptyDirs.filter((name) => !matchesAny(world.policy.scratchVolumes, name));

export function noteDataLoss(world: World, occupants: readonly Occupant[]): void {
  for (const { group, shape } of occupants) {
    for (const volume of dataVolumes(world, shape)) group.workload.history?.losesData.add(volume);
  }
}

export function checkEvictable(world: World, { workload, occupants }: Hit, options: DrainOptions): void {
  const { object, kind, ownerKind = '', evictionWebhook } = workload.facts;
  if (evictionWebhook) world.findings.unknown(object, { trigger: 'eviction-webhook', name: evictionWebhook });
  for (const { shape, state, pinned } of occupants) {
    const related = options.deleteEmptyDirData ? [] : dataVolumes(world, shape);
    if (related.length > 0) world.findings.fail('empty-dir', object, { related, certain: pinned });
    if (shape.budgets.length > 1 && state !== 'starting') {
      const budgets = shape.budgets.map((index) => at(world.snapshot.budgets, index).object);
      world.findings.fail('budgets-overlap', object, { related: budgets, certain: pinned });
    }
  }
  if (kind !== 'other' || occupants.every((occupant) => isGivenUp(world, occupant))) return;
  if (matchesAny(world.policy.assume.recreated, ownerKind)) world.findings.assume('recreated', ownerKind);
  else world.findings.unknown(object, { trigger: 'unknown-owner', name: ownerKind });
}

export function podObject(occupant: Occupant): string {
  const { object } = occupant.group.workload.facts;
  return occupant.node ? `pod/${object.split('/')[1]}/${occupant.name}` : object;
}

export function isGivenUp(world: World, occupant: Occupant): boolean {
  const { protectedWorkloads, criticalWorkloads } = world.policy;
  const name = nameOf(occupant.group.workload.facts.object);
  const isKept = matchesAny(protectedWorkloads, name) || matchesAny(criticalWorkloads, name);
  return world.accepted.has(`deleted ${podObject(occupant)}`) && !isKept;
}

/** Whether a controller makes new pods in place of these. Each eviction counts against a Job: job_controller.go. */
export function checkReplaced(world: World, { workload, occupants }: Hit, evicted: number): boolean {
  const { object, kind, retries = Infinity, ownerKind = '' } = workload.facts;
  const found = Math.max(0, retries - workload.failures);
  workload.failures += evicted;
  if (kind !== 'bare' && kind !== 'other' && evicted <= found) return true;
  // A Job that fails deletes its other pods too.
  const lost = kind === 'job' ? workload.groups.flatMap(occupantsOf) : occupants;
  const orphans = lost.filter((occupant) => !isGivenUp(world, occupant)).map(podObject);
  if (kind === 'other') return orphans.length > 0 || matchesAny(world.policy.assume.recreated, ownerKind);
  const certain = occupants.filter((occupant) => occupant.pinned).length > (kind === 'bare' ? 0 : retries);
  const facts = kind === 'bare' ? { certain } : { related: [object], needed: evicted, found, certain };
  for (const orphan of orphans) world.findings.fail(kind === 'bare' ? 'bare-pod' : 'job-out-of-retries', orphan, facts);
  return false;
}

export const staysSick = (group: Group): boolean =>
  occupantsOf(group).some(({ pinned, state }) => (pinned && state !== 'ready') || state === 'pending');

/** OrderedReady acts on a pod only when all before it are ready: stateful_set_control.go. */
export function checkOrder(world: World, { facts, groups }: Workload, ordinal: number): void {
  if (!facts.ordered || !groups.slice(0, ordinal).some(staysSick)) return;
  world.findings.fail('sick-pod-blocks', facts.object, { certain: false });
}
