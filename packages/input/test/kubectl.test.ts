import { expect, test } from 'vitest';
import { flagValue, readKubectlArguments } from '../src/kubectl.js';

test.for([
  ['drain n1 --force', 'drain', ['n1'], ['force=true']],
  [
    '-n shop rollout --context=a restart deploy/web',
    'rollout restart',
    ['deploy/web'],
    ['namespace=shop', 'context=a'],
  ],
  [
    'get pods -Aowide -n=shop -w=false',
    'get',
    ['pods'],
    ['all-namespaces=true', 'output=wide', 'namespace=shop', 'watch=false'],
  ],
  ['logs -f web', 'logs', ['web'], ['follow=true']],
  ['apply -f - --dry-run client', 'apply', ['client'], ['filename=-', 'dry-run=true']],
  ['--grace-period 5 delete pod web', 'delete', ['pod', 'web'], ['grace-period=5']],
  ['--insecure-skip-tls-verify delete pod web', 'delete', ['pod', 'web'], ['insecure-skip-tls-verify=true']],
  ['--force get delete pod', 'delete', ['get', 'pod'], ['force=true']],
  ['patch web -p --dry-run -x -n', 'patch', ['web'], ['patch=--dry-run', '-x=true', 'namespace=']],
  ['--help', '', [], ['help=true']],
])('%s', ([line, verb, operands, flags]) => {
  const read = readKubectlArguments(line.split(' '));
  expect({ ...read, flags: read.flags.map(({ name, value }) => `${name}=${value}`) }).toMatchObject({
    verb,
    operands,
    flags,
  });
});

test('what follows two dashes is neither flag nor operand, and the last value of a flag wins', () => {
  const read = readKubectlArguments('-n a exec -it web -n b -- ls -n c'.split(' '));
  expect(read).toMatchObject({ leading: ['-n', 'a', 'exec'], operands: ['web'], rest: ['ls', '-n', 'c'] });
  expect([flagValue(read, 'namespace'), flagValue(read, 'context')]).toEqual(['b', undefined]);
});
