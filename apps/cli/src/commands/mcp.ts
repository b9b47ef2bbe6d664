import { finished } from 'node:stream/promises';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { EXIT, type Io } from '../frame/io.js';
import { createServer } from '../mcp/server.js';
import type { Call } from '../table/index.js';

export async function run({ options }: Call<'mcp'>, io: Io): Promise<number> {
  serveStdio(() => createServer(io, options['tasks-only']), {
    transport: new StdioServerTransport(io.stdin, io.stdout),
  });
  await finished(io.stdin);
  return EXIT.passed;
}
