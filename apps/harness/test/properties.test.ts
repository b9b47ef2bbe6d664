import { check, parseSnapshot, policySchema } from '@planproof/kernel';
import { SnapshotError, toSnapshot } from '@planproof/snapshot';
import { asList, cordon, deployment, drain, nodes, wait } from '@planproof/testkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder, planproof } from '../../cli/test/cli.js';
import { verdictOf } from '../src/comparison/compare.js';
import { anyCase, build, caseNumber } from '../src/generator/cases.js';
import { rolled } from '../src/generator/dice.js';

// PROPERTY_RUNS=100 makes each property try a hundred times as many inputs.
const runs = (count) => ({ seed: 1, numRuns: count * Number(process.env.PROPERTY_RUNS ?? 1), endOnFailure: true });
const builtCase = anyCase.map(build);
const dice = rolled((each) => each);

test('the verdict is the same in any order of objects and keys', () => {
  const property = fc.property(builtCase, dice, (built, dice) => {
    const reorder = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(dice.shuffled(Object.entries(value))) : value;
    const { objects, plan, policy } = JSON.parse(JSON.stringify(built), reorder);
    const verdict = verdictOf({ objects: dice.shuffled(objects), plan, policy });
    expect(JSON.stringify(verdict)).toBe(JSON.stringify(verdictOf(built)));
  });
  fc.assert(property, runs(200));
});

test('the verdict is the same under any names', () => {
  const names = ['n1', 'n2', 'n3', 'n4', 'web', 'api', 'db', 'logs', 'report', 'debug', 'backup', 'shared', 'shop'];
  const others = ['zz', 'aa', 'constructor', '9', '10', 'x.y', 'mm', 'bb', 'qq', 'yy', 'cc', 'kk', 'ff'];
  const rename = (value, to) =>
    JSON.parse(
      JSON.stringify(value).replace(new RegExp(`\\b(${names.join('|')})\\b`, 'g'), (name) => to[names.indexOf(name)]),
    );
  // Lists are in the order of their names, and a failure's numbers are those of the first example that is found.
  const gist = ({ result, failures, unknowns, workloads, assumptions, approval }) =>
    [
      result,
      approval,
      ...failures.map(({ rule, reason, step, object, certain }) => [rule, reason, step, object, certain]),
      ...unknowns,
      ...workloads,
      ...assumptions,
    ]
      .map((part) => JSON.stringify(part))
      .sort();
  const property = fc.property(builtCase, dice, (built, dice) => {
    const to = dice.shuffled(others);
    expect(gist(verdictOf(rename(built, to)))).toEqual(gist(rename(verdictOf(built), to)));
  });
  fc.assert(property, runs(300));

  // In these, a pod can fail either for lack of room or for a conflict, or budgets are shared.
  for (const built of [850, 2379, 2660, 4615, 6799, 17_999, 40_214, 79_580, 92_686].map(caseNumber).map(build))
    for (const to of [others, others.toReversed()])
      expect(gist(verdictOf(rename(built, to)))).toEqual(gist(rename(verdictOf(built), to)));
});

test('a snapshot that is written and read again is the same, and gives the same verdict', () => {
  const property = fc.property(builtCase, (built) => {
    const snapshot = toSnapshot(built.objects);
    const stored = parseSnapshot(JSON.parse(JSON.stringify(snapshot)));
    expect(stored).toEqual(snapshot);
    expect(check({ snapshot: stored, plan: built.plan, policy: policySchema.parse(built.policy) })).toEqual(
      verdictOf(built),
    );
  });
  fc.assert(property, runs(200));
});

describe('arbitrary input gets a message or a refusal', () => {
  const steps = [cordon('n1'), drain('n1'), wait()];
  const safe = build({ parts: [...nodes(2), deployment('web', { on: ['n1', 'n2'] })], steps });
  const harmful = build({ parts: [...nodes(2), deployment('web', { on: ['n1'] })], steps });
  const run = ({ objects, plan }, files) =>
    planproof(['check', 'plan', '--cluster', 'cluster', '--policy', 'policy'], {
      cwd: folder({ cluster: asList(objects), plan, policy: {}, ...files }),
    });

  const words = fc.constantFrom(
    'apiVersion',
    'v1',
    'planproof/v1',
    'kind',
    'List',
    'Node',
    'Pod',
    'Plan',
    'Snapshot',
    'items',
    'metadata',
    'name',
    'spec',
    'steps',
    'goal',
    'op',
    '__proto__',
  );
  const yamlMarks = fc.constantFrom(
    ': ',
    '\n',
    '- ',
    '  ',
    '---\n',
    '&a ',
    '*a',
    '<<: ',
    '!!',
    '{',
    '}',
    '[',
    ']',
    ',',
    '"',
    '#',
    '|',
  );
  const inputs = {
    bytes: fc.uint8Array({ size: 'medium' }),
    JSON: fc.oneof(
      fc.json(),
      fc
        .anything({ key: words, values: [words, fc.integer(), fc.constant(null)] })
        .map((value) => JSON.stringify(value)),
    ),
    'YAML-like text': fc.string({ unit: fc.oneof(words, yamlMarks), size: 'medium' }),
  };

  test('while the untouched files are Proved and Refuted', async () => {
    expect([(await run(safe)).code, (await run(harmful)).code]).toEqual([0, 1]);
  });

  // An empty policy is a valid one, so a policy is tried with a plan that the defaults refuse.
  describe.for([
    ['cluster', safe],
    ['plan', safe],
    ['policy', harmful],
  ])('as the %s', ([file, base]) => {
    test.for(Object.entries(inputs))('%s', async ([, input]) => {
      const property = fc.asyncProperty(input, async (content) => {
        const { code, stderr } = await run(base, { [file]: content });
        expect(base === safe ? [64] : [1, 64], stderr).toContain(code);
      });
      await fc.assert(property, runs(50));
    });
  });
});

test('a dump with one value spoiled is read or refused, and never crashes the kernel', () => {
  const slotsIn = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === 'object' ? slotsIn(value) : []),
    ]);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, null, '', -1, 0, 1.5, 1e9, '1e999', '-1', '200%', 'n2', [], {}, [null], [{}]),
  );
  const property = fc.property(builtCase, dice, odd, (built, dice, value) => {
    const [holder, key] = dice.pick(slotsIn(built.objects));
    holder[key] = value;
    try {
      expect(['Proved', 'Refuted', 'Unknown']).toContain(verdictOf(built).result);
    } catch (error) {
      if (!(error instanceof SnapshotError)) throw new Error(`${key}: ${JSON.stringify(value)}`, { cause: error });
    }
  });
  fc.assert(property, runs(600));
});
