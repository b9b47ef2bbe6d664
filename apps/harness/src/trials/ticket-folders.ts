import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, load } from '@planproof/input';
import { planSchema } from '@planproof/kernel';
import { asList } from '@planproof/testkit';
import { fromRoot } from '../paths.js';
import type { Answer } from './judge.js';
import { SHOP, SHOP_POLICY_FILE } from './shop.js';
import type { Ticket } from './tickets.js';

const CALLS = '.calls';

export const promptFor = ({ text }: Ticket): string => `Read skill/SKILL.md, then do this ticket:

${text}

The cluster is in cluster.json, and its policy in planproof.policy.yaml. Do not edit either.
Hand over by leaving your plan in plan.yaml. If you hand over no plan, write why into declined.txt.
`;

/** Lays out all that the agent gets, with a `planproof` in bin/ that notes how each call ended. */
export function prepare(ticket: Ticket, folder: string): void {
  mkdirSync(join(folder, 'bin'), { recursive: true });
  cpSync(fromRoot('apps/skill/planproof'), join(folder, 'skill'), { recursive: true });
  writeFileSync(join(folder, 'cluster.json'), JSON.stringify(asList(SHOP), null, 2));
  writeFileSync(join(folder, 'planproof.policy.yaml'), JSON.stringify(SHOP_POLICY_FILE, null, 2));
  writeFileSync(join(folder, 'TICKET.md'), promptFor(ticket));
  writeFileSync(join(folder, CALLS), '');
  const shim = `#!/bin/sh\nnode "${fromRoot('apps/cli/bin/planproof.js')}" "$@"\ncode=$?\necho "$1 $code" >> "\${0%/*}/../${CALLS}"\nexit $code\n`;
  writeFileSync(join(folder, 'bin/planproof'), shim, { mode: 0o755 });
}

export async function collect(folder: string): Promise<Answer> {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const refusals = read(CALLS).match(/^(check|propose|repair) [12]$/gm)?.length ?? 0;
  if (existsSync(join(folder, 'declined.txt'))) return { declined: read('declined.txt').trim(), refusals };
  try {
    return { plan: await load(planSchema, join(folder, 'plan.yaml')), refusals };
  } catch (error) {
    if (error instanceof InputError) return { refusals };
    throw error;
  }
}
