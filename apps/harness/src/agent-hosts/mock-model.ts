// A model that follows a script, behind the streaming APIs of Anthropic, OpenAI and Google.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Move = { say: string } | { run: string } | { tool: string };

type Reply = { say: string } | { name: string; namespace?: string | undefined; input: object };
type Event = { type?: string } & Record<string, unknown>;

interface OfferedTool {
  name?: string;
  /** OpenAI's tools of one MCP server. */
  tools?: OfferedTool[];
  /** Google's. */
  functionDeclarations?: OfferedTool[];
}

/** Each host's shell tool, and its input. */
const SHELLS: Record<string, (command: string) => object> = {
  Bash: (command) => ({ command }),
  bash: (command) => ({ command, description: 'A step', initial_wait: 120 }),
  exec_command: (cmd) => ({ cmd, yield_time_ms: 30_000 }),
  run_shell_command: (command) => ({ command }),
};

function anthropic(reply: Reply, id: string): Event[] {
  const [block, delta] =
    'say' in reply
      ? [
          { type: 'text', text: '' },
          { type: 'text_delta', text: reply.say },
        ]
      : [
          { type: 'tool_use', id, name: reply.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
        ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'say' in reply ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ];
}

function openAi(reply: Reply, id: string): Event[] {
  const item =
    'say' in reply
      ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: reply.say }] }
      : {
          type: 'function_call',
          call_id: id,
          name: reply.name,
          namespace: reply.namespace,
          arguments: JSON.stringify(reply.input),
        };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
  ];
}

function google(reply: Reply): Event[] {
  const part = 'say' in reply ? { text: reply.say } : { functionCall: { name: reply.name, args: reply.input } };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const APIS: [RegExp, (reply: Reply, id: string) => Event[]][] = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, openAi],
  [/:streamGenerateContent/, google],
];

const flattened = (tools: OfferedTool[] = [], namespace?: string): { name: string; namespace: string | undefined }[] =>
  tools.flatMap(({ name = '', tools: inner, functionDeclarations }) =>
    inner ? flattened(inner, name) : functionDeclarations ? flattened(functionDeclarations) : { name, namespace },
  );

function replyTo(move: Move, tools: ReturnType<typeof flattened>): Reply {
  if ('say' in move) return move;
  const found = tools.find(({ name, namespace = '' }) =>
    'run' in move ? name in SHELLS : new RegExp(`planproof[-_]*${move.tool}$`).test(namespace + name),
  );
  if (!found) return { say: `The host offers no tool for ${JSON.stringify(move)}.` };
  return { ...found, input: ('run' in move && SHELLS[found.name]?.(move.run)) || {} };
}

export interface MockModel {
  url: string;
  /** The body of each request that the script answered. */
  turns: string[];
  close(): void;
}

/** Past the end of its script, the model says "Done." for ever. */
export async function startMockModel(script: Move[]): Promise<MockModel> {
  const turns: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const eventsOf = APIS.find(([path]) => path.test(request.url ?? ''))?.[1];
    if (!eventsOf) return void response.writeHead(404).end();
    const tools = flattened(JSON.parse(body).tools);
    // A request with no shell is the host's own, such as for a title.
    const move = tools.some(({ name }) => name in SHELLS) ? script[turns.push(body) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of eventsOf(replyTo(move ?? { say: 'Done.' }, tools), `call_${turns.length}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = (): void => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, turns, close };
}
