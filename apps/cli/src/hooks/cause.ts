import type { Gate } from '@planproof/audit/gate';
import { causeText, plainText } from '@planproof/report';

/** Why the last audit did not pass, in one line. */
export const causeOf = ({ findings, steps }: NonNullable<Extract<Gate, { why: string }>['refusal']>): string =>
  plainText(causeText(findings, steps));
