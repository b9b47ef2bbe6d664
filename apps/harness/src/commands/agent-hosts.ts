import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { REAL_HOSTS } from '../agent-hosts/hosts.js';
import { SCENARIOS } from '../agent-hosts/scenarios.js';
import { fromRoot } from '../paths.js';

export const usage =
  'agent-hosts FOLDER [--host H]… [--scenario S]…    run the real hosts, installed from npm into FOLDER, against a mock model';

/** Not below /tmp, which a host's own sandbox leaves writable. */
const INSIDE = '/session';
const SYSTEM = [
  '/usr',
  '/bin',
  '/lib',
  '/lib64',
  '/etc/passwd',
  '/etc/group',
  '/etc/hosts',
  '/etc/alternatives',
  '/etc/ssl/certs',
];

/** A host gets no variable, no network but its own loopback, and no file of the machine's user. */
async function runIsolated(
  modules: string,
  folder: string,
  host: string,
  scenario: string,
): Promise<Record<string, boolean>> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const readOnly = [...SYSTEM, dirname(dirname(process.execPath)), fromRoot(''), modules];
  const isolation = [
    ...['--clearenv', '--unshare-net', '--unshare-pid', '--unshare-ipc', '--die-with-parent', '--new-session'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--bind', folder, INSIDE, '--chdir', fromRoot('')],
    ...readOnly.flatMap((path) => ['--ro-bind-try', path, path]),
  ];
  const session = [process.execPath, '--import', 'tsx', fromRoot('apps/harness/src/agent-hosts/session.ts')];
  return JSON.parse((await execa('bwrap', [...isolation, ...session, modules, INSIDE, host, scenario])).stdout);
}

export async function run(args: string[]): Promise<number> {
  const many = { type: 'string', multiple: true } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { host: many, scenario: many } });
  if (positionals.length !== 1) {
    console.error(`usage: ${usage}`);
    return 64;
  }
  const folder = resolve(...positionals);
  const modules = join(folder, 'node_modules');
  let failures = 0;
  for (const host of values.host ?? Object.keys(REAL_HOSTS)) {
    const name = REAL_HOSTS[host]?.package;
    if (!name) throw new Error(`there is no host ${host}`);
    const manifest = join(modules, name, 'package.json');
    if (!existsSync(manifest)) await execa`npm install --ignore-scripts --prefix ${folder} ${name}`;
    console.log(`${name} ${JSON.parse(readFileSync(manifest, 'utf8')).version}`);
    for (const scenario of values.scenario ?? Object.keys(SCENARIOS)) {
      const kept = join(folder, 'sessions', `${host}-${scenario.replace(/\W+/g, '-')}`);
      const unmet = Object.entries(await runIsolated(modules, kept, host, scenario)).flatMap(([what, holds]) =>
        holds ? [] : what,
      );
      console.log(`  ${scenario}: ${unmet.length === 0 ? 'passed' : `FAILED (${unmet.join('; ')}). See ${kept}`}`);
      failures += unmet.length;
    }
  }
  return failures === 0 ? 0 : 1;
}
