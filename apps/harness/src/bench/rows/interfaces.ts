// The same check through each other way in and out.
import { join } from 'node:path';
import { parse } from '../baselines.js';
import type { Inputs } from '../inputs.js';
import { type Call, compare, planproof, runOnce, script } from '../measure.js';
import type { Row } from '../row.js';
import { checkCall, FIFTY_STEPS, VERDICT } from './check.js';

const SPEC = { nodes: 500, fat: true };

const LIBRARY = `
import { readFileSync } from 'node:fs';
import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
const read = (index) => JSON.parse(readFileSync(process.argv[index], 'utf8'));
console.log(check({ snapshot: toSnapshot(read(1).items), plan: read(2) }).result);`;

/** A client that keeps the server's input open until the answer has come, as a host does. It times the last of its calls. */
const MCP_CLIENT = `
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
const [launcher, cluster, file, calls] = process.argv.slice(1);
let start = performance.now();
const server = spawn(process.execPath, [launcher, 'mcp'], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n');
const clientInfo = { name: 'bench', version: '1' };
send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
for await (const line of createInterface(server.stdout)) {
  const { id, result } = JSON.parse(line);
  if (id === 1) send({ method: 'notifications/initialized' });
  if (id <= calls) {
    if (id > 1) start = performance.now();
    send({ id: id + 1, method: 'tools/call', params: { name: 'check', arguments: { cluster, file } } });
  } else if (id > calls) {
    console.log(performance.now() - start, result.structuredContent.result);
    server.stdin.end();
  }
}`;

type CallOf = (inputs: Inputs, dump: string, plan: string) => Call | Promise<Call>;

const mcpCall =
  (calls: number): CallOf =>
  ({ env, folder }, dump, plan) => ({
    ...script(MCP_CLIENT, ...planproof().args, dump, plan, String(calls)),
    ...{ env, cwd: folder, outcome: VERDICT, timesItself: true },
  });

const row = (name: string, work: string, callOf: CallOf): Row => ({
  name,
  work,
  against: 'parse of the JSON',
  async measure(inputs) {
    const dump = inputs.dump(SPEC);
    return compare(await callOf(inputs, dump, inputs.upgrade(SPEC, FIFTY_STEPS)), parse(dump));
  },
});

export const INTERFACE_ROWS: Row[] = [
  row('via-yaml', '500 nodes, fat pods, 52 steps, from a YAML dump', (inputs, _, plan) =>
    checkCall(inputs, plan, '--cluster', inputs.dump(SPEC, 'yaml')),
  ),
  row('via-snapshot', 'the same, from a stored snapshot', async (inputs, dump, plan) => {
    const snapshot = join(inputs.folder, 'snapshot.json');
    await runOnce({ ...planproof('snapshot', '--cluster', dump, '-o', snapshot), env: inputs.env });
    return checkCall(inputs, plan, '--cluster', snapshot);
  }),
  row('via-library', 'the same, by `toSnapshot` and `check`', (_, dump, plan) => ({
    ...script(LIBRARY, dump, plan),
    outcome: VERDICT,
  })),
  row('via-mcp', 'the same, from the start of the MCP server to its answer', mcpCall(1)),
  row('via-mcp-again', 'the same, as a second call to that server', mcpCall(2)),
  ...['json', 'markdown', 'html'].map((format) =>
    row(`via-${format}`, `the same, with \`--format ${format}\``, (inputs, dump, plan) =>
      checkCall(inputs, plan, '--cluster', dump, '--format', format),
    ),
  ),
];
