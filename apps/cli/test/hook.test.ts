import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

async function hook(host, event, payload, options = {}) {
  const stdin = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const { code, stdout, stderr } = await planproof(['hook', host, event], { stdin, ...options });
  return { code, reply: stdout === '' ? undefined : JSON.parse(stdout), stderr };
}

const SILENT = { code: 0, reply: undefined, stderr: '' };
const silenceOf = (host) => (host === 'cursor' ? { ...SILENT, reply: {} } : SILENT);

describe.each([
  ['claude-code', 'PreToolUse', (command) => ({ tool_name: 'Bash', tool_input: { command } }), undefined],
  [
    'codex',
    'PreToolUse',
    (command) => ({ tool_name: 'Bash', tool_input: { command: ['bash', '-lc', command] } }),
    undefined,
  ],
  ['gemini', 'BeforeTool', (command) => ({ tool_name: 'run_shell_command', tool_input: { command } }), undefined],
  [
    'cursor',
    'beforeShellExecution',
    (command) => `\uFEFF${JSON.stringify({ command, cwd: '' })}`,
    { permission: 'deny' },
  ],
  [
    'copilot',
    'preToolUse',
    (command) => ({ toolName: 'bash', toolArgs: JSON.stringify({ command }) }),
    { permissionDecision: 'deny' },
  ],
])('%s %s', (host, event, payloadOf, reply) => {
  it('refuses a change', async () => {
    const answer = await hook(host, event, payloadOf("kubectl scale 'deploy/a' --replicas=0"));
    expect(answer).toEqual({
      code: 2,
      reply: reply && expect.objectContaining(reply),
      stderr: expect.stringContaining('planproof check'),
    });
  });

  it('says nothing of a read', async () => {
    expect(await hook(host, event, payloadOf('kubectl get pods'))).toEqual(silenceOf(host));
  });
});

it('says nothing of a tool that is no shell', async () => {
  const payload = { tool_name: 'apply_patch', tool_input: { command: 'kubectl delete pod x' } };
  expect(await hook('codex', 'PreToolUse', payload)).toEqual(SILENT);
});

it.each(['', '{"tool_input":', '[]'])('refuses a payload that it cannot read: %j', async (payload) => {
  expect(await hook('claude-code', 'PreToolUse', payload)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('could not read'),
  });
});

it("names the host's events", async () => {
  expect(await hook('gemini', 'Stop', {})).toMatchObject({
    code: 64,
    stderr: expect.stringContaining('BeforeTool or AfterAgent'),
  });
});

describe('at a stop', () => {
  async function openTask() {
    const cwd = folder({ 'src/a.txt': 'a', 'done.cjs': "process.exit(+!require('fs').existsSync('done'))" });
    expect((await planproof(['start', 'add \u001b[31m"done"', '--check', 'node done.cjs'], { cwd })).code).toBe(0);
    return {
      cwd,
      edit: (name, text) => writeFileSync(join(cwd, name), text),
      stop: () => hook('claude-code', 'Stop', { cwd: join(cwd, 'src') }),
    };
  }
  const NOT_COMPLETE = expect.stringContaining('NOT complete');
  const BLOCKS = { ...SILENT, reply: { decision: 'block', reason: expect.stringContaining('planproof audit') } };
  const TELLS = { ...SILENT, reply: { systemMessage: NOT_COMPLETE } };

  it('is silent with no task, and writes nothing', async () => {
    const cwd = folder({ a: '' });
    expect(await hook('claude-code', 'Stop', { cwd })).toEqual(SILENT);
    expect(readdirSync(cwd)).toEqual(['a']);
  });

  it('blocks once for each state, until an audit passes on exactly that state', async () => {
    const { cwd, edit, stop } = await openTask();
    const idle = await stop();
    expect([idle, idle.reply.reason]).toEqual([BLOCKS, expect.stringContaining('no file has changed')]);
    expect(await stop()).toEqual(TELLS);
    edit('src/a.txt', 'b');
    expect(await stop()).toEqual(BLOCKS);
    expect(await stop()).toEqual(TELLS);
    edit('src/a.txt', 'c');
    expect(await stop()).toEqual(BLOCKS);
    edit('src/a.txt', 'b');
    expect((await stop()).reply.systemMessage).not.toContain('\u001b');

    edit('done', '');
    // The check would pass now, but the hook does not run it.
    expect(await stop()).toEqual(BLOCKS);
    expect((await planproof(['audit'], { cwd })).code).toBe(0);
    expect(await stop()).toEqual(SILENT);
    edit('src/a.txt', 'after the audit');
    expect(await stop()).toEqual(BLOCKS);
  });

  it("finds the project's task from a repository inside it", async () => {
    const { cwd, edit } = await openTask();
    edit('src/.git', 'gitdir: ../.git/modules/src');
    edit('src/a.txt', 'b');
    const stop = (CLAUDE_PROJECT_DIR) =>
      hook('claude-code', 'Stop', { cwd: join(cwd, 'src') }, { env: { CLAUDE_PROJECT_DIR } });
    expect(await stop(folder())).toEqual(SILENT);
    expect(await stop(cwd)).toEqual(BLOCKS);
  });

  it('lets an agent stop that has said why, and passes that on', async () => {
    const { cwd, edit, stop } = await openTask();
    edit('src/a.txt', 'b');
    await planproof(['blocked', 'the API key is missing'], { cwd });
    expect((await stop()).reply).toEqual({ systemMessage: expect.stringMatching(/NOT complete.*API key is missing/) });
  });

  it.each([
    ['deleted', (state) => rmSync(state, { recursive: true })],
    [
      'edited',
      (state) =>
        appendFileSync(
          join(
            state,
            'evidence',
            readdirSync(join(state, 'evidence')).find((name) => name.endsWith('.jsonl')),
          ),
          '{}\n',
        ),
    ],
  ])('blocks if the evidence was %s', async (_, spoil) => {
    const { cwd } = await openTask();
    spoil(join(cwd, '.planproof'));
    expect(await hook('claude-code', 'Stop', { cwd })).toEqual(BLOCKS);
  });

  it.each([
    ['codex', 'Stop', BLOCKS, TELLS],
    ['gemini', 'AfterAgent', { ...SILENT, reply: { decision: 'deny', reason: NOT_COMPLETE } }, TELLS],
    [
      'cursor',
      'stop',
      { ...SILENT, reply: { followup_message: NOT_COMPLETE } },
      { code: 0, reply: {}, stderr: NOT_COMPLETE },
    ],
    ['copilot', 'agentStop', BLOCKS, { code: 2, reply: undefined, stderr: NOT_COMPLETE }],
  ])('speaks the dialect of %s', async (host, event, first, second) => {
    const { cwd, edit } = await openTask();
    edit('src/a.txt', 'b');
    const payload = host === 'cursor' ? { workspace_roots: [cwd], status: 'completed' } : { cwd };
    expect(await hook(host, event, { ...payload, status: 'aborted' })).toEqual(silenceOf(host));
    expect(await hook(host, event, payload)).toEqual(first);
    expect(await hook(host, event, payload)).toEqual(second);
  });
});
