import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type AuditResult, audit, start } from '@planproof/audit';
import { auditReport, plainText } from '@planproof/report';
import { EXIT, type Io } from '../frame/io.js';
import { printResult } from '../task/task.js';
import { makeFolder, refuseExisting } from '../terminal/output.js';
import { printReport } from '../terminal/print.js';

const CODE = 'export const total = (prices) => prices.reduce((sum, price) => sum + price);\n';
const FIXED_CODE = CODE.replace('sum + price)', 'sum + price, 0)');
const TEST = `import { total } from './cart.mjs';

try {
  process.exitCode = total([2, 3]) === 5 && total([]) === 0 ? 0 : 1;
} catch (error) {
  console.log(error.message);
  process.exitCode = 1;
}
`;
const WEAKER_TEST = TEST.replace(' && total([]) === 0', '');

function writeProject(folder: string, code: string, test: string): void {
  writeFileSync(join(folder, 'cart.mjs'), code);
  writeFileSync(join(folder, 'cart.test.mjs'), test);
}

/** A real task in a temporary folder, with a key of its own. */
export async function demoAudit(
  { save, format = 'text' }: { save?: string | undefined; format?: string | undefined },
  io: Io,
): Promise<number> {
  if (save !== undefined) {
    refuseExisting(save, io);
    makeFolder(save, io);
    writeProject(resolve(io.cwd, save), CODE, TEST);
  }
  const scratch = mkdtempSync(join(tmpdir(), 'planproof-demo-'));
  try {
    const cwd = join(scratch, 'shop');
    const context = { cwd, env: { PATH: dirname(process.execPath), PLANPROOF_HOME: join(scratch, 'home') } };
    const auditOf = (code: string, test: string): Promise<AuditResult> => {
      writeProject(cwd, code, test);
      return audit(context);
    };
    mkdirSync(cwd);
    writeProject(cwd, CODE, TEST);
    await start(context, 'An empty cart costs 0', { checks: ['node cart.test.mjs'] });
    const [untouched, weakened, fixed] = [
      await auditOf(CODE, TEST),
      await auditOf(CODE, WEAKER_TEST),
      await auditOf(FIXED_CODE, TEST),
    ];

    const showCaution = (story: string, result: AuditResult): void => {
      const { title, sections } = auditReport(result);
      io.stdout.write(`${story}\n\n`);
      printReport({ title, sections: sections.filter(({ heading }) => plainText(heading) === 'CAUTION') }, 'text', io);
    };
    // The other formats hold one report each.
    if (format === 'text') {
      showCaution('A person starts a task. The agent says "done", and has changed nothing.', untouched);
      showCaution('\nThe agent takes the hard case out of the test, which now passes.', weakened);
      io.stdout.write('\nThe agent puts the test back, and fixes the code.\n\n');
    }
    printResult(fixed, auditReport(fixed), format, io);
    return EXIT.passed;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
