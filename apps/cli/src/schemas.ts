import { auditResultSchema, runResultSchema, statusSchema } from '@planproof/audit';
import { checkSchema, configSchema, requestSchema, taskPlanSchema } from '@planproof/contract';
import { goalEntrySchema, planSchema, policySchema, stepSchema } from '@planproof/kernel';
import { forecastSchema, proposalSchema, surveySchema } from '@planproof/planner';
import { checkResultSchema } from '@planproof/translate';
import * as z from 'zod';

const WRITTEN = {
  plan: planSchema,
  policy: policySchema,
  request: requestSchema,
  'task-plan': taskPlanSchema,
  config: configSchema,
};
const live = { cluster: checkResultSchema.shape.cluster };
const PRINTED = {
  verdict: checkResultSchema,
  proposal: proposalSchema.extend(live),
  forecast: forecastSchema.extend(live),
  survey: surveySchema.extend(live),
  audit: auditResultSchema,
  run: runResultSchema,
  status: statusSchema,
};

export const FORMATS = { ...WRITTEN, ...PRINTED };
export type SchemaName = keyof typeof FORMATS;

/** Parts that would else be written out at each use. */
const metadata = z
  .registry<{ id: string }>()
  .add(stepSchema, { id: 'step' })
  .add(stepSchema.options[0].shape.pre.unwrap().element, { id: 'assertion' })
  .add(goalEntrySchema, { id: 'goalEntry' })
  .add(checkSchema, { id: 'check' });
// Draft 7 is the newest that editors read in full.
const OPTIONS = { target: 'draft-7', metadata } as const;

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** An optional list or mapping may be left blank, as `policy init` leaves them, unless its default has entries. */
function allowBlanks({ properties = {}, required = [] }: JsonSchema): void {
  for (const [key, property] of Object.entries(properties as Record<string, JsonSchema>)) {
    allowBlanks(property);
    const hasEntries = Array.isArray(property.default) && property.default.length > 0;
    if ((property.type === 'array' || property.type === 'object') && !hasEntries && !required.includes(key)) {
      Object.assign(property, { type: [property.type, 'null'] });
    }
  }
}

function forEditors(format: z.ZodType): JsonSchema {
  const schema = z.toJSONSchema(format, { ...OPTIONS, io: 'input' });
  allowBlanks(schema);
  return { ...schema, properties: { $schema: { type: 'string' }, ...schema.properties } };
}

/** The text of schemas/NAME.json. */
export function jsonSchemaOf(name: SchemaName): string {
  const schema = name in WRITTEN ? forEditors(FORMATS[name]) : z.toJSONSchema(FORMATS[name], OPTIONS);
  return `${JSON.stringify({ title: `planproof ${name}`, ...schema }, null, 2)}\n`;
}
