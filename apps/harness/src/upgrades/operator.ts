// The built command, run against the lab from a folder of its own with a signed approval, as in CI.
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { UpgradeResult } from '@planproof/executor';
import type { Lab } from '@planproof/testkit/lab';
import { execa, type ResultPromise } from 'execa';
import { fromRoot } from '../paths.js';

export class Operator {
  readonly cwd: string;
  readonly #env: Record<string, string>;

  constructor(
    lab: Lab,
    private readonly flags: string[],
  ) {
    this.cwd = mkdtempSync(join(lab.plane.folder, 'work-'));
    this.#env = { KUBECONFIG: lab.kubeconfig, HOME: `${this.cwd}-home`, PLANPROOF_HOME: `${this.cwd}-home` };
  }

  async approve(): Promise<void> {
    const key = join(this.cwd, 'key');
    await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'operator', '-f', key]);
    const approvers = [readFileSync(`${key}.pub`, 'utf8').trim()];
    writeFileSync(join(this.cwd, 'planproof.policy.yaml'), JSON.stringify({ approvers }));
    const { failed, stderr } = await this.#planproof(['--sign', key, '-o', 'approval.json']);
    if (failed) throw new Error(`nothing was signed: ${stderr}`);
  }

  start(more: string[] = []): ResultPromise {
    return this.#planproof(['--approval', 'approval.json', '--format', 'json', ...more]);
  }

  /** The nodes for which a command that begins with `NOTE_CALL` was started, in order. */
  get calls(): string[] {
    const file = join(this.cwd, 'calls');
    return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  }

  #planproof(more: string[]): ResultPromise {
    const args = [fromRoot('apps/cli/bin/planproof.js'), 'upgrade', ...this.flags, ...more];
    return execa(process.execPath, args, { cwd: this.cwd, env: this.#env, reject: false });
  }
}

export const NOTE_CALL = 'echo "$1" >> calls';

export async function resultOf(child: ResultPromise): Promise<UpgradeResult> {
  const { stdout, stderr } = await child;
  if (!stdout) throw new Error(`the upgrade gave no result: ${stderr}`);
  return JSON.parse(String(stdout));
}
