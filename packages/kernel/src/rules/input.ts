// What the plan names exists, and is well formed.
import { settingOf } from '../formats/goal.js';
import { containerOf, objectOf } from '../formats/names.js';
import { objectsOf } from '../formats/plan.js';
import type { WorkloadFacts } from '../formats/snapshot.js';
import type { Givens } from '../state/givens.js';
import { workloadFacts } from '../state/snapshot-index.js';
import type { Workload } from '../state/state.js';
import { type Findings, fail, type Place, type Rule } from './rule.js';

// The grammar of distribution/reference, with the digest algorithms that the OCI image specification registers.
const HOST = /(?:(?:[a-zA-Z\d](?:[a-zA-Z\d.-]*[a-zA-Z\d])?|\[[a-fA-F\d:]+\])(?::\d+)?\/)?/;
const PATH = /[a-z\d]+(?:(?:[./]|__?|-+)[a-z\d]+)*/;
const TAG_AND_DIGEST = /(?::\w[\w.-]{0,127})?(?:@(?:sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}))?/;
const IMAGE = new RegExp(`^${HOST.source}${PATH.source}${TAG_AND_DIGEST.source}$`);

export const input: Rule = {
  *steps(steps, givens) {
    for (const { step, place } of steps) {
      if (step.op === 'set-image') yield* checkImage(objectOf(step), step.image, place);
      for (const object of objectsOf(step)) yield* checkName(givens, object, containerOf(step), place);
      for (const assertion of [...(step.pre ?? []), ...(step.post ?? [])])
        yield* checkName(givens, objectOf(assertion), containerOf(assertion), place);
    }
  },

  *revises({ workload, change: { to } }) {
    for (const image of newImages(workload, to))
      if (!IMAGE.test(image)) yield fail('bad-image', to.object, { found: image });
  },

  *plan(plan, givens) {
    const { digest } = givens.snapshot;
    if (plan.snapshot !== undefined && plan.snapshot !== digest)
      yield fail('snapshot-differs', givens.planObject, { needed: plan.snapshot, found: digest });
    for (const entry of plan.goal) {
      const { object, container } = settingOf(entry);
      if (!object.startsWith('pod/')) yield* checkName(givens, object, container, {});
      if (entry.field === 'image') yield* checkImage(object, entry.to, {});
    }
  },
};

/** Those of a sync's template that the snapshot's did not have. */
export const newImages = ({ facts }: Workload, to: WorkloadFacts): string[] =>
  Object.values(to.images).filter((image) => !Object.values(facts.images).includes(image));

function* checkImage(object: string, image: string, place: Place): Findings {
  if (!IMAGE.test(image)) yield fail('bad-image', object, { found: image }, place);
}

function* checkName({ index }: Givens, object: string, container: string | undefined, place: Place): Findings {
  const workload = workloadFacts(index, object);
  if (!workload && !index.nodes.has(object)) yield fail('missing-object', object, {}, place);
  if (workload && container !== undefined && !Object.hasOwn(workload.images, container))
    yield fail('missing-container', object, { name: container, related: Object.keys(workload.images) }, place);
}
