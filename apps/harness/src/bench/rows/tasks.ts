// The audit, the evidence log and the hooks.
import { join } from 'node:path';
import { emptyNode, hashFiles, hashLines } from '../baselines.js';
import { type Call, compare, planproof, withPeakMemory } from '../measure.js';
import type { Row } from '../row.js';
import { type WorkspaceSpec, workspace } from '../workspaces.js';

const LONG_HISTORY = { records: 1_000_000 };
/** Two runs of the same work differ by about this much. */
const NO_GROWTH = { ratio: 1.2 };

const shellHookRow = (name: string, command: string, outcome?: RegExp): Row => ({
  name,
  work: `the shell hook on \`${command}\``,
  against: '`node -e 0`',
  target: { ratio: 2 },
  measure({ env, folder }) {
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command }, cwd: folder });
    const hook: Call = { ...planproof('hook', 'claude-code', 'PreToolUse'), env, input, ...(outcome && { outcome }) };
    return compare(hook, emptyNode());
  },
});

export const rows: Row[] = [
  {
    name: 'audit',
    work: '`audit`, 20,000 files of 4 kB, 50 steps',
    against: 'hash each file',
    target: { ratio: 3 },
    async measure(inputs) {
      const { root, call } = await workspace(inputs, { files: 20_000, steps: 50 });
      return compare(call('audit'), hashFiles(join(root, 'src')));
    },
  },
  {
    name: 'audit-copy',
    work: '`audit`, 20,000 files of 4 kB, a changed test',
    against: 'hash each file',
    target: { ratio: 3 },
    async measure(inputs) {
      const { root, call } = await workspace(inputs, { files: 20_000, withTest: true });
      return compare(call('audit'), hashFiles(join(root, 'src')));
    },
  },
  {
    name: 'start',
    work: '`start`, 20,000 files of 4 kB',
    against: 'hash each file',
    target: { ratio: 3 },
    async measure(inputs) {
      const { root, call } = await workspace(inputs, { files: 20_000, withTest: true });
      const start = call('start', 'work', '--check', 'true');
      // A task that is open refuses the next, so each run begins with no state, and with a key of its own.
      const fresh = 'rm -rf .planproof; PLANPROOF_HOME=$(mktemp -d "$PLANPROOF_HOME.XXXXXX") exec "$@"';
      return compare(
        { ...start, file: 'sh', args: ['-c', fresh, 'sh', start.file, ...start.args] },
        hashFiles(join(root, 'src')),
      );
    },
  },
  {
    name: 'verify',
    work: '`evidence verify`, 1,000,000 records',
    against: 'parse and hash each line',
    target: { ratio: 3, megabytes: 150 },
    async measure(inputs) {
      const { root, call } = await workspace(inputs, LONG_HISTORY);
      return compare(withPeakMemory(call('evidence', 'verify')), hashLines(join(root, '.planproof', 'evidence')));
    },
  },
  {
    name: 'hook-stop',
    work: 'the stop hook, after 1,000,000 records',
    against: 'a new log',
    target: NO_GROWTH,
    async measure(inputs) {
      const stopIn = async (spec: WorkspaceSpec): Promise<Call> => ({
        ...(await workspace(inputs, spec)).call('hook', 'claude-code', 'Stop'),
        input: '{}',
      });
      return compare(await stopIn(LONG_HISTORY), await stopIn({}));
    },
  },
  shellHookRow('hook-shell', 'npm test'),
  shellHookRow('hook-shell-refusal', 'kubectl drain n1', /deny|refused/),
];
