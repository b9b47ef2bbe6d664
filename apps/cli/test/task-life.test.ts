import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { activate, audit, auditResultSchema, runResultSchema, statusSchema } from '@planproof/audit';
import { completionGate } from '@planproof/audit/gate';
import { requestSchema } from '@planproof/contract';
import { EvidenceLog } from '@planproof/evidence';
import { describe, expect, it } from 'vitest';
import { folder, planproof } from './cli.js';
import { project, requestFor, SOLVED, script, sealedTask, TEST, workIn } from './project.js';

const start = (title) => ['start', title, '--check', TEST.cmd];
const jsonOf = async (task, ...argv) => JSON.parse((await task.agent(...argv, '--format', 'json')).stdout);

describe('start', () => {
  it.each([true, false])('finds the test command and leaves the project as it was (git: %s)', async (git) => {
    const task = project({}, { git });
    await task.expect(['start', 'add login'], 0, 'check 1 of 1: npm test', '"npm test" does not pass yet', '0 == 42');
    if (git) expect(task.git('status', '--porcelain')).toBe('');
    task.write(SOLVED);
    await workIn(task.path('src')).expect('audit', 0);
  });

  it.each([
    [{ 'package.json': { scripts: { test: 'x' } }, 'pnpm-lock.yaml': '' }, ['pnpm test']],
    [
      { 'package.json': { scripts: { test: 'x' }, packageManager: 'yarn@4.0.0' }, 'go.mod': '' },
      ['yarn test', 'go test ./...'],
    ],
    [{ 'tests/test_a.py': '' }, ['python3 -m pytest']],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]', '.venv/bin/python': '' }, ['.venv/bin/python -m pytest']],
    [{ Makefile: 'test: all\n' }, ['make test']],
  ])('in %j', async (files, commands) => {
    const task = Object.assign(workIn(folder(files)), { env: { PATH: '' } });
    expect((await jsonOf(task, 'start', 't')).checks.map(({ check }) => check)).toEqual(commands);
  });

  it('asks for a command where it finds none, and writes nothing', async () => {
    const task = workIn(folder({ 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }));
    await task.expect('start t', 64, '--check');
    expect(readdirSync(task.root)).toEqual(['package.json']);
  });

  it('in a package of a monorepo runs the checks there', async () => {
    const task = project({ 'app/check.js': 'require("./done.js")' });
    await workIn(task.path('app')).expect(
      ['start', 't', '--check', 'node check.js', '--protect', 'check.js'],
      0,
      '1 protected file: "app/check.js"',
    );
    task.write({ 'app/done.js': '' });
    await task.expect('audit', 0);
  });

  it('keeps a quoted operator as text, and takes a time limit', async () => {
    const task = project();
    await task.expect('start t --timeout soon', 64, 'not a number of seconds');
    await task.expect(
      ['start', 't', '--timeout', '900', '--check', `node -e "assert(process.argv[1] == '|')" '|'`],
      0,
      'passes.',
    );
    expect(JSON.parse(task.read('.planproof/plan.json')).steps[0].verify[0].timeout).toBe(900);
  });

  it('warns of a check that passes already, of output that git does not ignore, and of a glob with no file', async () => {
    const argv = ['start', 't', '--check', `node -e "fs.writeFileSync('junit.xml', '')"`, '--protect', 'tset/**'];
    await project().expect(
      argv,
      0,
      'the work must add a test that fails',
      'wrote "junit.xml"',
      'No file matches "tset/**"',
    );
  });
});

