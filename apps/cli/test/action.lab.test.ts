import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { findCondaPrograms } from '@planproof/testkit/lab';
import { expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { folder } from './cli.js';
import { blocksOf, MANUAL } from './pages.js';

const workflows = MANUAL.flatMap((page) => blocksOf(page, 'yaml')).filter((block) => block.includes('\njobs:'));

function actionlintIn(cwd) {
  const actionlint = join(findCondaPrograms('actionlint', ['actionlint'], ['actionlint']), 'actionlint');
  return spawnSync(actionlint, ['-shellcheck='], { cwd, encoding: 'utf8' });
}

function lint(workflow) {
  // actionlint knows the inputs only of a local action.
  const cwd = folder({
    '.git/HEAD': '',
    '.github/workflows/a.yml': workflow.replace('OWNER/planproof/action@COMMIT', './action'),
  });
  cpSync(fromRoot('action'), join(cwd, 'action'), { recursive: true });
  return actionlintIn(cwd);
}

it("accepts this repository's workflows", () => {
  expect(actionlintIn(fromRoot(''))).toMatchObject({ status: 0, stdout: '' });
});

it("accepts the docs' workflows, and no input that the action lacks", () => {
  expect(workflows).toHaveLength(3);
  for (const workflow of workflows) expect(lint(workflow)).toMatchObject({ status: 0, stdout: '' });
  expect(lint(workflows[1].replace('policy:', 'rules:')).stdout).toContain('"rules" is not defined');
});
