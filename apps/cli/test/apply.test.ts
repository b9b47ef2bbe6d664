import * as b from '@planproof/testkit';
import { expect, test } from 'vitest';
import { folder, planproof } from './cli.js';

const files = {
  'plan.json': b.plan([], [b.cordon('n1')]),
  'approval.json': { apiVersion: 'planproof/v1', kind: 'Approval', signature: 'x' },
};

test.each([
  ['apply plan.json --resume --rollback', /opposite ways/],
  ['apply plan.json --maintenance done', /goes with --resume or --rollback/],
  ['apply plan.json --grace soon', /--grace soon is not a length of time/],
  ['apply plan.json --maintain=', /--maintain/],
  ['apply plan.json --approval approval.json', /approval.json:1: .*statement/],
  ['apply plan.json', /no kubeconfig/],
  ['approve plan.json --key key -o out.json', /has no `approvers`/],
  ['approve plan.json --key key -o out.json --expires 4', /not a length of time/],
  ["rbac executor --namespace it's", /not the name of a namespace/],
])('%s is an unusable call', async (line, message) => {
  const { code, stdout, stderr } = await planproof(line.split(' '), { cwd: folder(files) });
  expect({ code, stdout }).toEqual({ code: 64, stdout: '' });
  expect(stderr).toMatch(message);
});

test('rbac reader grants no write, and puts the account in the namespace that is asked for', async () => {
  const { stdout } = await planproof(['rbac', 'reader', '-n', 'agents']);
  expect(
    new Set(
      stdout
        .match(/(?<=verbs:\n)( +- \w+\n)+/g)
        .join('')
        .match(/\w+/g),
    ),
  ).toEqual(new Set(['get', 'list', 'watch']));
  expect(stdout).toContain('namespace: agents');
});
