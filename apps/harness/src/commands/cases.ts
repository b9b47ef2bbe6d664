import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, policySchema, type Snapshot, type Verdict } from '@planproof/kernel';
import { SnapshotError, toSnapshot } from '@planproof/snapshot';
import { checkScript } from '@planproof/translate';

export const usage =
  'cases FOLDER    check recorded cases: folders of cluster.json, plan.json or plan.sh, policy.json and expected.json';

interface Expected {
  result: Verdict['result'] | 'not Proved';
  anyRuleOf?: string[];
  /** What else must hold, in words. */
  also?: string;
  observed?: { lowestReady?: Record<string, number> };
}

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

const readJson = (folder: string, file: string) => JSON.parse(readFileSync(join(folder, `${file}.json`), 'utf8'));

function verdictOn(folder: string, snapshot: Snapshot): Verdict {
  const [script, policy] = [join(folder, 'plan.sh'), policySchema.parse(readJson(folder, 'policy'))];
  if (existsSync(script)) return checkScript({ source: readFileSync(script, 'utf8'), snapshot, policy }).verdict;
  return check({ snapshot, plan: readJson(folder, 'plan'), policy });
}

function faultsIn(folder: string, expected: Expected): string[] {
  try {
    return faultsOf(verdictOn(folder, toSnapshot(readJson(folder, 'cluster').items)), expected);
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    return expected.result === 'not Proved' && !expected.anyRuleOf?.length
      ? []
      : [`the dump was refused: ${error.message}`];
  }
}

export function run([folder]: string[]): number {
  if (!folder) throw new Error(`usage: ${usage}`);
  const names = readdirSync(folder).sort();
  const failed = names.filter((name) => {
    const expected: Expected = readJson(join(folder, name), 'expected');
    const faults = faultsIn(join(folder, name), expected);
    if (expected.also) console.log(`${name}: NOT CHECKED here, since it is in words: ${expected.also}`);
    for (const fault of faults) console.log(`${name}: ${fault}`);
    return faults.length > 0;
  });
  console.log(`cases: ${names.length - failed.length} passed, ${failed.length} failed`);
  return names.length === 0 || failed.length > 0 ? 1 : 0;
}
