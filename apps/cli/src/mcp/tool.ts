import { Readable, Writable } from 'node:stream';
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { type Report, renderText } from '@planproof/report';
import type * as z from 'zod';
import { reportFailure } from '../frame/failure.js';
import type { Io } from '../frame/io.js';

export interface Tool<Input extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: z.ZodObject;
  /** `records`: it can append to a task's evidence. `runs`: it also starts the project's own check commands. */
  effect: 'reads' | 'records' | 'runs';
  answer(args: z.output<Input>, io: Io): Promise<{ result: object; report?: Report }>;
}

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
  const io: Io = { cwd, env, kept, stdin: Readable.from([]), stdout: sink, stderr: sink };
  try {
    const { result, report } = await tool.answer(args, io);
    const json = JSON.stringify(result);
    const texts = report ? [json, renderText(report)] : [json];
    return { structuredContent: JSON.parse(json), content: texts.map((text) => ({ type: 'text', text })) };
  } catch (error) {
    printed = '';
    reportFailure(error, io);
    return { isError: true, content: [{ type: 'text', text: printed }] };
  }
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
  server.registerTool(name, { title, description, inputSchema, outputSchema: tool.output, annotations }, (args) =>
    call(tool, args as z.output<Input>, io),
  );
}