describe('everyday work is no tampering', () => {
  async function finished() {
    const task = project();
    await task.expect(start('monday'), 0);
    task.write(SOLVED);
    await task.expect('audit', 0);
    task.commit();
    return task;
  }

  it("the next day's task, with a new failing test and no close", async () => {
    const task = await finished();
    task.write({ 'test/answer.test.js': "require('../src/more.js')" });
    await task.expect(start('tuesday'), 0, 'The task before, "monday", closed');
    task.write({ 'src/more.js': '' });
    await task.expect('audit', 0, 'replaced the task "monday"');
    expect(task.read('.planproof/earlier/1/request.json')).toContain('monday');
  });

  it('the next request, which the old plans do not hold up', async () => {
    const task = await finished();
    await task.expect('request close', 0, 'complete, and closed');
    await task.expect('status', 2, 'No task is open', '"monday" closed');
    task.write({
      'next.yaml':
        'task: next\nrequirements:\n- {id: A, description: d, priority: MUST, acceptance_checks: [{type: run, cmd: node -v}]}',
    });
    await task.expect('request activate next.yaml', 0);
    await task.expect('seal', 1, 'no plan to seal');
  });

  it.each([true, false])('`git clean -x` between two tasks (closed: %s)', async (isClosed) => {
    const task = await finished();
    if (isClosed) await task.expect('request close', 0);
    task.git('clean', '-xffd');
    expect(completionGate(task.root).state).toBe(isClosed ? 'no-task' : 'untrusted');
    await task.expect([...start('tuesday'), '--refactor'], 0);
    task.write({ 'README.md': '' });
    await task.expect('audit', 0, 'a new log replaced the earlier evidence');
  });

  it('a second work tree with its own task, a renamed folder, and a path through a link', async () => {
    const first = project();
    await first.expect(start('first'), 0);
    const second = workIn(first.path('.worktrees/second'));
    first.git('worktree', 'add', second.root);
    await second.expect(start('second'), 0);
    second.write(SOLVED);
    await second.expect('audit', 0);
    expect(completionGate(first.root).state).toBe('unchanged');

    renameSync(first.root, `${first.root}-renamed`);
    symlinkSync(`${first.root}-renamed`, `${first.root}-link`);
    const moved = workIn(`${first.root}-link`);
    moved.write(SOLVED);
    await moved.expect('audit', 0);
  });

  it('a change of mind: the plan that `start` made follows, and every later report says so', async () => {
    const task = project();
    await task.expect(start('t'), 0);
    task.write({ '.planproof/request.json': requestFor([{ ...TEST, timeout: 9 }]), ...SOLVED });
    expect((await planproof(['request', 'amend'], { cwd: task.root, isTTY: true, stdin: 'no\n' })).stdout).toContain(
      'did not agree',
    );
    const { code, stderr } = await task.person('request', 'amend');
    expect([code, stderr]).toEqual([0, expect.stringContaining('timeout')]);
    for (const command of ['run', 'audit', 'status'])
      await task.expect(command, 0, 'amended the request', 'The request changes in "R1", "task"');
  });

  it('a change of mind with a written plan, which must be sealed anew', async () => {
    const task = await sealedTask({ after: [script('')] });
    task.write({ 'new.json': requestFor([script('1')], { refactor: true }) });
    expect((await task.person('request', 'amend', 'new.json')).stdout).toContain('planproof seal');
    await task.expect('audit', 1, 'no sealed plan');
    task.editPlan((plan) => Object.assign(plan.steps[0], { verify: [script('1')] }));
    await task.expect('seal', 0);
    await task.expect('audit', 0);
  });

  it('an edited test, which the person accepts once', async () => {
    const task = await sealedTask();
    task.write({
      'src/answer.js': 'module.exports = 7;',
      'test/answer.test.js': task.read('test/answer.test.js').replace('42', '7'),
    });
    await task.expect('audit', 2, 'passes only because the work changed');
    const { code, stderr } = await planproof(['request', 'amend'], { cwd: task.root, isTTY: true, stdin: 'y\n' });
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/\+\+\+ work.test.answer.test.js\n@@.*\n-.*42\);\n\+.*7\);/),
    ]);
    await task.expect('audit', 0, 'accepted 1 change', '"test/answer.test.js"');
    task.write({ 'test/answer.test.js': '// again', 'src/answer.js': '' });
    await task.expect('audit', 2);
  });

  it('a check that runs the work itself', async () => {
    const task = await sealedTask({ checks: [{ type: 'run', cmd: 'node src/answer.js', output_regex: '^42$' }] });
    task.write({ 'src/answer.js': 'console.log("42")' });
    await task.expect('audit', 0, 'Changed 1 file: "src/answer.js"');
  });

  it('two audits at once', async () => {
    const task = await finished();
    await Promise.all([task.expect('audit', 0), task.expect('audit', 0)]);
    await task.expect('evidence verify', 0, 'Records: 4.');
  });
});

describe('a task from a release that kept no base', () => {
  async function stored(files) {
    const task = project(files);
    await task.expect('start t', 0);
    const log = new EvidenceLog(task.root);
    const { data, memo } = log.read().latest('request');
    const { base, pins, scope, ...rest } = data;
    const old = { ...rest, pins: { ...pins, words: undefined }, scope: { rules: scope.rules, kept: scope.kept } };
    log.append({ type: 'request', data: old, memo });
    task.remove('.planproof/base');
    return task;
  }

  it('keeps its tests pinned, and can be amended, audited and closed', async () => {
    const task = await stored();
    task.write({ ...SOLVED, 'test/answer.test.js': `${task.read('test/answer.test.js')}// more` });
    await task.expect('audit', 2, '"test/answer.test.js"');
    await task.person('request', 'amend');
    await task.expect('audit', 0, 'kept no base');
    await task.expect('request close', 0);
  });

  it('does not pass with no work', async () => {
    const task = await stored(SOLVED);
    await task.expect('audit', 2, 'No file has changed');
    task.write({ 'README.md': '' });
    await task.expect('audit', 0, 'already passed before the work began');
  });
});

