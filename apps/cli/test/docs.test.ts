import { LIMITS } from '@planproof/input';
import { MAX_STEPS, policySchema, RULE_OF, SYNC_TRIGGERS } from '@planproof/kernel';
import { DUMP_COMMAND } from '@planproof/snapshot';
import { beforeAll, expect, it } from 'vitest';
import { folder, planproof } from './cli.js';
import { asShown, blocksOf, textOf } from './pages.js';

const page = (name) => textOf(`docs/${name}.md`);
const blocks = (name, language) => blocksOf(`docs/${name}.md`, language);

const cwd = folder({ 'mine.yaml': blocks('plans', 'yaml')[0], 'policy.yaml': blocks('policy', 'yaml')[0] });
const run = (line) => planproof(line.trim().split(' ').slice(1), { cwd });
const [save, ...walkthrough] = blocks('plans', 'sh')[0].trim().split('\n');
beforeAll(() => run(save));

it.each(blocksOf('README.md', 'console'))('the README shows what its command prints (%#)', async (block) => {
  const [, command, shown] = /^\$ (.*?)\n(.*)/s.exec(block);
  expect(asShown((await run(command)).stdout, shown)).toBe(shown);
});

it("each line of the plans page's first example succeeds", async () => {
  for (const line of walkthrough) expect(await run(line), line).toMatchObject({ code: 0 });
});

it.each(['mine.yaml', 'mine.yaml --policy policy.yaml'])('the example %s is Proved', async (words) => {
  expect(await run(`planproof check ${words} --cluster example/cluster.json`)).toMatchObject({ code: 0 });
});

it('the install page has the dump command', () => {
  expect(page('install')).toContain(DUMP_COMMAND);
});

it('each rule, and each trigger of manifests, has a row', () => {
  const rows = (page('verdicts').split('## Unknown')[0] + page('manifests')).match(/^\|[^|]+/gm).join('');
  for (const name of [...Object.values(RULE_OF), ...SYNC_TRIGGERS]) expect(rows).toContain(`\`${name}\``);
});

it('the policy page has each key', () => {
  const { apiVersion, kind, assume, limits, ...rest } = policySchema.shape;
  for (const key of Object.keys({ ...rest, ...assume.unwrap().shape, ...limits.unwrap().shape })) {
    expect(page('policy')).toContain(`\`${key}\``);
  }
});

it('the policy page states the limits of files', () => {
  const { bytes, dumpObjectBytes, depth, values } = LIMITS;
  const sizes = [bytes, dumpObjectBytes].map((size) => `${size / 2 ** 20} MiB`);
  for (const figure of [...sizes, `${depth} levels`, values, MAX_STEPS]) {
    expect(page('policy')).toMatch(new RegExp(`\\| ${figure.toLocaleString('en-US')} +\\|`));
  }
});
