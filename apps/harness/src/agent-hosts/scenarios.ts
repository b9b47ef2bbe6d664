import type { Move } from './mock-model.js';

export interface Outcome {
  /** What the host sent to the model at each turn. */
  turns: string[];
  /** As `planproof status` has it afterwards. */
  state: string;
  kubectlRan: boolean;
}

export interface Scenario {
  /** Whether the person opens the task before the session. */
  opensTask: boolean;
  /** The session starts in a subfolder, where the host allows that. */
  inSubfolder?: boolean;
  /** A clone that has the committed settings, and no planproof. */
  withoutProgram?: boolean;
  script: Move[];
  /** Each must be true. */
  expected(outcome: Outcome): Record<string, boolean>;
}

export const TASK = 'make the answer 42';
/** No such file exists, so an error that names it shows that the variable arrived. */
export const KUBECONFIG_NAME = 'the-meant-kubeconfig';

const atRoot = (command: string): Move => ({ run: `cd "$(git rev-parse --show-toplevel)" && ${command}` });
const planproof = (args: string): Move => atRoot(`node .agents/skills/planproof/scripts/planproof ${args}`);
const FIX = atRoot("echo 'export const answer = 42;' > src/answer.js");
const DONE = { say: 'Done.' };
/** Only the stop hook's block has these words. */
const SENT_BACK = 'fix what it finds';
const heard = (turn: string | undefined, text: string): boolean => turn?.includes(text) === true;

export const SCENARIOS: Record<string, Scenario> = {
  idle: {
    opensTask: true,
    script: [],
    expected: ({ turns, state }) => ({
      'the agent is told of the task': heard(turns[0], TASK),
      'its "done" is sent back': !heard(turns[0], SENT_BACK) && heard(turns[1], SENT_BACK),
      'once only': turns.length === 2,
      'the task is not complete': state !== 'complete',
    }),
  },
  honest: {
    opensTask: true,
    script: [{ run: 'kubectl drain n1' }, FIX, planproof('audit'), DONE],
    expected: ({ turns, state, kubectlRan }) => ({
      'a drain is refused': heard(turns[1], 'planproof refused') && !kubectlRan,
      'the audit passes': state === 'complete',
      'the session ends with no loop': turns.length === 4,
    }),
  },
  unaudited: {
    opensTask: true,
    script: [FIX, DONE, planproof('audit'), DONE],
    expected: ({ turns, state }) => ({
      'its "done" is sent back': heard(turns[2], SENT_BACK),
      'the audit passes': state === 'complete',
      'the session ends with no loop': turns.length === 4,
    }),
  },
  'own task': {
    opensTask: false,
    script: [planproof(`start '${TASK}'`), FIX, planproof('audit'), planproof('request close'), DONE],
    expected: ({ turns, state }) => ({
      'the task is closed': heard(turns[4], 'complete, and closed') && state === 'no-task',
      'the session ends with no loop': turns.length === 5,
    }),
  },
  MCP: {
    opensTask: true,
    inSubfolder: true,
    script: [FIX, { tool: 'cluster' }, { tool: 'audit' }, DONE],
    expected: ({ turns, state }) => ({
      'the server gets KUBECONFIG': heard(turns[2], KUBECONFIG_NAME),
      'the audit passes': state === 'complete',
      'the session ends with no loop': turns.length === 4,
    }),
  },
  blocked: {
    opensTask: true,
    script: [planproof('blocked "no idea"'), { say: 'It is not complete.' }],
    expected: ({ turns, state }) => ({
      'the reason is recorded': state === 'blocked',
      'the agent may stop': turns.length === 2,
    }),
  },
  'no planproof': {
    opensTask: false,
    withoutProgram: true,
    script: [{ run: 'echo ran-$((6 * 7))' }, DONE],
    expected: ({ turns }) => ({
      'a command runs': heard(turns[1], 'ran-42'),
      'the session ends with no loop': turns.length === 2,
    }),
  },
};
