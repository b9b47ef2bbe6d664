// The packages as a user gets them: packed, and installed with plain npm outside the checkout.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asList, barePod, cluster, deployment, nodes } from '@planproof/testkit';
import { findPrograms, startLab } from '@planproof/testkit/lab';
import { execa } from 'execa';
import { dump as toYaml } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { objects } from '../../cli/src/demo/shop.js';
import { folder } from '../../cli/test/cli.js';
import { asShown, blocksOf, textOf } from '../../cli/test/pages.js';
import { project, SOLVED } from '../../cli/test/project.js';
import { fromRoot } from '../src/paths.js';

const manifestOf = (home) => JSON.parse(textOf(`${home}/package.json`));
const LIBRARIES = readdirSync(fromRoot('packages'))
  .map((name) => `packages/${name}`)
  .filter((home) => !manifestOf(home).private);
const APPS = ['apps/cli', 'apps/skill'];
const HOMES = [...LIBRARIES, ...APPS];

const tarballs = folder();
const installed = folder({ 'package.json': { private: true, type: 'module' } });
const tool = (name) => fromRoot(`apps/harness/node_modules/.bin/${name}`);

function tarballOf(home) {
  const { name, version } = manifestOf(home);
  return join(tarballs, `${name.replace('@', '').replace('/', '-')}-${version}.tgz`);
}

// Nothing of the checkout is on PATH or NODE_PATH, so what runs is what was installed.
const outside = process.env.PATH.split(delimiter).filter((path) => !path.includes('node_modules'));
const PATH = [join(installed, 'node_modules/.bin'), ...outside].join(delimiter);
const user = execa({ env: { PATH, NODE_PATH: '', NO_COLOR: '1' }, stdin: 'ignore', stripFinalNewline: false });
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

/** A new folder of the project that installed the packages, with the demo's files. */
async function withExample() {
  const cwd = mkdtempSync(join(installed, 'try-'));
  await user({ cwd })`planproof demo --save example`;
  return cwd;
}

beforeAll(async () => {
  const { packageManager, devDependencies } = manifestOf('.');
  const filters = HOMES.map((home) => `--filter=./${home}`);
  await execa({ cwd: fromRoot('') })`npx --yes ${packageManager} ${filters} pack --pack-destination ${tarballs}`;
  const nodeTypes = `@types/node@${devDependencies['@types/node']}`;
  await user({ cwd: installed })`npm ${INSTALL} ${HOMES.map(tarballOf)} ${nodeTypes}`;
}, 600_000);

it.concurrent.each(HOMES)('%s is clean for publint and are-the-types-wrong, and has its licence', async (home) => {
  await execa`${tool('publint')} run --strict ${tarballOf(home)}`;
  await execa`${tool('attw')} --profile esm-only --no-definitely-typed ${tarballOf(home)}`;
  const { name, engines } = manifestOf(home);
  expect(readFileSync(join(installed, 'node_modules', name, 'LICENSE'), 'utf8')).toBe(textOf('LICENSE'));
  expect(engines).toEqual(manifestOf('.').engines);
});

it('runs as a plugin of kubectl', async () => {
  const cwd = await withExample();
  const words = ['check', 'example/with-wait.yaml', '--cluster', 'example/cluster.json'];
  const { stdout } = await user({ cwd })`${join(findPrograms(), 'kubectl')} planproof ${words}`;
  expect(stdout).toContain('Proved');
});

describe('the example in the README', () => {
  let lab: Awaited<ReturnType<typeof startLab>>;
  beforeAll(async () => {
    lab = await startLab();
    await lab.load(objects);
  });
  afterAll(() => lab.stop());

  it.each(LIBRARIES)('of %s prints what it shows', async (home) => {
    const [code, shown] = blocksOf(`${home}/README.md`, 'js|text');
    const cwd = await withExample();
    writeFileSync(join(cwd, 'example.js'), code);
    const { stdout } = await user({ cwd })`env KUBECONFIG=${lab.kubeconfig} node example.js`;
    expect(asShown(stdout, shown)).toBe(shown);
  });

  it.each([
    ['apps/cli', 'Plan "with-wait": Proved'],
    ['apps/skill', 'Took planproof out of'],
  ])('of %s runs', async (home, words) => {
    const { stdout } = await user({ cwd: folder() })`sh -ec ${blocksOf(`${home}/README.md`, 'sh')[0]}`;
    expect(stdout).toContain(words);
  });
});

