import type { McpServer } from '@modelcontextprotocol/server';
import type { Survey } from '@planproof/planner';
import { surveyReport } from '@planproof/report';
import * as z from 'zod';
import type { Io } from '../frame/io.js';
import { surveyCluster } from '../survey/surveying.js';
import { OPTIONS } from '../table/options.js';
import { addTool } from './tool.js';

const optional = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);

/** The most characters of JSON that an agent gets. Beyond that it gets the report, and is told how to narrow it. */
const MAX_RESULT_LENGTH = 30_000;

function inBrief(survey: Survey): object {
  if (JSON.stringify(survey).length <= MAX_RESULT_LENGTH) return survey;
  const drains: Record<string, number> = {};
  for (const { drain } of survey.nodes) drains[drain] = (drains[drain] ?? 0) + 1;
  const advice = survey.advice.map(({ lift, helps, frees }) => ({ lift, helps: helps.length, frees: frees.length }));
  return {
    drains,
    stuck: survey.stuck.length,
    advice,
    leftOut: 'Narrow it with object, namespace or selector for the lists.',
  };
}

export function addSurveyTool(server: McpServer, serverIo: Io): void {
  addTool(server, serverIo, {
    name: 'survey',
    title: 'What is at risk in the cluster',
    description:
      'Says which nodes can be drained and what blocks the rest, what the loss of a node or zone takes down, and which workloads would not come back after a restart. It needs no plan, and changes nothing.',
    input: z.strictObject({
      object: optional('Only this node, zone, workload or budget, such as node/n1 or deployment/shop/cart'),
      namespace: optional('Only this namespace'),
      selector: optional('Only the nodes with these labels, such as pool=general'),
      cluster: optional(`A path. ${OPTIONS.cluster.about}`),
      context: optional(OPTIONS.context.about),
      policy: optional(`A path. ${OPTIONS.policy.about}`),
    }),
    effect: 'reads',
    async answer(args, io) {
      const subject = await surveyCluster(args, io);
      return { result: inBrief(subject.survey), report: surveyReport(subject) };
    },
  });
}
