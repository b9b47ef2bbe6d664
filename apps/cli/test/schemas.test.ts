import { readdirSync, readFileSync } from 'node:fs';
import { asList } from '@planproof/testkit';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { noWait, objects, withWait } from '../src/demo/shop.js';
import { FORMATS, jsonSchemaOf } from '../src/schemas.js';
import { COMMANDS } from '../src/table/index.js';
import { folder, planproof } from './cli.js';
import { blocksOf, textOf } from './pages.js';
import { requestFor, sealedTask } from './project.js';

const names = Object.keys(FORMATS);
const shipped = (name) => textOf(`apps/cli/schemas/${name}.json`);
const ajv = new Ajv({ allowUnionTypes: true });
for (const name of names) ajv.addSchema(JSON.parse(shipped(name)), name);
const errorsOf = (name, value) => (ajv.validate(name, value) ? [] : ajv.errors);

const run = (line, files = {}) =>
  planproof(line.split(' '), { cwd: folder({ 'dump.json': asList(objects), 'plan.json': noWait, ...files }) });

it.each(names)('schemas/%s.json is what `pnpm harness schemas` writes, and `schema` prints it', async (name) => {
  expect(shipped(name)).toBe(jsonSchemaOf(name));
  expect((await run(`schema ${name}`)).stdout).toBe(shipped(name));
});

it('each shipped schema has a format, and the command offers them all', () => {
  const files = readdirSync(new URL('../schemas', import.meta.url));
  expect(files).toEqual(names.map((name) => `${name}.json`).sort());
  expect(COMMANDS.find(({ name }) => name === 'schema').args[0].choices).toEqual(names);
});

const yamlOf = (page, index) => load(blocksOf(`docs/${page}.md`, 'yaml')[index]);
const SAMPLES = {
  plan: yamlOf('plans', 0),
  policy: yamlOf('policy', 0),
  request: yamlOf('task-formats', 0),
  'task-plan': JSON.parse(readFileSync(new URL('../../../fixtures/fibonacci/plan.json', import.meta.url), 'utf8')),
  config: { maxAttempts: 3, isolate: true, mayRewrite: ['a.lock'], devContexts: ['kind-*'] },
};

const placesIn = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

/** The sample with one value left out, or replaced by an odd one or by another of its own. */
function spoiled(sample) {
  const places = placesIn(sample);
  const values = [undefined, '', ' ', 0, -1, 1.5, 1e7, true, [], {}, ...places.map(([parent, key]) => parent[key])];
  return fc.tuple(fc.nat(places.length - 1), fc.constantFrom(...values)).map(([index, value]) => {
    const copy = structuredClone(sample);
    const [parent, key] = placesIn(copy)[index];
    parent[key] = value;
    return JSON.parse(JSON.stringify(copy));
  });
}

describe.each(Object.entries(SAMPLES))('the schema of a %s', (name, sample) => {
  it('accepts the example, with or without $schema, and refuses an unknown key', () => {
    expect(errorsOf(name, sample)).toEqual([]);
    expect(errorsOf(name, { $schema: 'a.json', ...sample })).toEqual([]);
    expect(errorsOf(name, { ...sample, extra: 1 })).toMatchObject([{ keyword: 'additionalProperties' }]);
  });

  it('accepts what zod accepts', () => {
    const accepted = spoiled(sample).filter((value) => FORMATS[name].safeParse(value).success);
    fc.assert(
      fc.property(accepted, (value) => errorsOf(name, value).length === 0),
      { seed: 1, numRuns: 200 },
    );
  });
});

it('what the commands write fits the schemas', async () => {
  const printed = async (line, files) => load((await run(`${line} --cluster dump.json`, files)).stdout);
  expect(errorsOf('policy', await printed('policy init'))).toEqual([]);
  expect(errorsOf('plan', await printed('propose drain n1'))).toEqual([]);
  expect(errorsOf('proposal', await printed('repair plan.json --format json'))).toEqual([]);
  expect(errorsOf('verdict', await printed('check plan.json --format json'))).toEqual([]);
  const script = { 'a.sh': 'kubectl drain n1 --ignore-daemonsets\nreboot\n' };
  expect(errorsOf('verdict', await printed('check a.sh --format json', script))).toEqual([]);

  const task = await sealedTask();
  for (const name of ['run', 'audit', 'status']) {
    expect(errorsOf(name, JSON.parse((await task.agent(name, '--format', 'json')).stdout))).toEqual([]);
  }
});

it('a pointer to a schema changes no verdict and no digest', async () => {
  const check = (plan, policy, request) =>
    run('check p --policy q --request r --cluster dump.json --format json', { p: plan, q: policy, r: request });
  const files = [withWait, SAMPLES.policy, requestFor(undefined, { goal: withWait.goal })];
  const clean = await check(...files);
  expect(clean.stdout).toContain('"digests"');
  expect(await check(...files.map((file) => ({ $schema: 's.json', ...file })))).toEqual(clean);
  const comment = '# yaml-language-server: $schema=s.json\n';
  expect(await check(...files.map((file) => comment + dump(file, { noRefs: true })))).toEqual(clean);
});
