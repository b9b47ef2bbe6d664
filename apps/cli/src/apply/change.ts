import type { Action, Change } from '@planproof/executor';
import { InputError } from '@planproof/input';
import type { Io } from '../frame/io.js';
import { loadPlan } from '../load/plan-file.js';
import { loadPolicy } from '../load/policy-file.js';
import { requestInForce } from '../load/request-in-force.js';

export interface ChangeOptions {
  policy?: string | undefined;
  request?: string | undefined;
  maintain?: string | undefined;
}

/** All that an approval covers, but for the cluster. */
export async function loadChange(path: string, { policy, request, maintain }: ChangeOptions, io: Io): Promise<Change> {
  return {
    plan: await loadPlan(path, io),
    policy: await loadPolicy(policy, io),
    request: (await requestInForce(request, io)).request,
    maintain: commandOption(maintain),
  };
}

export function commandOption(maintain: string | undefined): string | undefined {
  if (maintain?.trim() !== '') return maintain;
  throw new InputError({ cause: '--maintain is empty', fix: 'Give a command, or leave it out.' });
}

export function actionOf({ resume, rollback }: { resume?: boolean; rollback?: boolean }): Exclude<Action, 'upgrade'> {
  if (resume && rollback)
    throw new InputError({ cause: '--resume and --rollback go opposite ways', fix: 'Keep one of them.' });
  return resume ? 'resume' : rollback ? 'rollback' : 'apply';
}

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function secondsOption(flag: string, text: string): number {
  const [, count, unit = ''] = /^(\d{1,5}) ?([smhd])$/.exec(text.toLowerCase()) ?? [];
  const seconds = Number(count) * (SECONDS_IN[unit] ?? Number.NaN);
  if (Number.isNaN(seconds)) {
    throw new InputError({ cause: `${flag} ${text} is not a length of time`, fix: 'Write it as 45s, 30m, 4h or 2d.' });
  }
  return seconds;
}

/** The name goes into an admission policy's expression, so it must be a plain one. */
export function namespaceOption(flag: string, name: string | undefined): string | undefined {
  if (name === undefined || /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return name;
  throw new InputError({
    cause: `${flag} ${name} is not the name of a namespace`,
    fix: 'Use lower-case letters, digits and hyphens.',
  });
}
