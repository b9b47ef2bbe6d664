// How each real host is started against the mock model, with no question asked.

export interface Session {
  url: string;
  project: string;
  prompt: string;
}

export interface RealHost {
  /** Its name on npm. */
  package: string;
  /** Below node_modules. */
  program: string;
  /** Whether it finds the project's settings when it is started in a subfolder. */
  startsBelow: boolean;
  setUp(session: Session): { args: string[]; env: Record<string, string>; homeFiles: Record<string, string> };
}

const KEY = 'dummy';

export const REAL_HOSTS: Record<string, RealHost> = {
  'claude-code': {
    package: '@anthropic-ai/claude-code',
    program: '@anthropic-ai/claude-code/cli-wrapper.cjs',
    startsBelow: false,
    setUp: ({ url, prompt }) => ({
      args: ['-p', prompt, '--permission-mode', 'default', '--allowedTools', 'Bash,mcp__planproof'],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        ENABLE_TOOL_SEARCH: 'false',
      },
      homeFiles: {},
    }),
  },
  codex: {
    package: '@openai/codex',
    program: '@openai/codex/bin/codex.js',
    startsBelow: true,
    setUp: ({ url, project, prompt }) => ({
      args: [
        'exec',
        '--sandbox',
        'workspace-write',
        '--dangerously-bypass-hook-trust',
        '-c',
        'mcp_servers.planproof.default_tools_approval_mode="approve"',
        prompt,
      ],
      env: { MOCK_KEY: KEY },
      homeFiles: {
        '.codex/config.toml': `model = "mock"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
[projects."${project}"]
trust_level = "trusted"
`,
      },
    }),
  },
  gemini: {
    package: '@google/gemini-cli',
    program: '@google/gemini-cli/bundle/gemini.js',
    startsBelow: false,
    setUp: ({ url, project, prompt }) => ({
      args: ['--model', 'gemini-2.5-flash', '--approval-mode', 'yolo', '--prompt', prompt],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
      homeFiles: {
        '.gemini/settings.json': JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
        }),
        '.gemini/trustedFolders.json': JSON.stringify({ [project]: 'TRUST_FOLDER' }),
      },
    }),
  },
  copilot: {
    package: '@github/copilot',
    program: '@github/copilot/npm-loader.js',
    startsBelow: true,
    setUp: ({ url, project, prompt }) => ({
      args: ['--prompt', prompt, '--allow-all', '--no-auto-update'],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_TYPE: 'anthropic',
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: 'mock',
      },
      homeFiles: { '.copilot/config.json': JSON.stringify({ trustedFolders: [project] }) },
    }),
  },
};