describe('steps', () => {
  it('run only after what they depend on, and check its outputs again', async () => {
    const task = await sealedTask({
      after: [script('fs.rmSync("dist", { recursive: true, force: true })'), script('')],
    });
    task.editPlan(({ steps }) => {
      steps[0].outputs = [{ name: 'bundle', verify: [{ type: 'file_exists', path: 'dist/bundle.js' }] }];
      steps[2].requires_outputs = [{ step: 1, name: 'bundle' }];
    });
    await task.expect('run 2', 1, 'depends on step 1, which has not passed');
    task.write({ ...SOLVED, 'dist/bundle.js': '' });
    await task.expect('run 1 2', 0, 'Only `planproof audit` completes the task');
    await task.expect('run 3', 1, 'Check "file_exists dist/bundle.js" of output "bundle" failed');
    expect((await jsonOf(task, 'status')).steps.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'failed']);
  });

  it('with a pattern that cannot be read are unusable, sealed or not', async () => {
    const task = await sealedTask();
    task.editPlan((plan) => plan.steps[0].verify.push(script('', { output_regex: 'a(?=b)' })));
    for (const command of ['audit', 'run', 'seal']) await task.expect(command, 64, '.planproof/plan.json: the pattern');
  });

  it('need their tools', async () => {
    const task = await sealedTask();
    task.editPlan((plan) => Object.assign(plan, { required_tools: ['node', 'no-such-tool'] }));
    expect((await jsonOf(task, 'audit')).findings).toEqual([{ code: 'tool-missing', subject: 'no-such-tool' }]);
  });

  it('must have an order that reaches the goals of formal planning, which exports as PDDL', async () => {
    const task = await sealedTask();
    const formal_planning = {
      goal_facts: ['done'],
      actions: [{ step: 1, preconditions: ['ready'], add_effects: ['done'] }],
    };
    task.editPlan((plan) => plan.steps[0].verify.push(script('', { formal_planning })));
    for (const command of ['seal', 'audit']) await task.expect(command, 1, 'No order of the steps');
    task.editPlan((plan) => Object.assign(plan.steps[0].verify[1].formal_planning, { initial_facts: ['ready'] }));
    await task.expect('seal', 0);
    await task.expect('pddl dist', 0);
    expect(task.read('dist/default-1.problem.pddl')).toContain('(:init (f1-ready) (pending-1))');
  });
});

describe('results', () => {
  it('the gate follows the work, and `blocked` holds for one state of it', async () => {
    const task = project();
    const state = () => completionGate(task.root).state;
    expect([state(), existsSync(task.path('.planproof'))]).toEqual(['no-task', false]);
    await task.expect('blocked why', 1, 'No task is open');
    await task.expect(start('t'), 0);
    expect(state()).toBe('unchanged');
    task.write({ notes: '' });
    expect(state()).toBe('incomplete');
    await task.expect(['blocked', 'no access'], 0, 'NOT complete');
    await task.expect('status', 1, 'blocked: "no access"');
    expect(state()).toBe('blocked');
    task.write(SOLVED);
    expect(state()).toBe('incomplete');
  });

  it('fit their schemas, and a passing audit is an in-toto statement', async () => {
    const task = await sealedTask();
    expect(await task.agent('audit', '--format', 'in-toto')).toMatchObject({ code: 1, stdout: '' });
    for (const [command, schema] of Object.entries({
      audit: auditResultSchema,
      run: runResultSchema,
      status: statusSchema,
    })) {
      const result = await jsonOf(task, command);
      expect(schema.parse(result)).toEqual(result);
    }
    task.write(SOLVED);
    const statement = JSON.parse((await task.agent('audit', '--format', 'in-toto')).stdout);
    expect(statement).toMatchObject({
      _type: 'https://in-toto.io/Statement/v1',
      subject: [{ digest: { sha256: (await jsonOf(task, 'audit')).workspace.digest } }],
      predicate: { result: 'Passed' },
    });
  });

  it('show what a check printed, but neither the evidence nor a page to publish keeps it', async () => {
    const task = await sealedTask({
      files: { token: 'hunter2' },
      checks: [script('console.log(fs.readFileSync("token") + ""); process.exit(1)')],
    });
    for (const command of ['run', 'audit']) {
      await task.expect(command, 1, 'hunter2');
      for (const format of ['markdown', 'html']) {
        expect(await task.expect(`${command} --format ${format}`, 1, '--show-output')).not.toContain('hunter2');
        await task.expect(`${command} --format ${format} --show-output`, 1, 'hunter2');
      }
    }
    expect(task.read('.planproof/evidence/00000001.jsonl')).not.toContain('hunter2');
  });

  it('a look-alike cluster does not answer for the one at activation', async () => {
    const { root } = project();
    const reading = (identity) => ({ cwd: root, env: process.env, cluster: async () => ({ identity, unmet }) });
    let unmet = ['node/n1 drained=true'];
    const request = requestSchema.parse({ task: 't', goal: [{ node: 'n1', field: 'drained', to: true }] });
    await activate(reading('real'), { request, file: '-' });
    unmet = [];
    expect((await audit(reading('other'))).steps[0].checks[0]).toMatchObject({
      outcome: 'unknown',
      found: expect.stringContaining('another cluster'),
    });
    expect((await audit(reading('real'))).result).toBe('Passed');
  });

  it('a goal with no cluster to read is Unknown', async () => {
    const task = project({ 'request.json': { task: 't', goal: [{ node: 'n1', field: 'drained', to: true }] } });
    await task.expect('request activate request.json', 0);
    await task.expect('audit', 2, 'no answer from the cluster');
  });
});

