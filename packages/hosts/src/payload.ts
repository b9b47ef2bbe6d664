/** What we use of the JSON that a host writes to a hook. */
export interface HookPayload {
  cwd: string | undefined;
  /** The shell command, if the tool is a shell. */
  command: string | undefined;
  /** The folder in which it runs, from `cwd`, where the tool has an argument for that. */
  folder: string | undefined;
  /** The host whose marks the payload has, of those that run another's hooks. */
  looksLike: 'cursor' | 'vs-code' | undefined;
  /** The person ended the turn, or it failed: the agent claims nothing. */
  interrupted: boolean;
}

type Fields = Record<string, unknown>;

/** Claude Code's Monitor runs a command in the background. */
const SHELL_TOOL = /bash|shell|terminal|^monitor$/i;

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);
const quoted = (word: unknown): string => `'${String(word).replaceAll("'", "'\\''")}'`;

function fieldsOf(value: unknown): Fields {
  const parsed: unknown = typeof value === 'string' ? JSON.parse(value) : value;
  if (typeof parsed !== 'object' || parsed === null || Array.isArray(parsed)) throw new Error('it is no JSON object');
  return parsed as Fields;
}

function shellCallOf(payload: Fields): Pick<HookPayload, 'command' | 'folder'> {
  const tool = textOf(payload.tool_name ?? payload.toolName);
  const isShell = tool === undefined || SHELL_TOOL.test(tool);
  const input = isShell ? fieldsOf(payload.tool_input ?? payload.toolArgs ?? payload) : {};
  return {
    command: Array.isArray(input.command) ? input.command.map(quoted).join(' ') : textOf(input.command),
    // Gemini's, Codex's and Cursor's names for it.
    folder: textOf(input.dir_path ?? input.workdir ?? input.working_directory),
  };
}

function senderOf(payload: Fields): HookPayload['looksLike'] {
  if ('cursor_version' in payload) return 'cursor';
  const hasClaudesFields = 'permission_mode' in payload;
  return 'hook_event_name' in payload && 'timestamp' in payload && !hasClaudesFields ? 'vs-code' : undefined;
}

/** Reads any host's payload: Copilot and Cursor also run the hooks that were registered for Claude Code. */
export function readPayload(json: string): HookPayload {
  const payload = fieldsOf(json);
  const roots = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  return {
    cwd: textOf(payload.cwd) ?? textOf(roots[0]),
    ...shellCallOf(payload),
    looksLike: senderOf(payload),
    interrupted: payload.status === 'aborted' || payload.status === 'error',
  };
}
