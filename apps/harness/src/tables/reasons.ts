import { groupBy, RULE_OF } from '@planproof/kernel';
import { markdownTable } from '../publish.js';

export function render(): string {
  const rows = [...groupBy(Object.entries(RULE_OF), ([, rule]) => rule)].map(([rule, reasons]) => [
    `\`${rule}\``,
    reasons.map(([reason]) => `\`${reason}\``).join(', '),
  ]);
  return markdownTable(['`rule`', '`reason`'], rows);
}
