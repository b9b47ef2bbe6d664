import { McpServer } from '@modelcontextprotocol/server';
import type { Io } from '../frame/io.js';
import { VERSION } from '../version.js';
import { addPlanTools } from './plan-tools.js';
import { addSurveyTool } from './survey-tool.js';
import { addTaskTools } from './task-tools.js';

const FOR_CLUSTERS = `To change a Kubernetes cluster: propose or write a plan, check it, repair it until it is Proved, and hand it to the person, who applies it. If no plan is proved, say so, with the blockers.`;
const FOR_TASKS = `To finish a task: run its checks as you work, and say "done" only when audit gives Passed. Unknown is never a pass.`;

/** It has no tool that approves or applies: those are the person's. */
export function createServer(io: Io, tasksOnly = false): McpServer {
  const instructions = tasksOnly ? FOR_TASKS : `${FOR_CLUSTERS}\n${FOR_TASKS}`;
  const server = new McpServer({ name: 'planproof', version: VERSION }, { instructions });
  const keeping = { ...io, kept: {} };
  if (!tasksOnly) addSurveyTool(server, keeping);
  if (!tasksOnly) addPlanTools(server, keeping);
  addTaskTools(server, io);
  return server;
}
