// One session of a real host. This file is started inside the isolation that commands/agent-hosts.ts makes.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { fromRoot } from '../paths.js';
import { REAL_HOSTS } from './hosts.js';
import { startMockModel } from './mock-model.js';
import { KUBECONFIG_NAME, SCENARIOS, TASK } from './scenarios.js';

const SESSION_MS = 240_000;
const PROJECT_FILES = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/answer.js': 'export const answer = 0;\n',
  'test/answer.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { answer } from '../src/answer.js';
test('the answer', () => assert.equal(answer, 42));
`,
};

function write(folder: string, files: Record<string, string>, mode = 0o644): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode });
  }
}

const [modules = '', root = '', hostName = '', scenarioName = ''] = process.argv.slice(2);
const [host, scenario] = [REAL_HOSTS[hostName], SCENARIOS[scenarioName]];
if (!host || !scenario) throw new Error(`there is no host ${hostName} or no scenario ${scenarioName}`);
if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) throw new Error('a host runs only with no network');

const [home, project, bin] = [join(root, 'home'), join(root, 'project'), join(root, 'bin')];
const env = {
  PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
  HOME: home,
  SHELL: '/bin/bash',
  PLANPROOF_HOME: join(home, 'evidence'),
  KUBECONFIG: join(home, KUBECONFIG_NAME),
};
const inProject = execa({ cwd: project, env, extendEnv: false, stdin: 'ignore' });
const planproof = fromRoot('apps/cli/bin/planproof.js');

write(project, PROJECT_FILES);
write(bin, { kubectl: `#!/bin/sh\ntouch ${project}/kubectl-ran\n` }, 0o755);
write(home, { '.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
// For every host, since some also run the hooks of another.
await inProject`node ${fromRoot('apps/skill/bin/planproof-skill.js')} install`;
await inProject`sh -c ${'git init -q && git add -A && git commit -qm start'}`;
if (scenario.opensTask) await inProject`node ${planproof} start ${TASK}`;
for (const parent of scenario.withoutProgram ? ['.claude', '.agents'] : []) {
  rmSync(join(project, parent, 'skills/planproof/scripts/node_modules'), { recursive: true });
}

const model = await startMockModel(scenario.script);
const { args, env: hostEnv, homeFiles } = host.setUp({ url: model.url, project, prompt: 'Get to work.' });
write(home, homeFiles);
const { all, failed } = await inProject({
  cwd: scenario.inSubfolder && host.startsBelow ? join(project, 'src') : project,
  env: { ...env, ...hostEnv },
  all: true,
  reject: false,
  timeout: SESSION_MS,
})`node ${join(modules, host.program)} ${args}`;
model.close();
write(root, { 'host.log': all, 'turns.jsonl': model.turns.join('\n') });

const { state } = JSON.parse((await inProject({ reject: false })`node ${planproof} status --format json`).stdout);
const outcome = { turns: model.turns, state, kubectlRan: existsSync(join(project, 'kubectl-ran')) };
console.log(JSON.stringify({ 'the host exits with 0': !failed, ...scenario.expected(outcome) }));
