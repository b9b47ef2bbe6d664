import type { McpServer } from '@modelcontextprotocol/server';
import { audit, blocked, runSteps, status } from '@planproof/audit';
import { auditReport, runReport, statusReport } from '@planproof/report';
import * as z from 'zod';
import type { Io } from '../frame/io.js';
import { taskContext } from '../task/task.js';
import { addTool } from './tool.js';

export function addTaskTools(server: McpServer, serverIo: Io): void {
  addTool(server, serverIo, {
    name: 'run',
    title: "Run a task's checks",
    description: 'Runs the checks of some steps of the open task, and records the result. Use it while you work.',
    input: z.strictObject({
      steps: z
        .array(z.union([z.string(), z.int()]))
        .optional()
        .describe('Such as 2, "PLAN:2" or "PLAN". Default: all'),
    }),
    effect: 'runs',
    async answer({ steps = [] }, io) {
      const result = await runSteps(taskContext(io), steps.map(String));
      return { result, report: runReport(result) };
    },
  });

  addTool(server, serverIo, {
    name: 'audit',
    title: 'Audit the open task',
    description:
      'Runs every check again. It needs a test that fails on the old code and passes now. Complete only if Passed.',
    input: z.strictObject({}),
    effect: 'runs',
    async answer(_, io) {
      const result = await audit(taskContext(io));
      return { result, report: auditReport(result) };
    },
  });

  addTool(server, serverIo, {
    name: 'blocked',
    title: 'Say why the task cannot be finished',
    description: 'Records the reason for the person, and lets you stop. The task stays open, and is NOT complete.',
    input: z.strictObject({ why: z.string().trim().min(1) }),
    effect: 'records',
    async answer({ why }, io) {
      blocked(taskContext(io), why);
      return { result: { state: 'blocked', why } };
    },
  });

  addTool(server, serverIo, {
    name: 'status',
    title: 'Where the task stands',
    description:
      'Says whether a task is open, and whether an audit has passed on exactly this workspace. It runs no check.',
    input: z.strictObject({}),
    effect: 'reads',
    async answer(_, io) {
      const result = await status(taskContext(io));
      return { result, report: statusReport(result) };
    },
  });
}
