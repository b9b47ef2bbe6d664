import { mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { InputError } from '@planproof/input';
import { expect, test } from 'vitest';
import { connect } from '../src/index.js';

const yamlOf = (name, { current = name, server = `https://${name}.example` } = {}) => `# made by hand
apiVersion: v1
kind: Config
current-context: "${current}"
clusters: [{name: ${name}, cluster: {server: "${server}"}}]
users: [{name: ${name}, user: {token: secret}}]
contexts: [{name: ${name}, context: {cluster: ${name}, user: ${name}}}]
`;

/** Connecting sends nothing, so these servers need not exist. */
function connectTo(files, context?) {
  const cwd = mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'kube-'));
  for (const [name, content] of Object.entries(files))
    if (content !== undefined) writeFileSync(join(cwd, name), content);
  return connect({ cwd, context, env: { KUBECONFIG: Object.keys(files).join(delimiter) } });
}

test.each([
  ['the first current context wins', { a: yamlOf('dev'), b: yamlOf('prod') }, undefined, 'dev'],
  ['a later file can set it', { a: yamlOf('dev', { current: '' }), b: yamlOf('prod') }, undefined, 'prod'],
  ['--context overrides it', { a: yamlOf('dev'), b: yamlOf('prod') }, 'prod', 'prod'],
  [
    'the first of two equal names wins',
    { a: yamlOf('dev'), b: yamlOf('dev', { server: 'https://b' }) },
    undefined,
    'dev',
  ],
  ['missing and empty files are passed over', { a: undefined, b: '', c: yamlOf('dev') }, undefined, 'dev'],
  [
    'UTF-16 from PowerShell',
    { a: Buffer.from(`\ufeff${yamlOf('dev').replaceAll('\n', '\r\n')}`, 'utf16le') },
    undefined,
    'dev',
  ],
])('%s', async (_, files, context, expected) => {
  expect((await connectTo(files, context)).server).toBe(`https://${expected}.example`);
});

test.each([
  ['no file', { a: undefined }, undefined, /no kubeconfig at a/],
  ['a misspelt context', { a: yamlOf('staging') }, 'stagin', /no context stagin[\s\S]*"staging"/],
  ['no current context', { a: yamlOf('dev', { current: '' }) }, undefined, /no context is current/],
  ['a server that is no URL', { a: yamlOf('dev', { server: 'dev' }) }, undefined, /has no server URL/],
  ['broken YAML', { a: 'clusters:\n  - a\n b: [' }, undefined, /^a:3: /],
  ['the wrong shape', { a: 'users: 3' }, undefined, /^a:1: this is not a usable kubeconfig at users/],
])('%s is unusable input', async (_, files, context, message) => {
  const error = await connectTo(files, context).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
