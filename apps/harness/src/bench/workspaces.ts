// Workspaces with an open task: many files, many steps, or a long history.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EvidenceLog, ensureKey } from '@planproof/evidence';
import { execaSync } from 'execa';
// `append` syncs each record to the disk, so a long log is written with the package's own inner parts.
import { sha256, signLine } from '../../../../packages/evidence/src/envelope.js';
import { deriveKey } from '../../../../packages/evidence/src/key.js';
import { Segments } from '../../../../packages/evidence/src/segments.js';
import type { Inputs } from './inputs.js';
import { type Call, planproof, runOnce } from './measure.js';

export interface WorkspaceSpec {
  files?: number;
  steps?: number;
  records?: number;
  /** The work changes a test, so that the audit makes a copy. */
  withTest?: boolean;
}

const RECORDS_PER_FILE = 6000;

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function lengthenLog(root: string, env: Inputs['env'], records: number): void {
  const log = new EvidenceLog(root, { env });
  let logId: string | undefined;
  let segment = 0;
  const end = log.verify((record) => {
    logId ??= record.prev;
    segment = record.segment;
  });
  const key = deriveKey(ensureKey(env), `records/${logId}`);
  const segments = new Segments(join(root, '.planproof', 'evidence'));
  for (let seq = end.records + 1, prev = end.hash; seq < records; ) {
    const lines: Buffer[] = [];
    segment++;
    for (; lines.length < RECORDS_PER_FILE && seq < records; seq++) {
      const data = { step: seq, op: 'drain', node: `node-${seq % 5000}` };
      const line = signLine(key, {
        type: 'note',
        data,
        version: 1,
        seq,
        at: '2026-01-01T00:00:00.000Z',
        segment,
        prev,
      });
      lines.push(line);
      prev = sha256(line);
    }
    writeFileSync(segments.fileOf(segment), `${lines.join('\n')}\n`);
  }
  log.append({ type: 'note', data: {} });
}

/** Returns how to call planproof in it. */
export async function workspace(
  { folder, env }: Inputs,
  { files = 10, steps = 1, records = 0, withTest = false }: WorkspaceSpec,
): Promise<{ root: string; call: (...args: string[]) => Call }> {
  const root = join(folder, `workspace-${files}-${steps}-${records}-${withTest}`);
  const call = (...args: string[]): Call => ({ ...planproof(...args), cwd: root, env });
  if (existsSync(root)) return { root, call };

  for (let index = 0; index < files; index++)
    write(join(root, 'src', `${index % 200}`, `${index}.js`), `export const value = ${index};\n`.repeat(150));
  execaSync('git', ['init', '--quiet'], { cwd: root });
  execaSync('git', ['add', '--all'], { cwd: root });
  const checkOf = (step: number): object => ({ type: 'run', argv: ['true', `${step}`] });
  const requirement = { id: 'R1', description: 'it works' };
  const request = { task: 'work', refactor: true, requirements: [{ ...requirement, acceptance_checks: [checkOf(0)] }] };
  const planSteps = Array.from({ length: steps }, (_, id) => ({ id, verify: [checkOf(id)], covers: ['R1'] }));
  write(join(root, '.planproof', 'request.json'), JSON.stringify(request));
  write(
    join(root, '.planproof', 'plan.json'),
    JSON.stringify({ task: 'work', requirements: [requirement], steps: planSteps }),
  );
  await runOnce(call('request', 'activate', '.planproof/request.json'));
  await runOnce(call('seal'));
  write(join(root, 'src', 'work.js'), 'export const done = true;\n');
  if (withTest) write(join(root, 'src', 'work.test.js'), 'assert(done);\n');
  await runOnce(call('audit'));
  if (records > 0) lengthenLog(root, env, records);
  return { root, call };
}
