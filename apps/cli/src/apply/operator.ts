// What `apply` and `upgrade` share: their options, the person at the terminal, and signals.

import { resolve } from 'node:path';
import { connect } from '@planproof/cluster';
import { EvidenceLog, findWorkspace } from '@planproof/evidence';
import { approvalSchema, type Settings } from '@planproof/executor';
import { load, printable } from '@planproof/input';
import { PROGRESS, tell } from '@planproof/report/messages';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { confirms, hasTerminal } from '../terminal/ask.js';
import { noteLiveCluster } from '../terminal/live.js';
import { namespaceOption, secondsOption } from './change.js';
import type { ProgressView } from './progress.js';

type Shared =
  'abandon' | 'approval' | 'audit-log' | 'context' | 'grace' | 'lease-namespace' | 'maintenance' | 'timeout';
type Flags = Partial<Pick<Call<'apply'>['options'], Shared>>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function settingsOf(flags: Flags, io: Io): Promise<Omit<Settings, 'policy'>> {
  const settings = {
    maintenance: flags.maintenance,
    abandon: flags.abandon,
    graceSeconds: flags.grace === undefined ? undefined : secondsOption('--grace', flags.grace),
    timeoutSeconds: flags.timeout === undefined ? undefined : secondsOption('--timeout', flags.timeout),
    leaseNamespace: namespaceOption('--lease-namespace', flags['lease-namespace']),
    approval: flags.approval === undefined ? undefined : await load(approvalSchema, flags.approval, io),
    auditLogs: flags['audit-log']?.map((file) => resolve(io.cwd, file)),
    log: new EvidenceLog(findWorkspace(io.cwd), { env: io.env }),
    cluster: await connect({ context: flags.context, env: io.env, cwd: io.cwd }),
  };
  const { context, server } = settings.cluster;
  noteLiveCluster(settings.cluster, io);
  io.stderr.write(`${printable(`Context ${context}, at ${server}.`)}\n`);
  return settings;
}

/** The question before a run, such as `Run this on SERVER (context NAME)?`. */
export function questionOf(what: string, { cluster, maintain }: Pick<Settings, 'cluster' | 'maintain'>): string {
  const command = maintain === undefined ? '' : `, with the maintenance command ${maintain}`;
  return `${what} on ${cluster.server} (context ${cluster.context})${command}?`;
}

/** Runs the work with the terminal's person, shell and signals. */
export async function attended<Result>(
  { question, onStop, view }: { question: string; onStop: string; view: ProgressView },
  io: Io,
  work: (attendance: Pick<Settings, 'person' | 'shell' | 'signal'>) => Promise<Result>,
): Promise<Result> {
  const interrupt = new AbortController();
  const ask = (text: string, word: string): Promise<boolean> => {
    view.clear();
    return confirms(printable(text), word, io, interrupt.signal);
  };
  const person = {
    approves: () => ask(question, 'yes'),
    maintains: (node: string) => ask(tell(PROGRESS.yourWork, { node }), 'done'),
  };
  const onSignal = (): void => {
    // With no listener left, a second signal ends the process at once.
    for (const signal of SIGNALS) process.off(signal, onSignal);
    view.print(`\n${onStop} ${tell(PROGRESS.secondSignal)}\n`);
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work({
      person: hasTerminal(io) ? person : undefined,
      shell: { cwd: io.cwd, env: io.env, output: (text) => view.print(text) },
      signal: interrupt.signal,
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    view.clear();
  }
}
