import { McpServer } from '@modelcontextprotocol/server';
import type { Io } from '../frame/io.js';
import { VERSION } from '../version.js';
import { addPlanTools } from './plan-tools.js';
import { addTaskTools } from './task-tools.js';

const INSTRUCTIONS = `To change a Kubernetes cluster: propose or write a plan, check it, repair it until it is Proved, and hand it to the person, who applies it. If no plan is proved, say so, with the blockers.
To finish a task: run its checks as you work, and say "done" only when audit gives Passed. Unknown is never a pass.`;

/** It has no tool that approves or applies: those are the person's. */
export function createServer(io: Io): McpServer {
  const server = new McpServer({ name: 'planproof', version: VERSION }, { instructions: INSTRUCTIONS });
  addPlanTools(server, { ...io, kept: {} });
  addTaskTools(server, io);
  return server;
}
