import { describeChange, type UpgradeResult, type UpgradeSummary } from '@planproof/executor';
import { printable } from '@planproof/input';
import { groupBy } from '@planproof/kernel';
import { blockedNodeItems, list, renderText, say } from '@planproof/report';
import { some, validationOf } from '../apply/result.js';
import type { Io } from '../frame/io.js';

function stateOf({ waves, done, replacements, gone, left, evictions, changes, terms }: UpgradeSummary): string[] {
  const lists = {
    [terms.retire ? 'Retired' : 'Done']: done,
    Replaced: Object.entries(replacements).map(([old, joined]) => `${old} by ${joined}`),
    'Gone from the cluster before their turn': gone,
  };
  const reasons = groupBy(left, ({ reason = '' }) => reason);
  return [
    `Waves: ${waves.length}. Pods evicted: ${evictions}.`,
    ...Object.entries(lists).flatMap(([label, names]) => (names.length > 0 ? `${label}: ${some(names)}` : [])),
    ...[...reasons].map(([reason, alike]) => `Left: ${some(alike.map(({ node }) => node))}${reason && `. ${reason}`}`),
    ...(changes.length > 0
      ? changes.map((change) => `Not put back: ${describeChange(change)}`)
      : [`Each replica count${terms.retire ? '' : ' and cordon'} is as it was found.`]),
  ];
}

function headOf({ outcome, upgrade }: UpgradeResult): string {
  if (!upgrade) return 'NOT STARTED. Nothing was written to the cluster.';
  const count = `${upgrade.done.length} of ${upgrade.done.length + upgrade.left.length} nodes are done.`;
  return `${outcome === 'done' ? 'DONE' : 'STOPPED'}. ${count}`;
}

/** What happened, what is done, what is left and why, and the way on. */
export function printResult(result: UpgradeResult, io: Io): void {
  const { stop, upgrade, blocked } = result;
  const print = (lines: string[]): boolean => io.stdout.write(`${lines.map(printable).join('\n')}\n`);
  const state = upgrade ? stateOf(upgrade).map((line) => `  ${line}`) : [];
  print(['', headOf(result), ...(stop?.message.split('\n') ?? []), ...state, ...validationOf(result)]);
  if (!upgrade || !stop || stop.code === 'writes-differ') return;
  if (blocked.length > 0) {
    const sections = [{ heading: say('WHAT BLOCKS THEM'), blocks: list(blockedNodeItems(blocked)) }];
    io.stdout.write(`${renderText({ title: [], sections }).slice(1)}\n`);
  }
  print(['To go on, repeat the command with --resume. No node is done twice.']);
}
