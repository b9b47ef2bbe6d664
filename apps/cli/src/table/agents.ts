import type { CommandSpec } from '../frame/spec.js';

export const agents = [
  {
    name: 'hook',
    summary: "Answer an agent host's hook",
    details:
      "Reads the host's JSON on standard input, and replies in its dialect. At the start of a session, it tells the agent of the open task. Before a shell command, it refuses changes to a cluster. At a stop, it says whether the open task has a passing audit.",
    args: [
      { name: 'HOST', choices: ['claude-code', 'codex', 'gemini', 'cursor', 'copilot'], about: 'The agent host' },
      { name: 'EVENT', about: "The host's own name for the event, such as PreToolUse or Stop" },
    ],
    examples: [['As a PreToolUse hook of Claude Code', 'planproof hook claude-code PreToolUse']],
  },
  {
    name: 'mcp',
    summary: 'Serve the checks to an agent, over MCP on standard input and output',
    details:
      'Its tools are cluster, survey, check, propose, repair, run, audit, blocked and status. None approves or applies.',
    options: { 'tasks-only': { about: 'Serve only run, audit, blocked and status' } },
    examples: [['Add it to Claude Code by hand', 'claude mcp add planproof -- planproof mcp']],
  },
] as const satisfies readonly CommandSpec[];
