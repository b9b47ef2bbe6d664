// All that a new pod needs exists. A workload that could replace a pod before a sync can do so after it, and an
// Ingress or an autoscaler keeps its target.
import { at } from '../collections.js';
import type { Lack, Shape } from '../formats/snapshot.js';
import { matchesAny } from '../globs.js';
import { quotaForReplacement } from '../state/quotas.js';
import type { State, Workload } from '../state/state.js';
import { assume, type Findings, fail, type Rule, unknown } from './rule.js';

export const references: Rule = {
  *creates({ cohort: { shape, group } }, state) {
    yield* checkLacks(state, group.workload, shape.lacks ?? []);
  },

  *awaits({ workloads }, state) {
    for (const workload of workloads) yield* checkLacks(state, workload, workload.newDaemons?.[0]?.shape.lacks ?? []);
  },

  *writes({ facts }, { policy }) {
    for (const { object, target } of facts.lostTargets) {
      const { object: needed = '', name } = target;
      if (matchesAny(policy.assume.exists ?? [], needed)) yield assume('exists', needed);
      else yield fail('lost-target', object, { related: [needed], ...(name && { name }) });
    }
  },

  *leaves({ bystanders }, state) {
    for (const { workload, shapes, hadQuota } of bystanders) {
      // A CronJob has no pod between its runs, and will need one all the same.
      const inUse = workload.groups.filter(({ size }) => size > 0 || workload.facts.ownerKind === 'CronJob');
      for (const { ordinal, variant } of inUse) {
        const before = shapes[ordinal];
        if (before) yield* checkReplacement(state, workload, before, variant.shape);
      }
      const over =
        hadQuota && shapes.length > 0 && !workload.timeline ? quotaForReplacement(state, workload) : undefined;
      if (
        over === undefined ||
        (!at(state.snapshot.quotas, over).absent &&
          shapes.every((shape, ordinal) => shape === workload.groups[ordinal]?.variant.shape))
      )
        continue;
      const { object, resource } = at(state.snapshot.quotas, over);
      yield fail('not-replaceable', workload.facts.object, { name: resource, related: [object] });
    }
  },
};

function* checkReplacement(state: State, workload: Workload, before: Shape, after: Shape): Findings {
  const { object } = workload.facts;
  const isNew = (lack: Lack): boolean =>
    !before.lacks?.some((old) => old.object === lack.object && old.name === lack.name);
  const lacks = (after.lacks ?? []).filter(isNew);
  yield* checkLacks(state, workload, lacks);
  if (after.refused && !before.refused) {
    const { reason, ...facts } = after.refused;
    yield fail('not-replaceable', object, facts);
  }
  if (after.unknown && !before.unknown && lacks.length === 0) yield unknown(object, after.unknown);
}

function* checkLacks({ policy }: State, { facts: { object } }: Workload, lacks: readonly Lack[]): Findings {
  for (const { object: needed, name, unseen } of lacks) {
    const key = name === undefined ? {} : { name };
    if (needed === undefined) yield fail('missing-port', object, key);
    else if (matchesAny(policy.assume.exists ?? [], needed)) yield assume('exists', needed);
    else if (unseen) yield unknown(object, { trigger: 'unseen-reference', name: needed });
    else yield fail('missing-reference', object, { related: [needed], ...key });
  }
}
