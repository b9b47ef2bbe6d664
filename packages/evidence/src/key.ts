import { createSecretKey, type KeyObject, randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { hmac } from './envelope.js';
import { isReadOnly, readOnlyHome, SetupError } from './errors.js';
import { createOnce, readIfPresent } from './files.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const MIN_KEY_LENGTH = 16;

/** Where the key and the signed heads live. */
export function homeOf(env: Environment): string {
  if (env.PLANPROOF_HOME) return resolve(env.PLANPROOF_HOME);
  if (env.XDG_STATE_HOME) return resolve(env.XDG_STATE_HOME, 'planproof');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'planproof');
  if (process.platform === 'win32' && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, 'planproof');
  return join(homedir(), '.local', 'state', 'planproof');
}

/** The file that holds the key, or undefined if the environment holds it. */
export function keyFileOf(env: Environment): string | undefined {
  if (env.PLANPROOF_HMAC_KEY) return undefined;
  return env.PLANPROOF_HMAC_KEY_FILE ? resolve(env.PLANPROOF_HMAC_KEY_FILE) : join(homeOf(env), 'key');
}

/** The key, or undefined if none was made yet. Space around it is no part of it, so a file and a variable agree. */
export function readKey(env: Environment): Buffer | undefined {
  const file = keyFileOf(env);
  const bytes = file === undefined ? Buffer.from(env.PLANPROOF_HMAC_KEY ?? '') : readIfPresent(file);
  if (bytes === undefined) {
    if (env.PLANPROOF_HMAC_KEY_FILE)
      throw new SetupError(`PLANPROOF_HMAC_KEY_FILE: ${file} does not exist; correct the variable, or unset it`);
    return undefined;
  }
  const key = Buffer.from(bytes.toString('latin1').replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, ''), 'latin1');
  if (key.length < MIN_KEY_LENGTH) {
    throw new SetupError(
      `${file ?? 'PLANPROOF_HMAC_KEY'}: the key has ${key.length} bytes and needs ${MIN_KEY_LENGTH} or more; \`openssl rand -hex 32\` makes one`,
    );
  }
  return key;
}

export function ensureKey(env: Environment): Buffer {
  const existing = readKey(env);
  if (existing) return existing;
  const home = homeOf(env);
  try {
    createOnce(join(home, 'key'), `${randomBytes(32).toString('hex')}\n`);
  } catch (error) {
    throw isReadOnly(error) ? readOnlyHome(home, error) : error;
  }
  return readKey(env) as Buffer;
}

/** A key for one purpose, so that a line signed for one log or one head is worth nothing elsewhere. */
export const deriveKey = (key: Buffer, purpose: string): KeyObject =>
  createSecretKey(hmac(key, `planproof/evidence/1/${purpose}`), 'hex');
