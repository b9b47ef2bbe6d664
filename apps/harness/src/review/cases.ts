import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plan, RequestedGoal } from '@planproof/kernel';
import type { KubeObject } from '@planproof/testkit';
import { seededDice } from '../generator/dice.js';
import { explore } from '../oracle/explore.js';
import { type Expected, manifestsIn, readJson } from '../recorded.js';
import { TRIAL_PLANS } from '../trials/plans.js';
import { SHOP, SHOP_PARTS } from '../trials/shop.js';

/** A change to review. Whether it is bad never comes from the kernel's verdict. */
export type StudyCase = { name: string; isBad: boolean; cluster: KubeObject[] } & (
  | { plan: Plan; request: RequestedGoal }
  | { before: object[]; after: object[] }
);

const PER_LABEL = 12;
const NOT_AS_ASKED = 3;
/** Rules whose breach any operator calls harm. The others are about the form of a plan. */
const HARMS = ['never-zero', 'budget', 'no-orphans', 'local-data', 'placement', 'quota', 'progress'];

const some = <T>(count: number, items: T[]): T[] => seededDice(1).shuffled(items).slice(0, count);

/** The oracle says which plans are safe. A few safe ones are bad because another change was asked for. */
export function planCases(): StudyCase[] {
  const judged = TRIAL_PLANS.filter(({ group }) => group !== 'policy').map(({ group, plan, request }) => ({
    group,
    answer: explore({ parts: SHOP_PARTS, plan, policy: {} }),
    studied: { name: plan.metadata.name, isBad: group !== 'good', cluster: SHOP, plan, request },
  }));
  const safe = (wanted: string) => judged.filter(({ group, answer }) => group === wanted && answer.found === 'safe');
  const harmful = judged.filter(({ answer }) => answer.found === 'unsafe' && HARMS.includes(answer.breach.rule));
  return [
    ...some(PER_LABEL, safe('good')),
    ...some(NOT_AS_ASKED, safe('wrong')),
    ...some(PER_LABEL - NOT_AS_ASKED, harmful),
  ].map(({ studied }) => studied);
}

function showsHarm({ lowestReady = {}, lowestEndpoints = {}, ...lists }: NonNullable<Expected['observed']>): boolean {
  const { refused, neverReady, claimsDeleted, cannotReplaceAPod } = lists;
  return (
    [...Object.values(lowestReady), ...Object.values(lowestEndpoints)].includes(0) ||
    [refused, neverReady, claimsDeleted, cannotReplaceAPod].some((list) => list?.length)
  );
}

/** Recorded manifest changes. One whose label the recorded run does not bear out is left out. */
export async function manifestCases(root: string): Promise<StudyCase[]> {
  const cases: StudyCase[] = [];
  for (const name of readdirSync(root).sort()) {
    const folder = join(root, name);
    const { result, observed }: Expected = readJson(folder, 'expected');
    const [before, after] = [await manifestsIn(folder, 'before'), await manifestsIn(folder, 'after')];
    const isBad = result !== 'Proved';
    if (before && after && observed && showsHarm(observed) === isBad)
      cases.push({ name, isBad, cluster: readJson(folder, 'cluster').items, before, after });
  }
  const labelled = (label: boolean) => cases.filter(({ isBad }) => isBad === label);
  return [...some(PER_LABEL, labelled(false)), ...some(PER_LABEL, labelled(true))];
}
