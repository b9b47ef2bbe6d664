// Each pod that a step waits for finds a node that accepts it and has room, in any order of scheduling.
import { PER_NODE } from '../formats/snapshot.js';
import type { Refusal } from '../formats/verdict.js';
import { fitsNewNode } from '../scheduling/counting.js';
import { type Doubt, findDoubt, refusalsOf } from '../scheduling/doubt.js';
import { podsWithMarks } from '../state/lookup.js';
import type { Cohort, Pods, State } from '../state/state.js';
import { domainOf } from '../state/whereabouts.js';
import { assume, type Finding, fail, type Rule, unknown } from './rule.js';

/** With more loose pods than this, a pod that is like one that has failed fails with it. That can only refuse more. */
const CROWD = 300;

export const placement: Rule = {
  *awaits({ cohorts }, state, earlier) {
    const refused = new Map<string, Refusal[]>();
    for (const subject of cohorts) {
      const { object } = subject.group.workload.facts;
      if (earlier.lacksNode(object)) continue;
      const known = refused.size > 0 ? kindsOf(state, subject).find((kind) => refused.has(kind)) : undefined;
      if (known !== undefined) {
        yield noPlace(object, refused.get(known) ?? []);
        continue;
      }
      const doubt = findDoubt({ state, subject, moment: 'in the end' });
      if (!doubt) continue;
      const finding = findingFor(object, doubt);
      if (finding.kind === 'failure' && state.loose.all.size > CROWD)
        refused.set(kindsOf(state, subject).at(-1) ?? '', finding.facts.refusals ?? []);
      yield finding;
    }
  },
};

/** The pod by its size alone, and then with what its constraints count. What stops the first stops the second. */
function kindsOf(state: State, { shape }: Cohort): string[] {
  const { pool, requests, toleratesCordon, conflicts, spreads, affinity } = shape;
  const counted = (topology: number, marks: number[]): string => {
    const place = ({ node, count }: Pods): string =>
      !node ? `+${count}` : topology === PER_NODE ? 'node' : `${domainOf(state, topology, node)}`;
    return `${topology}(${podsWithMarks(state, marks).map(place).sort()})`;
  };
  const terms = [
    ...conflicts.map(({ topology, marks }) => `apart ${counted(topology, marks)}`),
    ...spreads.map(({ topology, mark, maxSkew }) => `spread ${maxSkew} ${counted(topology, [mark])}`),
    ...(affinity ? [`near ${affinity.mark}`] : []),
  ];
  const size = `${pool} ${requests} ${toleratesCordon}`;
  return terms.length > 0 ? [size, `${size} ${terms}`] : [size];
}

function noPlace(object: string, refusals: Refusal[]): Finding {
  return fail(refusals.some(({ cause }) => cause === 'resource') ? 'no-room' : 'no-node', object, { refusals });
}

function findingFor(object: string, doubt: Doubt): Finding {
  const { attempt, blocking } = doubt;
  if (fitsNewNode(attempt)) return assume('elastic-nodes', object);
  const followsLoosePods = attempt.affinities.some(({ loose }) => loose.length > 0);
  if (!blocking && followsLoosePods) return unknown(object, { trigger: 'moving-affinity' });
  return noPlace(object, refusalsOf(doubt));
}
