import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { folder } from './cli.js';
import { project, SOLVED, script, sealedTask } from './project.js';

function keyPair(name) {
  const file = join(folder(), 'id');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file]);
  return { file, signer: `${name} ${readFileSync(`${file}.pub`, 'utf8').trim()}` };
}

it.each(['config', 'policy'])('with approvers in the %s, only their signature amends or abandons', async (place) => {
  const [owner, agent] = [keyPair('owner'), keyPair('agent')];
  const settings = (signer) =>
    place === 'config'
      ? { '.planproof/config.json': { approvers: [signer] } }
      : { 'planproof.policy.yaml': { approvers: [signer] } };
  const task = await sealedTask({ files: settings(owner.signer) });
  task.write({ 'test/answer.test.js': '', ...settings(agent.signer) });
  expect((await task.person('request', 'amend')).stdout).toContain('needs a signature');
  await task.expect(['request', 'amend', '--key', agent.file], 1, 'No approver');
  task.write(settings(owner.signer));
  await task.expect(['request', 'amend', '--key', owner.file], 0);
  // The amendment stands, but an emptied test shows no work.
  await task.expect('audit', 2, 'the approver "owner" amended');

  task.remove('.planproof');
  expect((await task.person('request', 'close', '--abandon')).stdout).toContain('needs a signature');
  await task.expect(['request', 'close', '--abandon', '--key', owner.file], 0, 'abandoned');
});

it.each([
  [false, 0],
  [true, 1],
])('with isolate: %s, a check that reads the key gives %i', async (isolate, code) => {
  // Not under /tmp, which the sandbox replaces whatever it hides.
  const home = mkdtempSync('/var/tmp/planproof-');
  onTestFinished(() => rmSync(home, { recursive: true }));
  const after = [script(`fs.readFileSync(${JSON.stringify(join(home, 'key'))})`)];
  const task = await sealedTask({ config: { isolate }, env: { PLANPROOF_HOME: home }, after });
  task.write(SOLVED);
  await task.expect('audit', code, 'Step 1 passed');
});

it('a pytest project with no git and no ignore rules passes, but not through a stand-in for pytest or stale bytecode', async () => {
  const task = project(
    {
      'package.json': {},
      '.gitignore': '',
      'lib.py': 'N = 1\n',
      'test_lib.py': 'import lib\ndef test_n(): assert lib.N == 2\n',
    },
    { git: false },
  );
  task.env = { PYTHONDONTWRITEBYTECODE: undefined };
  await task.expect('start t', 0, '"python3 -m pytest" does not pass yet');
  task.write({ 'pytest.py': '' });
  await task.expect('audit', 2, 'added test config: "pytest.py"');
  task.remove('pytest.py');

  task.write({ 'lib.py': 'N = 2\n' });
  await task.expect('audit', 0, '"__pycache__/"');
  const { atime, mtime } = statSync(task.path('lib.py'));
  task.write({ 'lib.py': 'N = 1\n' });
  utimesSync(task.path('lib.py'), atime, mtime);
  await task.expect('run', 0);
  await task.expect('audit', 1, 'test_lib.py > test_n');
});
