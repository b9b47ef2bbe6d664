import type { HookPayload } from './payload.js';

export const HOOK_HOSTS = ['claude-code', 'codex', 'gemini', 'cursor', 'copilot'] as const;
export type HookHost = (typeof HOOK_HOSTS)[number];

/** What the hook process prints, and how it ends. */
export interface HookReply {
  exitCode: 0 | 2;
  stdout?: object;
  stderr?: string;
}

export interface Dialect {
  events: { start: string; shell: string; stop: string };
  /** What stands on standard output where a reply has nothing for it. */
  blank?: object;
  /** Adds to what the agent knows at the start of a session. */
  tellAgent(context: string): HookReply;
  refuseCommand(reason: string): HookReply;
  /** Sends the agent back to work. */
  blockStop(reason: string): HookReply;
  /** Lets the agent stop, with a message for the person. */
  tellPerson(message: string): HookReply;
}

/** No opinion. Never `allow`, which would skip the person's own permission prompt. */
export const SILENT: HookReply = { exitCode: 0 };

// Exit 2 with a reason on stderr refuses a tool on every host.
const refusal = (reason: string): HookReply => ({ exitCode: 2, stderr: reason });

const printing = (stdout: object): HookReply => ({ exitCode: 0, stdout });
const atSessionStart = (additionalContext: string): object => ({
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext },
});

const claudeStyle: Dialect = {
  events: { start: 'SessionStart', shell: 'PreToolUse', stop: 'Stop' },
  tellAgent: (context) => printing(atSessionStart(context)),
  refuseCommand: refusal,
  blockStop: (reason) => printing({ decision: 'block', reason }),
  tellPerson: (systemMessage) => printing({ systemMessage }),
};

// github/docs, content/copilot/reference/hooks-reference.md
const copilotCli: Dialect = {
  ...claudeStyle,
  events: { start: 'sessionStart', shell: 'preToolUse', stop: 'agentStop' },
  tellAgent: (additionalContext) => printing({ additionalContext }),
  refuseCommand: (reason) => ({
    ...refusal(reason),
    stdout: { permissionDecision: 'deny', permissionDecisionReason: reason },
  }),
  // Exit 2 on a stop shows stderr, and does not block.
  tellPerson: (message) => ({ exitCode: 2, stderr: message }),
};

// VS Code reads only `hookSpecificOutput`, and exit 2 blocks its stop (microsoft/vscode-copilot-chat: toolCallingLoop.ts,
// hookResultProcessor.ts). Copilot CLI sends the same payload to Claude Code's hooks, and reads only the top level.
const copilotVsCode: Dialect = {
  ...copilotCli,
  tellAgent: (additionalContext) => printing({ additionalContext, ...atSessionStart(additionalContext) }),
  blockStop: (reason) =>
    printing({ decision: 'block', reason, hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason } }),
  tellPerson: claudeStyle.tellPerson,
};

export const DIALECTS: Record<HookHost, Dialect> = {
  'claude-code': claudeStyle,
  codex: claudeStyle,
  // google-gemini/gemini-cli, docs/hooks/reference.md
  gemini: {
    ...claudeStyle,
    events: { start: 'SessionStart', shell: 'BeforeTool', stop: 'AfterAgent' },
    blockStop: (reason) => printing({ decision: 'deny', reason }),
  },
  cursor: {
    events: { start: 'sessionStart', shell: 'beforeShellExecution', stop: 'stop' },
    // Cursor can take no output for invalid JSON, and then refuses the command.
    blank: {},
    tellAgent: (context) => printing({ additional_context: context }),
    refuseCommand: (reason) => ({
      ...refusal(reason),
      stdout: { permission: 'deny', user_message: reason, agent_message: reason },
    }),
    blockStop: (reason) => printing({ followup_message: reason }),
    // Cursor's only reply to a stop restarts the agent, so this goes to its hooks log.
    tellPerson: (message) => ({ exitCode: 0, stderr: message }),
  },
  copilot: copilotCli,
};

/** Cursor and Copilot also run Claude Code's hooks, and VS Code runs Copilot CLI's. So the payload says who listens. */
export function dialectFor(host: HookHost, { looksLike }: Pick<HookPayload, 'looksLike'>): Dialect {
  if (host !== 'claude-code' && host !== 'copilot') return DIALECTS[host];
  return looksLike === 'vs-code' ? copilotVsCode : DIALECTS[looksLike ?? host];
}
