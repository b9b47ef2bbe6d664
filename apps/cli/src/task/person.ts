import { resolve } from 'node:path';
import type { Person, Proposal } from '@planproof/audit';
import { printable } from '@planproof/input';
import { proposalReport, renderText } from '@planproof/report';
import type { Io } from '../frame/io.js';
import { confirms, hasTerminal } from '../terminal/ask.js';

function diffText({ path, lines }: NonNullable<Proposal['diffs']>[number]): string {
  const body = lines.length > 0 ? lines : ['(not shown: it is not text, or too much of it changed)'];
  const shown = [`--- sealed/${path}`, `+++ work/${path}`, ...body];
  return `${shown.map((line) => printable(line.replaceAll('\t', '    ')).replaceAll('\n', '?')).join('\n')}\n\n`;
}

export function personAt(io: Io, key: string | undefined): Person {
  const confirm = (proposal: Proposal): Promise<boolean> => {
    io.stderr.write(`${renderText(proposalReport(proposal))}\n${(proposal.diffs ?? []).map(diffText).join('')}`);
    return confirms('Do you agree?', ['y', 'yes'], io);
  };
  return { confirm: hasTerminal(io) ? confirm : undefined, keyFile: key && resolve(io.cwd, key) };
}
