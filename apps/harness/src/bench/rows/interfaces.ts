// The same check through each other way in and out.
import { join } from 'node:path';
import { parse } from '../baselines.js';
import { checkCall, VERDICT } from '../check-call.js';
import type { Inputs } from '../inputs.js';
import { type Call, compare, planproof, runOnce, script } from '../measure.js';
import type { Row } from '../row.js';

const SPEC = { nodes: 500, fat: true };

const LIBRARY = `
import { readFileSync } from 'node:fs';
import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
const read = (index) => JSON.parse(readFileSync(process.argv[index], 'utf8'));
console.log(check({ snapshot: toSnapshot(read(1).items), plan: read(2) }).result);`;

/** A client that keeps the server's input open until the answer has come, as a host does. */
const MCP_CLIENT = `
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
const [launcher, cluster, file] = process.argv.slice(1);
const start = performance.now();
const server = spawn(process.execPath, [launcher, 'mcp'], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n');
const clientInfo = { name: 'bench', version: '1' };
send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
for await (const line of createInterface(server.stdout)) {
  const { id, result } = JSON.parse(line);
  if (id === 1) {
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'check', arguments: { cluster, file } } });
  } else if (id === 2) {
    console.log(performance.now() - start, JSON.stringify(result));
    server.stdin.end();
  }
}`;

type CallOf = (inputs: Inputs, dump: string, plan: string) => Call | Promise<Call>;

const mcpCall: CallOf = ({ env, folder }, dump, plan) => ({
  ...script(MCP_CLIENT, ...planproof().args, dump, plan),
  env,
  cwd: folder,
  outcome: VERDICT,
  timesItself: true,
});

const row = (name: string, work: string, callOf: CallOf): Row => ({
  name,
  work,
  against: 'parse of the JSON',
  async measure(inputs) {
    const dump = inputs.dump(SPEC);
    return compare(await callOf(inputs, dump, inputs.upgrade(SPEC, 13)), parse(dump));
  },
});

export const rows: Row[] = [
  row('via-yaml', '`check-500`, from a YAML dump', (inputs, _, plan) =>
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
  row('via-mcp', 'the same, from the start of the MCP server to its answer', mcpCall),
];
