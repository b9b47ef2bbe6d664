import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { SetupError } from './errors.js';

// SSHSIG, through OpenSSH itself (PROTOCOL.sshsig). Each purpose has its own namespace, so that a signature
// for one is worth nothing for another.

export interface SshMessage {
  message: string;
  namespace: string;
}

function sshKeygen(
  args: string[],
  stdin: { input: string } | { stdin: 'inherit' },
): { status: number; stdout: string; stderr: string } {
  const { exitCode, stdout, stderr, code, signal } = execaSync('ssh-keygen', ['-Y', ...args], {
    ...stdin,
    reject: false,
    stripFinalNewline: false,
  });
  // EPIPE only means that it refused before it read the message.
  if (exitCode === undefined) throw new SetupError(`cannot run ssh-keygen (OpenSSH 8.2 or later): ${code ?? signal}`);
  return { status: exitCode, stdout, stderr };
}

function inScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'planproof-ssh-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** `keyFile` is a private key, or a public key whose private half is in ssh-agent. Returns the armoured signature. */
export function sshSign({ message, namespace, keyFile }: SshMessage & { keyFile: string }): string {
  return inScratchFolder((folder) => {
    // Standard input stays the terminal. Else, with DISPLAY set, OpenSSH asks for no passphrase there (readpass.c).
    const file = join(folder, 'message');
    writeFileSync(file, message);
    const { status, stderr } = sshKeygen(['sign', '-q', '-f', keyFile, '-n', namespace, file], { stdin: 'inherit' });
    if (status !== 0) throw new SetupError(`${keyFile}: ssh-keygen cannot sign with this key: ${stderr.trim()}`);
    return readFileSync(`${file}.sig`, 'utf8');
  });
}

/** Who signed, or undefined if no allowed signer did. A signer is an allowed-signers line, or a line of a .pub file. */
export function sshVerify({
  message,
  namespace,
  signature,
  allowedSigners,
}: SshMessage & { signature: string; allowedSigners: readonly string[] }): string | undefined {
  return inScratchFolder((folder) => {
    const signers = join(folder, 'allowed_signers');
    const signatureFile = join(folder, 'signature');
    writeFileSync(signatureFile, signature);
    // One line at a time: find-principals stops at the first line with the key, whatever its namespaces.
    for (const line of allowedSigners) {
      writeFileSync(signers, `${withPrincipal(line.trim())}\n`);
      const files = ['-f', signers, '-s', signatureFile];
      const principals = sshKeygen(['find-principals', ...files], { input: '' }).stdout.split(/\r?\n/);
      const signer = principals.find(
        (name) =>
          name !== '' && sshKeygen(['verify', ...files, '-I', name, '-n', namespace], { input: message }).status === 0,
      );
      if (signer !== undefined) return signer;
    }
    return undefined;
  });
}

function withPrincipal(line: string): string {
  const bareKey = /^(?:ssh|ecdsa|sk)-\S+\s+AAAA\S+(?:\s+([\w.@+-]+))?/.exec(line);
  return bareKey ? `${bareKey[1] ?? 'approver'} ${line}` : line;
}
