import { join } from 'node:path';
import { check } from '@planproof/kernel';
import { remediesFor } from '@planproof/planner/remedies';
import { type CheckSubject, checkReport, plainText } from '@planproof/report';
import { toSnapshot } from '@planproof/snapshot';
import { printVerdict } from '../check/verdict.js';
import { noWait, objects, withWait } from '../demo/shop.js';
import { EXIT, type Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { makeFolder, refuseExisting, writeOutput } from '../terminal/output.js';
import { printReport } from '../terminal/print.js';

async function save(folder: string, items: object[], plans: (typeof noWait)[], io: Io): Promise<void> {
  const { dump } = await import('js-yaml');
  refuseExisting(folder, io);
  makeFolder(folder, io);
  writeOutput(
    join(folder, 'cluster.json'),
    `${JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2)}\n`,
    io,
  );
  for (const plan of plans) {
    writeOutput(join(folder, `${plan.metadata.name}.yaml`), dump(plan, { flowLevel: 2, noRefs: true }), io);
  }
}

export async function run({ args, options }: Call<'demo'>, io: Io): Promise<number> {
  if (args[0] === 'audit') return (await import('../demo/audit.js')).demoAudit(options, io);
  if (args[0] === 'survey') {
    const example = await import('../demo/survey.js');
    if (options.save !== undefined) await save(options.save, example.objects, [], io);
    return example.demoSurvey(options.format, io);
  }
  if (options.save !== undefined) await save(options.save, objects, [noWait, withWait], io);
  const snapshot = toSnapshot(objects);
  const subjectOf = (plan: typeof noWait): CheckSubject => {
    const verdict = check({ snapshot, plan });
    return { plan, verdict, remedies: remediesFor({ snapshot, plan }, verdict) };
  };

  // The other formats hold one report each.
  if (options.format !== undefined && options.format !== 'text') {
    printVerdict(subjectOf(noWait), options.format, io);
    return EXIT.passed;
  }
  io.stdout.write('A shop runs on four nodes. This plan drains n1 and then n2, and looks harmless.\n\n');
  printVerdict(subjectOf(noWait), 'text', io);
  io.stdout.write('\nThe same plan, with a wait between the two drains:\n\n');
  const { title, sections } = checkReport(subjectOf(withWait));
  printReport({ title, sections: sections.filter(({ heading }) => plainText(heading) === 'RESULT') }, 'text', io);
  io.stdout.write('\nTo change these plans and check them, run `planproof demo --save example`.\n');
  io.stdout.write('To see what is at risk in a cluster before any plan, run `planproof demo survey`.\n');
  return EXIT.passed;
}
