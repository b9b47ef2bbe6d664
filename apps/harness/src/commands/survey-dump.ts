import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { at, type PolicyInput, type Snapshot } from '@planproof/kernel';
import { survey } from '@planproof/planner';
import { toSnapshot } from '@planproof/snapshot';
import type { KubeObject } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { drainAlone } from '../planning/drain-alone.js';
import { failDomain, mistakesOf } from '../planning/node-failure.js';
import { markdownTable, writeTable } from '../publish.js';

export const usage =
  'survey-dump DUMP [--fail node/NAME,zone/NAME,…] [--publish]    hold a survey against check and propose drain, and against failures in the lab';

/** Lost data blocks most nodes of a real cluster, which would hide the other answers. */
const POLICIES: Record<string, PolicyInput> = {
  'no policy': {},
  'data loss allowed': { allowDataLoss: ['*/*'] },
  'data loss and downtime allowed': { allowDataLoss: ['*/*'], allowDowntime: ['*/*'] },
};

function mistakesInDrains(snapshot: Snapshot): string[] {
  return Object.entries(POLICIES).flatMap(([name, policy]) => {
    const { nodes } = survey({ snapshot, policy });
    console.log(`With ${name}: ${nodes.map(({ drain }) => drain).join(' ')}`);
    return nodes.flatMap(({ object, drain }, index) => {
      const alone = drainAlone(snapshot, at(snapshot.nodes, index), policy);
      return drain === alone ? [] : `${object}, with ${name}: ${drain} in the survey, and ${alone} by itself`;
    });
  });
}

async function mistakesInLosses(objects: KubeObject[], domains: string[], publishes: boolean): Promise<string[]> {
  const rows: (string | number)[][] = [];
  const mistakes: string[] = [];
  const lab = await startLab();
  try {
    for (const domain of domains) {
      await lab.load(objects);
      const loss = survey({ snapshot: toSnapshot(await lab.dump()) }).losses.find((one) => one.domain === domain);
      if (!loss) throw new Error(`the dump has no ${domain}`);
      const seen = await failDomain(lab, domain);
      const own = mistakesOf(loss, seen);
      rows.push([
        domain,
        ...[loss.down, seen.down, loss.stranded, seen.short, seen.pending, own].map((it) => it.length),
      ]);
      mistakes.push(...own.map((mistake) => `${domain}: ${mistake}`));
    }
  } finally {
    await lab.stop();
  }
  const header = ['Fails', '`down`', 'Went down', '`stranded`', 'Did not recover', 'Of these, Pending', 'Mistakes'];
  const table = markdownTable(header, rows);
  console.log(`\n${table}\n`);
  if (publishes) writeTable('survey-lab', table);
  return mistakes;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { fail: { type: 'string' }, publish: { type: 'boolean', default: false } },
  });
  const [path] = positionals;
  if (!path) throw new Error(`usage: ${usage}`);
  const objects: KubeObject[] = JSON.parse(readFileSync(path, 'utf8')).items;
  const mistakes = [
    ...mistakesInDrains(toSnapshot(objects)),
    ...(values.fail ? await mistakesInLosses(objects, values.fail.split(','), values.publish) : []),
  ];
  console.log(mistakes.join('\n') || 'The survey made no mistake.');
  return mistakes.length > 0 ? 1 : 0;
}
