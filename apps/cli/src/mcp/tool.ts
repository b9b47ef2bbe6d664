import { Readable, Writable } from 'node:stream';
import type { CallToolResult, McpServer, ServerContext } from '@modelcontextprotocol/server';
import { printableJson } from '@planproof/input';
import { type Report, renderText } from '@planproof/report';
import type * as z from 'zod';
import { reportFailure } from '../frame/failure.js';
import type { Io } from '../frame/io.js';
import { withLiveCluster } from '../terminal/live.js';

/** A tool lists no output schema, which every agent would pay for at every turn. `planproof schema` prints them. */
export interface Tool<Input extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** `records`: it can append to a task's evidence. `runs`: it also starts the project's own check commands. */
  effect: 'reads' | 'records' | 'runs';
  answer(args: z.output<Input>, io: Io): Promise<{ result: object; report?: Report }>;
}

const PROGRESS_SECONDS = 1;

/** Lets a command read this as the file `-`. */
export const withStdin = (io: Io, content: unknown): Io => ({
  ...io,
  stdin: Readable.from([Buffer.from(typeof content === 'string' ? content : JSON.stringify(content ?? ''))]),
});

async function call<Input extends z.ZodObject>(
  tool: Tool<Input>,
  args: z.output<Input>,
  { cwd, env, kept }: Io,
): Promise<CallToolResult> {
  // The real standard input and output carry the protocol, so no command may touch them.
  let printed = '';
  const sink = new Writable({
    write(chunk, _encoding, done) {
      printed += chunk;
      done();
    },
  });
  const io: Io = { cwd, env, kept, reached: {}, stdin: Readable.from([]), stdout: sink, stderr: sink };
  try {
    const { result, report } = await tool.answer(args, io);
    const json = printableJson(withLiveCluster(result, io));
    // What the command said on the way, such as a warning of a slip in the policy.
    const texts = [json, report && renderText(report), printed].flatMap((text) => text || []);
    return { structuredContent: JSON.parse(json), content: texts.map((text) => ({ type: 'text', text })) };
  } catch (error) {
    printed = '';
    reportFailure(error, io);
    return { isError: true, content: [{ type: 'text', text: printed }] };
  }
}

/** Tells a client that asks for it that the call still runs, so that the client does not give up on a long audit. */
async function withProgress<Result>({ mcpReq }: ServerContext, title: string, work: Promise<Result>): Promise<Result> {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return work;
  let progress = 0;
  const timer = setInterval(() => {
    progress += PROGRESS_SECONDS;
    const params = { progressToken, progress, message: `${title}: ${progress} s` };
    // A client that has gone needs no progress.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }, PROGRESS_SECONDS * 1000);
  return work.finally(() => clearInterval(timer));
}

export function addTool<Input extends z.ZodObject>(server: McpServer, io: Io, tool: Tool<Input>): void {
  const { name, title, description, effect } = tool;
  const inputSchema: z.ZodObject = tool.input;
  const annotations = {
    readOnlyHint: effect === 'reads',
    destructiveHint: false,
    idempotentHint: effect === 'reads',
    openWorldHint: effect === 'runs',
  };
  server.registerTool(name, { title, description, inputSchema, annotations }, (args, context) =>
    withProgress(context, title, call(tool, args as z.output<Input>, io)),
  );
}
