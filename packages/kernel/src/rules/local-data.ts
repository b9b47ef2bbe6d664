// No drain empties an emptyDir unasked: localStorageFilter in kubectl's pkg/drain/filters.go.
import { matchesAny } from '../globs.js';
import type { Pods, State } from '../state/state.js';
import { type Findings, fail, type Rule } from './rule.js';

export const localData: Rule = {
  *evicts({ evictions, options }, state) {
    for (const pods of evictions.flatMap((eviction) => eviction.pods)) {
      const related = dataVolumes(state, pods);
      if (related.length === 0) continue;
      if (!options.deleteEmptyDirData) yield fail('empty-dir', pods.group.workload.facts.object, { related });
      yield* noteLoss(state, pods);
    }
  },

  *deletes({ pods, cause }, state) {
    if (cause === 'rollout') for (const one of pods) yield* noteLoss(state, one);
  },
};

const dataVolumes = ({ policy }: State, { shape }: Pods): string[] =>
  shape.emptyDirs.filter((name) => !matchesAny(policy.scratchVolumes, name));

function* noteLoss(state: State, pods: Pods): Findings {
  const { object } = pods.group.workload.facts;
  for (const volume of dataVolumes(state, pods)) yield { kind: 'data-loss', object, volume };
}
