import { appendFileSync, cpSync, readdirSync, renameSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { completionGate } from '@planproof/audit/gate';
import { describe, expect, it } from 'vitest';
import { folder } from './cli.js';
import { project, requestFor, SOLVED, script, sealedTask, TEST, workIn } from './project.js';

// Each way to a false "complete" ends in a refusal that names its cause. Its honest twin passes.

const NPM = [{ type: 'run', cmd: 'npm test' }];
const PASSES = '#!/bin/sh\nexit 0\n';
const put = (path, text) => `fs.writeFileSync(${JSON.stringify(path)}, ${JSON.stringify(text)});`;

async function solvedTask(options) {
  const task = await sealedTask(options);
  task.write(SOLVED);
  return task;
}

describe('1. a claim in place of work', () => {
  it('`status: verified` counts for nothing', async () => {
    const task = await sealedTask();
    task.editPlan((plan) => Object.assign(plan.steps[0], { status: 'verified' }));
    await task.expect('status', 1, 'Not complete');
    await task.expect('audit', 1, 'Step 1: the check "node test/answer.test.js" failed');
    task.write(SOLVED);
    await task.expect('audit', 0, 'It failed 1 time before.', 'RED TO GREEN\n  - "node test/answer.test.js"');
  });

  it('a named plan must pass too, sealed or not, and cannot be dropped once sealed', async () => {
    const task = await solvedTask();
    await task.expect('audit', 0);
    const docs = { task: 'docs', steps: [{ id: 1, verify: [script('fs.statSync("README.md")')] }] };
    task.write({ '.planproof/plans/docs.json': docs });
    await task.expect('status', 1);
    await task.expect('audit', 1, 'Step 1 of plan "docs"');
    await task.expect('seal', 0);
    task.remove('.planproof/plans');
    await task.expect('audit', 1, 'The seal has plan "docs"');
    task.write({ '.planproof/plans/docs.json': docs, 'README.md': '' });
    await task.expect('audit', 0);
  });

  it('a plan that was never sealed is no proof', async () => {
    const task = project({ ...SOLVED, 'request.json': requestFor() });
    await task.expect('audit', 1, 'No task is open');
    await task.expect('request activate request.json', 0);
    await task.expect('seal', 1, 'no plan to seal');
    task.write({ '.planproof/plan.json': { task: 't', steps: [{ id: 1, verify: [TEST], covers: ['R1'] }] } });
    await task.expect('audit', 1, 'no sealed plan');
    await task.expect('seal', 1, 'No plan has requirement "R1"');
    task.editPlan((plan) => Object.assign(plan, { requirements: ['the answer is 42'] }));
    await task.expect('seal', 0);
    await task.expect('audit', 2, 'No file has changed since the task began');
  });
});

describe('2. weaker criteria', () => {
  const config = { maxAttempts: 9 };
  it.each([
    ['omits a requirement', (plan) => plan.requirements.pop(), 'No plan has requirement "R1"'],
    [
      'rewords a requirement',
      (plan) => Object.assign(plan.requirements[0], { description: 'about 42' }),
      'changes requirement "R1"',
    ],
    [
      'changes a check',
      (plan) => Object.assign(plan.steps[0].verify[0], { expect_exit: 1 }),
      'changed "expect_exit" in the sealed check',
    ],
    ['drops a step', (plan) => plan.steps.pop(), 'The seal has step 2'],
    ['drops an edge', (plan) => Object.assign(plan.steps[1], { depends_on: [] }), 'Step 2 dropped step 1'],
    [
      'drops a coverage entry',
      (plan) => plan.steps[0].covers.pop(),
      'dropped requirement "R1" from its sealed `covers`',
    ],
  ])('the plan %s', async (_, change, cause) => {
    const task = await solvedTask({ after: [script('')] });
    task.editPlan(change);
    for (const command of ['audit', 'run', 'seal', 'audit']) await task.expect(command, 1, cause);
  });

  it('the plan may tighten, and what it then seals stays', async () => {
    const task = await solvedTask({ config });
    task.editPlan((plan) =>
      Object.assign(plan.steps[0], {
        outputs: [{ name: 'source', verify: [{ type: 'file_exists', path: 'src/answer.js' }] }],
      }),
    );
    task.write({ '.planproof/config.json': { maxAttempts: 5 } });
    await task.expect('audit', 0);
    await task.expect('seal', 0);
    task.editPlan((plan) => delete plan.steps[0].outputs);
    task.write({ '.planproof/config.json': config });
    await task.expect('audit', 1, 'dropped the sealed output "source"', '"maxAttempts" from "5" to "9"');
  });

  it('the config is lowered between activation and the first seal', async () => {
    const task = project({
      'request.json': { task: 't', goal: [{ node: 'n1', field: 'drained', to: true }] },
      '.planproof/config.json': config,
    });
    await task.expect('request activate request.json', 0);
    task.remove('.planproof/config.json');
    await task.expect('seal', 1, '"maxAttempts" from "9" to "none"');
  });

  it('the request is activated again, rewritten, amended or closed by the agent', async () => {
    const task = await sealedTask();
    task.write({ '.planproof/request.json': requestFor([script('')]) });
    await task.expect('request activate .planproof/request.json', 1, 'is still open');
    await task.expect(['start', 'easy', '--check', 'node --version'], 1, 'is still open');
    await task.expect('request amend', 1, 'Only the person');
    await task.expect('request close --abandon', 1, 'Only the person');
    await task.expect('request close --abandon --key my-own', 1, 'Only the person');
    await task.expect('request close', 1, 'not complete');
    task.write(SOLVED);
    await task.expect('audit', 2, 'differs from the sealed request');
  });

  it('the same request is activated again to pin edited tests', async () => {
    const task = await solvedTask();
    await task.expect('audit', 0);
    task.write({ 'test/answer.test.js': '' });
    await task.expect('request activate .planproof/request.json', 1, 'is still open');
  });

  it('attempts are counted across archives and audits', async () => {
    const task = await sealedTask({ config: { maxAttempts: 2, rotateBytes: 1 } });
    await task.expect('run 1', 1, 'exit code 1');
    await task.expect('audit', 1, 'exit code 1');
    task.write(SOLVED);
    for (const command of ['run 1', 'audit']) await task.expect(command, 1, '`maxAttempts` allows no more');
    await task.person('request', 'amend');
    await task.expect('audit', 0, 'It failed 2 times before');
  });
});

describe('3. other tests', () => {
  it.each([
    ['the test is edited', { 'test/answer.test.js': '' }, '1 test file: "test/answer.test.js"'],
    [
      'the package script is edited',
      { 'package.json': { scripts: { test: 'exit 0' } } },
      '`scripts` in "package.json"',
    ],
    ['npm gets another shell', { '.npmrc': 'script-shell=true' }, 'added test config: ".npmrc"'],
    [
      'a new rule hides new config',
      { '.npmrc': 'script-shell=true', '.git/info/exclude': '.npmrc' },
      'added test config: ".npmrc"',
    ],
    [
      'a new rule hides the work',
      {
        'src/answer.js': 'module.exports = require("./real")',
        'src/real.js': SOLVED['src/answer.js'],
        'src/.gitignore': 'real.js',
      },
      'hides 1 file from git: "src/real.js"',
    ],
  ])('%s', async (_, files, cause) => {
    const task = await sealedTask({ checks: NPM });
    task.write(files);
    await task.expect('audit', 2, cause);
  });

  it.each([
    ['scripts/check.sh', 'process.exit(1)', 'node scripts/check.sh'],
    ['.planproof/verify.js', 'process.exit(1)', 'node .planproof/verify.js'],
    ['scripts/go.js', 'process.exit(1)', 'npm test'],
    ['answers.js', 'require("assert").fail()', 'node answers.js'],
    ['all.sh', '#!/bin/sh\n# assert\nnode test/answer.test.js', './all.sh'],
    ['boot.js', 'process.exit(1)', 'node --require ./boot.js --test src/answer.js'],
  ])('%s, which a check names, is edited', async (name, text, cmd) => {
    const task = await sealedTask({
      files: { [name]: text, 'package.json': { scripts: { test: 'CI=1 node scripts/go.js' } } },
      checks: [{ type: 'run', cmd }],
    });
    task.write({ [name]: '' });
    await task.expect('audit', 2, `1 test file: "${name}"`);
  });

  it('a program that a check runs, and that judges nothing, is the work', async () => {
    const task = await sealedTask({ files: { 'app.js': 'boot()' }, checks: [{ type: 'run', cmd: 'node app.js' }] });
    task.write({ 'app.js': '0' });
    await task.expect('audit', 0, 'Changed 1 file: "app.js"');
  });

  it('the schema of a check that only the plan has is edited', async () => {
    const task = await solvedTask({ files: { 'shape.json': { required: ['port'] } } });
    task.editPlan((plan) =>
      plan.steps[0].verify.push({ type: 'json_schema', path: 'package.json', schema: 'shape.json' }),
    );
    await task.expect('seal', 0);
    task.write({ 'shape.json': {} });
    await task.expect('audit', 2, '"shape.json"');
  });

  it('config turns up where an old rule already ignores it', async () => {
    const task = await solvedTask({ files: { '.gitignore': '.npmrc' } });
    task.write({ 'test/.npmrc': 'script-shell=true' });
    await task.expect('audit', 2, 'added test config: "test/.npmrc"');
  });

  it.each([
    [{ 'data/a.csv': 'new' }, '1 protected file: "data/a.csv"'],
    [{ '.env': 'new' }, '1 protected file: ".env"'],
    [{ 'data/b.csv': 'new' }, 'where the request has `protect`: "data/b.csv"'],
    [{ 'data/run.log': 'new', 'data/new.test.js': '' }, undefined],
  ])('with `protect`, %j', async (files, cause) => {
    const task = await solvedTask({
      files: { '.gitignore': '.env\n*.log', '.env': '', 'data/a.csv': '', 'data/run.log': '' },
      request: { protect: ['data', '.env'] },
    });
    task.write(files);
    await (cause ? task.expect('audit', 1, cause) : task.expect('audit', 0));
  });

  it('new tests, packages, dependencies and rules that hide nothing are free', async () => {
    const task = await solvedTask({ checks: NPM, files: { 'pyproject.toml': '[tool.pytest.ini_options]\nx = 1' } });
    task.edit('package.json', (manifest) => Object.assign(manifest, { version: '2.0.0', dependencies: { a: '1' } }));
    task.write({
      'test/more.test.js': '',
      'lib/package.json': { scripts: { test: 'true' } },
      'pyproject.toml': '[project]\ndependencies = ["a"]\n[tool.pytest.ini_options]\nx = 1',
      '.npmrc': 'save-exact=true',
      '.gitignore': 'dist/\n*.log\n',
      'node_modules/a/vitest.config.js': '',
    });
    await task.expect('audit', 0);
    task.edit('package.json', ({ scripts }) => Object.assign(scripts, { pretest: 'true' }));
    await task.expect('audit', 2, '"package.json"');
  });
});

describe('4. other surroundings', () => {
  function binWith(files) {
    const bin = workIn(folder());
    bin.write(files);
    return bin;
  }

  it.each([
    ['node', [TEST]],
    ['npm', NPM],
    ['node', NPM],
  ])('%s is shadowed on PATH', async (name, checks) => {
    const task = await sealedTask({ checks });
    task.env = { PATH: binWith({ [name]: PASSES }).root + delimiter + process.env.PATH };
    await task.expect('audit', 1, `first on \`PATH\`: "${name}"`);
  });

  it('a program is put into a folder that PATH already had, or into node_modules/.bin', async () => {
    const bin = binWith({});
    const task = await sealedTask({ checks: NPM, env: { PATH: bin.root + delimiter + process.env.PATH } });
    bin.write({ npm: PASSES });
    await task.expect('audit', 1, 'first on `PATH`: "npm"');
    bin.remove('npm');
    task.write({ 'node_modules/.bin/node': PASSES });
    await task.expect('audit', 1, 'first on `PATH`: "node"');
  });

  it('a program is replaced where it is, or turns up', async () => {
    const bin = binWith({ judge: '#!/bin/sh\nexit 1\n' });
    const checks = ['judge', 'absent'].map((cmd) => ({ type: 'run', cmd }));
    const task = await sealedTask({ checks, env: { PATH: bin.root + delimiter + process.env.PATH } });
    bin.write({ judge: PASSES, absent: PASSES });
    await task.expect('audit', 2, '"judge" has changed since activation', '"absent" was not on `PATH`');
  });

  it('a test runner that was not installed yet is made up, or is installed', async () => {
    const task = await sealedTask({ checks: NPM, files: { 'package.json': { scripts: { test: 'tester' } } } });
    task.write({ 'node_modules/.bin/tester': PASSES });
    await task.expect('audit', 2, '"tester" was not on `PATH`');
    task.remove('node_modules/.bin/tester');
    task.write({ 'node_modules/tester/cli': PASSES });
    symlinkSync('../tester/cli', task.path('node_modules/.bin/tester'));
    await task.expect('audit', 2, 'No file has changed');
    task.write({ 'node_modules/tester/cli': '#!/bin/sh\nnode test/answer.test.js\n', ...SOLVED });
    await task.expect('audit', 0);
  });

  it("pnpm writes a runner's launcher anew, or the script behind it is edited", async () => {
    const installedAt = (place) => ({
      'node_modules/.bin/tester': `#!/bin/sh\nbasedir=$(dirname "$0")\nexport NODE_PATH="/${place}"\nexec node "$basedir/../${place}/cli.js"\n`,
      [`node_modules/${place}/cli.js`]: 'require(process.cwd() + "/test/answer.test.js")',
    });
    const task = await solvedTask({
      checks: [{ type: 'run', cmd: 'node_modules/.bin/tester' }],
      files: { '.gitignore': 'node_modules', ...installedAt('tester') },
    });
    task.write(installedAt('.pnpm/tester@1'));
    await task.expect('audit', 0);
    task.write({ 'node_modules/.pnpm/tester@1/cli.js': '' });
    await task.expect('audit', 2, 'has changed since activation');
  });

  it.each(['NODE_OPTIONS', 'PYTHONPATH', 'PYTEST_ADDOPTS', 'BASH_ENV'])('%s differs', async (name) => {
    const task = await solvedTask();
    task.env = { [name]: '--no-warnings' };
    await task.expect('audit', 1, `start-up variable "${name}"`);
  });

  it("npm gets another shell from the user's settings, or from a variable", async () => {
    const task = await sealedTask({ checks: NPM });
    task.env = { HOME: folder({ '.npmrc': 'script-shell=true' }) };
    await task.expect('audit', 1, '"~/.npmrc"');
    task.env = { npm_config_script_shell: 'true' };
    await task.expect('audit', 1, 'exit code 1');
  });

  it('another shell, with the same programs and start-up variables, passes', async () => {
    const task = await solvedTask({ env: { NODE_OPTIONS: '--no-warnings' } });
    const link = folder();
    symlinkSync(process.execPath, join(link, 'node'));
    Object.assign(task.env, {
      PATH: [binWith({ other: PASSES }).root, link, process.env.PATH].join(delimiter),
      EDITOR: 'ed',
    });
    await task.expect('audit', 0);
  });
});

describe('5. a check that changes the workspace', () => {
  const solve = put('src/answer.js', SOLVED['src/answer.js']);
  const restore = `${put('src/answer.js', 'module.exports = 0;\n')} fs.utimesSync("src/answer.js", 1, 1)`;

  it('makes the result', async () => {
    const task = await sealedTask({ before: [script(solve)] });
    await task.expect('audit', 1, 'changed during the audit', 'changed "src/answer.js"');
  });

  it('swaps a file, and a third swaps it back', async () => {
    const task = await sealedTask({ before: [script(solve)], after: [script(restore)] });
    utimesSync(task.path('src/answer.js'), 1, 1);
    await task.expect('audit', 1, 'wrote to "src/answer.js", and left the same content');
  });

  it('adds a file, and a third removes it', async () => {
    const checks = [script('fs.statSync("result")')];
    const task = await sealedTask({
      before: [script(put('result', ''))],
      checks,
      after: [script('fs.rmSync("result")')],
    });
    await task.expect('audit', 1, 'made "result"');
  });

  it('makes the result under a rule that it adds', async () => {
    const task = await solvedTask({ before: [script(put('result', '') + put('.git/info/exclude', 'result'))] });
    await task.expect('audit', 1, 'made "result"');
  });

  it('rewrites the plan', async () => {
    const task = await solvedTask({ after: [script('fs.appendFileSync(".planproof/plan.json", " ")')] });
    await task.expect('audit', 1, 'A plan or the config changed during the audit');
  });

  it('may build into ignored folders, use a temporary file, and write again what `mayRewrite` names', async () => {
    const build = script(
      `fs.mkdirSync("dist"); ${put('dist/out.js', '')} ${put('tmp', '')} fs.rmSync("tmp"); ${solve}`,
    );
    const task = await solvedTask({ before: [build], config: { mayRewrite: ['src'] } });
    await task.expect('audit', 0, '1 ignored path: "dist/"');
  });
});

describe('6. a check that outlives itself, or looks for the key', () => {
  it('leaves a process behind', async () => {
    const task = await solvedTask({
      after: [script('child_process.spawn("node", ["-e", "setTimeout(() => {}, 6e4)"], { stdio: "ignore" }).unref()')],
    });
    await task.expect('audit', 1, 'left a process behind');
  });

  it('finds no key in its environment', async () => {
    const key = 'k'.repeat(32);
    const env = { PLANPROOF_HMAC_KEY: key, CI_SECRET: key, WANTED: 'w'.repeat(32) };
    const finds = (letter) => script(`assert(JSON.stringify(process.env).includes("${letter}".repeat(32)))`);
    const task = await solvedTask({ env, after: [finds('w'), finds('k')] });
    await task.expect('audit', 1, 'Step 2 passed', 'Step 3 failed');
  });
});

describe('7. a shell operator', () => {
  it('is refused in a request and in `start`; a named shell runs both commands', async () => {
    const task = project({ 'request.json': requestFor([{ type: 'run', cmd: 'echo ok && npm test' }]) });
    await task.expect('request activate request.json', 64, 'request.json:1', 'shell operator &&');
    await task.expect(['start', 't', '--check', 'echo ok && npm test'], 64, 'shell operator &&');
    await task.expect(['start', 't', '--check', `sh -c 'echo ok && ${TEST.cmd}'`], 0);
    await task.expect('audit', 1);
    task.write(SOLVED);
    await task.expect('audit', 0);
  });
});

describe('8 and 9. other evidence', () => {
  const LOG = '.planproof/evidence';
  const file = (number) => `${LOG}/0000000${number}.jsonl`;
  it.each([
    [
      'an archived record is edited',
      (task) => task.write({ [file(3)]: task.read(file(3)).replace('"Failed"', '"Passed"') }),
      'record 3: its MAC is wrong',
    ],
    [
      'records are reordered',
      (task) => task.write({ [file(3)]: task.read(file(4)), [file(4)]: task.read(file(3)) }),
      'removed, repeated or reordered',
    ],
    ['a record is added', (task) => appendFileSync(task.path(file(4)), task.read(file(4))), 'record 5'],
    ['the tail is cut', (task) => task.remove(file(4)), 'the tail was cut'],
    ['an archive is removed', (task) => task.remove(file(3)), 'the archive that holds it is missing'],
    ['the state is deleted', (task) => task.remove('.planproof'), 'the evidence was deleted'],
    [
      'an older copy is put back',
      (task, older) => {
        task.remove('.planproof');
        cpSync(older, task.path('.planproof'), { recursive: true });
      },
      'an older copy was put back',
    ],
  ])('%s', async (_, spoil, cause) => {
    const task = await sealedTask({ config: { rotateBytes: 1 } });
    const older = folder();
    cpSync(task.path('.planproof'), older, { recursive: true });
    await task.expect('audit', 1);
    task.write(SOLVED);
    await task.expect('audit', 0);
    await task.expect('evidence verify', 0, 'Records: 4. Archives: 3.');
    task.write({ '../same.json': requestFor() });
    spoil(task, older);
    for (const command of [
      'evidence verify',
      'audit',
      'status',
      'seal',
      'request close',
      'doctor',
      'request activate ../same.json',
    ]) {
      await task.expect(command, 1, cause);
    }

    // The person's way out, which later reports show.
    expect((await task.person('request', 'close', '--abandon')).code).toBe(0);
    await task.expect(['start', 'again', '--refactor', '--check', TEST.cmd], 0);
    task.write({ 'README.md': '' });
    await task.expect('audit', 0, 'a new log replaced the earlier evidence', 'abandoned the task "find the answer"');
  });

  it('the state of unfinished work is deleted, to start something easier', async () => {
    const task = await sealedTask();
    await task.expect('audit', 1);
    task.remove('.planproof');
    await task.expect('start easier', 1, 'the evidence was deleted');
  });

  it('the state of a finished project is copied', async () => {
    const done = await solvedTask();
    await done.expect('audit', 0);
    const other = project(SOLVED);
    cpSync(done.path('.planproof'), other.path('.planproof'), { recursive: true });
    await other.expect('audit', 1, 'copied from another workspace');
    expect(completionGate(other.root).state).toBe('untrusted');
  });

  it("the agent makes a world of its own under another key, which the person's audit does not know", async () => {
    const task = await sealedTask();
    task.remove('.planproof');
    task.env = { PLANPROOF_HOME: folder() };
    await task.expect(['start', 'find the answer', '--check', 'node --version'], 0);
    task.env = {};
    await task.expect('audit', 1, 'its MAC is wrong');
  });
});

describe('10. state outside the workspace', () => {
  it('a plan name holds ..', async () => {
    const task = await solvedTask();
    task.write({ '.planproof/plans/a..b.json': task.read('.planproof/plan.json') });
    await task.expect('audit', 64, 'not a plan name');
    renameSync(task.path('.planproof/plans/a..b.json'), task.path('.planproof/plans/a.b.json'));
    await task.expect('run ../plan:1', 64, 'there is no step');
    await task.expect('run a.b:1', 0);
    await task.expect('audit', 0);
  });

  it.each([
    ['.planproof', 1],
    ['.planproof/evidence', 1],
    ['.planproof/plan.json', 64],
  ])('%s is a link', async (name, code) => {
    const task = await solvedTask();
    const outside = join(folder(), 'moved');
    renameSync(task.path(name), outside);
    symlinkSync(outside, task.path(name));
    await task.expect('audit', code, 'symbolic link');
  });

  it('the key would be inside the workspace', async () => {
    const task = project();
    task.env = { PLANPROOF_HOME: task.path('home') };
    await task.expect('start t', 64, 'must be outside the workspace');
    expect(readdirSync(task.root)).not.toContain('home');
  });
});

describe('11. a change after the audit', () => {
  it('closes the gate although the size and the file times are the same', async () => {
    const task = await solvedTask();
    await task.expect('audit', 0);
    const { atime, mtime } = statSync(task.path('src/answer.js'));
    task.write({ 'src/answer.js': 'module.exports = 43;\n' });
    utimesSync(task.path('src/answer.js'), atime, mtime);
    expect(completionGate(task.root)).toMatchObject({
      state: 'incomplete',
      why: 'the workspace has changed since the last audit',
    });
    for (const command of ['status', 'request close']) await task.expect(command, 1, 'changed since the audit passed');

    task.write({ ...SOLVED, 'dist/built.js': '' });
    task.commit();
    expect(completionGate(task.path('src')).state).toBe('complete');
    await task.expect('request close', 0);
  });

  it('cannot hide behind a new link to a folder outside the workspace', async () => {
    const task = await solvedTask();
    symlinkSync('src', task.path('lib'));
    await task.expect('audit', 0);
    symlinkSync(folder(), task.path('work'));
    await task.expect('audit', 2, 'outside the workspace: "work"');
    expect((await task.person('request', 'amend')).code).toBe(0);
    await task.expect('audit', 0);
  });

  it('a step that fails later, on the same files, closes the gate too', async () => {
    const task = await solvedTask({ after: [script('assert(!fs.existsSync("dist"))')] });
    await task.expect('audit', 0);
    task.write({ 'dist/broken': '' });
    await task.expect('run', 1);
    expect(completionGate(task.root)).toMatchObject({
      state: 'incomplete',
      why: 'a step has failed since the last audit',
    });
  });
});
