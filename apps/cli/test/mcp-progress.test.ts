import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { addTool } from '../src/mcp/tool.js';

it('sends progress for as long as a tool runs', async () => {
  let finish: (value?: unknown) => void;
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  const server = new McpServer({ name: 'test', version: '1' });
  addTool(server, { cwd: '.', env: {} } as never, {
    name: 'audit',
    title: 'Audit',
    description: 'Ends when the client has heard of it twice',
    input: z.strictObject({}),
    effect: 'runs',
    answer: () => finished.then(() => ({ result: { result: 'Passed' } })),
  });
  const client = new Client({ name: 'test', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());

  const heard = [];
  const onprogress = ({ message }) => void (heard.push(message) === 2 && finish());
  const { structuredContent } = await client.callTool({ name: 'audit', arguments: {} }, { onprogress });
  expect([structuredContent, heard]).toEqual([{ result: 'Passed' }, ['Audit: 1 s', 'Audit: 2 s']]);
});
