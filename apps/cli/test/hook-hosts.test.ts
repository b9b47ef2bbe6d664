import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

async function hook(host, event, payload) {
  const { code, stdout } = await planproof(['hook', host, event], { stdin: JSON.stringify(payload) });
  return [code, stdout === '' ? undefined : JSON.parse(stdout)];
}

async function openTask() {
  const cwd = folder({ 'done.cjs': "process.exit(+!require('fs').existsSync('done'))" });
  expect((await planproof(['start', 'make the file', '--check', 'node done.cjs'], { cwd })).code).toBe(0);
  writeFileSync(join(cwd, 'a.txt'), 'begun');
  return cwd;
}

const vsCode = (hook_event_name) => ({ hook_event_name, timestamp: '2026-01-01T00:00:00Z' });
const NOT_COMPLETE = expect.stringContaining('NOT complete');

describe('at the start of a session', () => {
  const additionalContext = expect.stringMatching(/"make the file".*planproof audit/s);
  const nested = { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } };

  it('each host hears of the open task in its own dialect', async () => {
    const cwd = await openTask();
    for (const [host, marks, reply] of [
      ['claude-code', {}, nested],
      ['codex', {}, nested],
      ['gemini', vsCode('SessionStart'), nested],
      ['cursor', {}, { additional_context: additionalContext }],
      ['copilot', {}, { additionalContext }],
      ['copilot', vsCode('SessionStart'), { additionalContext, ...nested }],
    ] as const) {
      expect(await hook(host, 'SessionStart', { cwd, ...marks })).toEqual([0, reply]);
    }
  });

  it('with no task, nothing is said and the project is left alone', async () => {
    const cwd = folder({ a: '' });
    expect(await hook('codex', 'SessionStart', { cwd })).toEqual([0, undefined]);
    expect(await hook('codex', 'Stop', { cwd })).toEqual([0, undefined]);
    expect(readdirSync(cwd)).toEqual(['a']);
  });
});

it.each([
  ['copilot', 'agentStop'],
  ['claude-code', 'Stop'],
])(
  'VS Code, through the hook of %s, is blocked where it looks, and then let go without exit 2',
  async (host, event) => {
    const payload = { cwd: await openTask(), ...vsCode('Stop') };
    const block = { decision: 'block', reason: NOT_COMPLETE };
    expect(await hook(host, event, payload)).toEqual([
      0,
      { ...block, hookSpecificOutput: { hookEventName: 'Stop', ...block } },
    ]);
    expect(await hook(host, event, payload)).toEqual([0, { systemMessage: NOT_COMPLETE }]);
  },
);

it("Cursor always gets JSON, also from Claude Code's hook", async () => {
  const payload = { cursor_version: '2.4', tool_name: 'Shell', tool_input: { command: 'ls' } };
  expect(await hook('claude-code', 'PreToolUse', payload)).toEqual([0, {}]);
});

it.each([
  ['claude-code', 'PreToolUse', 'Monitor', { command: 'kubectl drain n1' }, 2],
  ['claude-code', 'PreToolUse', 'Monitor', { command: 'kubectl get pods -w' }, 0],
  ['copilot', 'preToolUse', 'run_in_terminal', { command: 'kubectl drain n1' }, 2],
  ['gemini', 'BeforeTool', 'run_shell_command', { command: 'sh run.sh', dir_path: 'ops' }, 2],
  ['gemini', 'BeforeTool', 'run_shell_command', { command: 'sh run.sh' }, 0],
])('%s %s judges the tool %s with %j', async (host, event, tool_name, tool_input, code) => {
  const cwd = folder({ 'run.sh': 'ls', 'ops/run.sh': 'kubectl drain n1' });
  expect((await hook(host, event, { cwd, tool_name, tool_input }))[0]).toBe(code);
});
