import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { sshSign, sshVerify } from '../src/index.js';
import { scratch } from './support.js';

function keyPair() {
  const keyFile = join(scratch(), 'id');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'laptop', '-f', keyFile]);
  return { keyFile, publicKey: readFileSync(`${keyFile}.pub`, 'utf8').trim() };
}

it('names the signer, and nobody for another message, purpose, key or time', () => {
  const { keyFile, publicKey } = keyPair();
  const message = { message: 'go', namespace: 'one' };
  const signed = { ...message, signature: sshSign({ ...message, keyFile }), allowedSigners: [`ops ${publicKey}`] };
  expect(sshVerify(signed)).toBe('ops');
  expect(sshVerify({ ...signed, allowedSigners: [keyPair().publicKey, publicKey] })).toBe('laptop');
  for (const change of [
    { message: 'stop' },
    { namespace: 'two' },
    { signature: 'junk' },
    { allowedSigners: [] },
    { allowedSigners: [`ops ${keyPair().publicKey}`] },
    { allowedSigners: [`ops valid-before="20200101" ${publicKey}`] },
  ]) {
    expect(sshVerify({ ...signed, ...change })).toBeUndefined();
  }
});

it('says why it cannot sign', () => {
  expect(() => sshSign({ message: 'go', namespace: 'one', keyFile: 'no-such-key' })).toThrow('cannot sign');
});

it('asks for a passphrase at the terminal, also where DISPLAY is set', async () => {
  const keyFile = join(scratch(), 'id');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', 'open sesame', '-f', keyFile]);
  const program = `${keyFile}.mts`;
  const source = JSON.stringify(fileURLToPath(new URL('../src/ssh.ts', import.meta.url)));
  writeFileSync(
    program,
    `import { sshSign } from ${source};
    console.log(sshSign({ message: 'go', namespace: 'one', keyFile: ${JSON.stringify(keyFile)} }));`,
  );
  const env = {
    DISPLAY: 'no-such-display',
    SSH_ASKPASS: '/bin/false',
    SSH_AUTH_SOCK: '',
    SSH_ASKPASS_REQUIRE: undefined,
  };
  const terminal = execa('script', ['-qec', `node --import tsx ${program}`, '/dev/null'], { env, reject: false });
  terminal.stdout.on('data', (text) => String(text).includes('passphrase') && terminal.stdin.write('open sesame\n'));
  expect((await terminal).stdout).toMatch(/Enter passphrase.*BEGIN SSH SIGNATURE/s);
});
