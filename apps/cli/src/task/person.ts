import { resolve } from 'node:path';
import type { Person, Proposal } from '@planproof/audit';
import { proposalReport, renderText } from '@planproof/report';
import type { Io } from '../frame/io.js';
import { confirms, hasTerminal } from '../terminal/ask.js';

export function personAt(io: Io, key: string | undefined): Person {
  const confirm = (proposal: Proposal): Promise<boolean> => {
    io.stderr.write(`${renderText(proposalReport(proposal))}\n`);
    return confirms('Do you agree?', 'yes', io);
  };
  return { confirm: hasTerminal(io) ? confirm : undefined, keyFile: key && resolve(io.cwd, key) };
}