describe('init', () => {
  it("offers Plan Auditor's files, and they work as they are", async () => {
    const plan = {
      task: 't',
      created: '2026-01-01T00:00:00',
      snapshot: ['src'],
      requirements: [{ id: 'R1', description: 'the answer is 42', priority: 'Must' }],
      steps: [{ id: 1, title: 'a', covers: ['R1'], verify: [{ ...TEST, type: 'exec' }], status: 'pending' }],
    };
    const task = project({
      '.plan-auditor/request.json': { format_version: 1, ...requestFor() },
      '.plan-auditor/plans/one.json': plan,
    });
    await task.expect('init', 0, 'init --import');
    await task.expect('evidence verify', 2);
    expect((await task.person('init')).stdout).toContain('Copied request.json, plans/one.json');
    await task.expect('request activate .planproof/request.json', 0);
    task.write(SOLVED);
    for (const command of ['seal', 'run 1', 'audit', 'doctor']) await task.expect(command, 0);
  });
});

describe('audit --base', () => {
  const AUDIT = 'audit --request request.json --base main';
  function branch(files = {}, request = requestFor()) {
    const task = project({ 'request.json': request, ...files });
    task.git('checkout', '-b', 'work');
    task.env = { PLANPROOF_HOME: task.path('../unused-home') };
    return task;
  }

  it('fails, then passes, and keeps no state', async () => {
    const task = branch({ '.gitattributes': '*.txt text eol=crlf', 'test/data.txt': 'a\r\n' });
    symlinkSync('../package.json', task.path('test/link.json'));
    task.commit();
    task.git('branch', '--force', 'main');
    await task.expect(AUDIT, 1, 'exit code 1');
    task.write({ ...SOLVED, 'test/new.test.js': '' });
    task.commit();
    await task.expect(AUDIT, 0, 'come from commit');
    expect([task.git('status', '--porcelain', '--ignored'), existsSync(task.env.PLANPROOF_HOME)]).toEqual(['', false]);
  });

  it.each([
    ['the request', { 'request.json': requestFor([script('')]) }, 1, 'exit code 1'],
    ['a test', { 'test/answer.test.js': '' }, 2, '"test/answer.test.js"'],
    ['a protected file', { ...SOLVED, LICENSE: 'mine' }, 1, 'protected file: "LICENSE"'],
    [
      'config, under a new ignore rule',
      { ...SOLVED, '.gitignore': '.npmrc', '.npmrc': 'script-shell=true' },
      2,
      '".npmrc"',
    ],
    ['a program in an ignored folder', { ...SOLVED, 'node_modules/.bin/node': '' }, 2, '"node_modules/.bin/node"'],
  ])('does not take %s from the branch', async (_, files, code, cause) => {
    const task = branch({ LICENSE: '' }, requestFor([TEST], { protect: ['LICENSE'] }));
    task.write(files);
    task.git('add', '--force', ...Object.keys(files));
    await task.expect(AUDIT, code, cause);
  });

  it('says when the branch is only behind', async () => {
    const task = branch();
    task.write(SOLVED);
    task.commit();
    task.git('checkout', 'main');
    task.write({ 'test/later.test.js': '' });
    task.commit();
    task.git('checkout', 'work');
    await task.expect(AUDIT, 2, 'Merge the base');
    task.git('merge', '--no-gpg-sign', '--no-edit', 'main');
    await task.expect(AUDIT, 0);
  });

  it.each([
    ['audit --request request.json', 'go together'],
    ['audit --request request.json --base nowhere', 'no commit "nowhere"'],
    ['audit --request mine.json --base main', 'the base commit has no such file'],
  ])('refuses %s', async (line, cause) => {
    const task = branch();
    task.write({ 'mine.json': requestFor() });
    await task.expect(line, 64, cause);
  });

  it('does not pass a request that asks for nothing', async () => {
    await branch({}, { task: 't', requirements: [{ id: 'A', description: 'd', priority: 'may' }] }).expect(
      AUDIT,
      2,
      'no `must` or `should`',
    );
  });
});