it('a strict TypeScript program compiles against each package, and runs the kernel', async () => {
  const cwd = await withExample();
  const imports = [...LIBRARIES, 'apps/cli'].map(
    (home, at) => `export type * as p${at} from '${manifestOf(home).name}';`,
  );
  const program = `${imports.join('\n')}
    import type { Verdict } from '@planproof/kernel';
    ${blocksOf('packages/kernel/README.md', 'js')[0]}
    // @ts-expect-error A result is one of three words.
    export const wrong: Verdict['result'] = 'Safe';`;
  writeFileSync(join(cwd, 'program.ts'), program);
  await user({ cwd })`${fromRoot('node_modules/.bin/tsc')} --strict --module nodenext --types node program.ts`;
  expect((await user({ cwd })`node program.js`).stdout).toMatch(/^Refuted\n/);
});

it('the command has its schemas, and the notices of what it bundles', () => {
  const resolve = createRequire(join(installed, 'package.json')).resolve;
  expect(readFileSync(resolve('planproof/schemas/plan.json'), 'utf8')).toBe(textOf('apps/cli/schemas/plan.json'));
  const notices = readFileSync(join(installed, 'node_modules/planproof/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices).toMatch(/^zod \S+ \(MIT\)\n\nMIT License/m);
});

async function fromGitUrl() {
  const cwd = folder({ 'package.json': { private: true } });
  await user({ cwd })`npm ${INSTALL} git+${pathToFileURL(fromRoot('.git')).href}#HEAD`;
  return cwd;
}

describe.for([
  ['tarballs', () => installed],
  ['the git URL of the last commit', fromGitUrl],
])('installed from %s', ([, install]) => {
  let home: string;
  const inFolder = (cwd, path = [join(home, 'node_modules/.bin'), ...outside]) =>
    user({ cwd, reject: false, env: { PATH: path.join(delimiter), NODE_PATH: '', NO_COLOR: '1' } });
  beforeAll(async () => {
    home = await install();
  }, 900_000);

  const live = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'] }), barePod('debug', { on: ['n2'] }));

  it('surveys a cluster', async () => {
    const run = inFolder(folder({ 'cluster.json': asList(live) }));
    const { stdout } = await run`planproof survey --cluster cluster.json --format json`;
    expect(JSON.parse(stdout).nodes.map(({ drain }) => drain)).toEqual(['plain', 'blocked']);
  });

  it('checks manifests', async () => {
    const { apiVersion, kind, spec } = live.find(({ kind }) => kind === 'Deployment');
    const web = (replicas) => toYaml({ apiVersion, kind, metadata: { name: 'web' }, spec: { ...spec, replicas } });
    const run = inFolder(
      folder({ 'cluster.json': asList(live), '0.yaml': web(0), '2.yaml': web(2), '3.yaml': web(3) }),
    );
    const check = (file) => run`planproof check ${file} --base 2.yaml --namespace shop --cluster cluster.json`;
    expect(await check('3.yaml')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Proved') });
    expect(await check('0.yaml')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Refuted') });
  });

  it('installs the skill, whose launcher audits a task with no planproof on PATH', async () => {
    const task = project();
    expect(await inFolder(task.root)`planproof-skill install --host claude-code`).toMatchObject({ exitCode: 0 });
    const launch = (...args) => inFolder(task.root, outside)`node .claude/skills/planproof/scripts/planproof ${args}`;
    await launch('start', 'find the answer');
    expect(await launch('audit')).toMatchObject({ exitCode: 1 });
    task.write(SOLVED);
    expect(await launch('audit')).toMatchObject({ exitCode: 0 });
  });

  it("passes the installer's other arguments to the command", async () => {
    expect((await inFolder(home)`planproof-skill demo`).stdout).toContain('Refuted');
  });
});
