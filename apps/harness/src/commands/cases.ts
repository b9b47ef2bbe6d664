import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, policySchema, type Verdict } from '@planproof/kernel';
import { SnapshotError, toSnapshot } from '@planproof/snapshot';
import { checkManifests, checkScript } from '@planproof/translate';
import { type Expected, manifestsIn, NAMESPACE, readJson } from '../recorded.js';

export const usage =
  'cases FOLDER    check recorded cases: folders of cluster.json, policy.json, expected.json, and a plan or the manifests before and after';

function faultsOf(verdict: Verdict, { result, anyRuleOf = [], observed }: Expected): string[] {
  const rules: string[] = verdict.failures.map(({ rule }) => rule);
  const isRight = result === 'not Proved' ? verdict.result !== 'Proved' : verdict.result === result;
  const hasRule = anyRuleOf.length === 0 || anyRuleOf.some((rule) => rules.includes(rule));
  const tooHigh = verdict.workloads.filter(
    ({ object, lowestReady }) => lowestReady > (observed?.lowestReady?.[object] ?? Infinity),
  );
  return [
    ...(isRight && hasRule ? [] : [`expected ${result} [${anyRuleOf}], got ${verdict.result} [${rules}]`]),
    ...tooHigh.map(({ object, lowestReady }) => `${object} went below the predicted ${lowestReady}`),
  ];
}

async function verdictOn(folder: string): Promise<Verdict> {
  const [live, policy] = [readJson(folder, 'cluster').items, policySchema.parse(readJson(folder, 'policy'))];
  const manifests = await manifestsIn(folder, 'after');
  if (manifests)
    return checkManifests({ live, manifests, base: await manifestsIn(folder, 'before'), namespace: NAMESPACE, policy })
      .verdict;
  const [script, snapshot] = [join(folder, 'plan.sh'), toSnapshot(live)];
  if (existsSync(script)) return checkScript({ source: readFileSync(script, 'utf8'), snapshot, policy }).verdict;
  return check({ snapshot, plan: readJson(folder, 'plan'), policy });
}

async function faultsIn(folder: string, expected: Expected): Promise<string[]> {
  try {
    return faultsOf(await verdictOn(folder), expected);
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    return expected.result === 'not Proved' && !expected.anyRuleOf?.length
      ? []
      : [`the dump was refused: ${error.message}`];
  }
}

export async function run([folder]: string[]): Promise<number> {
  if (!folder) throw new Error(`usage: ${usage}`);
  const names = readdirSync(folder).sort();
  const failed: string[] = [];
  for (const name of names) {
    const expected: Expected = readJson(join(folder, name), 'expected');
    const faults = await faultsIn(join(folder, name), expected);
    if (expected.also) console.log(`${name}: NOT CHECKED here, since it is in words: ${expected.also}`);
    for (const fault of faults) console.log(`${name}: ${fault}`);
    if (faults.length > 0) failed.push(name);
  }
  console.log(`cases: ${names.length - failed.length} passed, ${failed.length} failed`);
  return names.length === 0 || failed.length > 0 ? 1 : 0;
}
