import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

/** To compile the schemas costs a small cluster more than it saves. Even in a large one, some kinds are rare. */
const SMALL_CLUSTER = 1000;
const RARE = 10;

let allUses = 0;

/** Until then, zod must not compile each object by itself. */
const JITLESS = { jitless: true };

export class FieldError extends Error {}

/** A key stays, so that a label with no value is still refused. */
function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (Array.isArray(value)) return value.map(withoutNulls);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutNulls(inner)]));
}

/** Makes its schema on first use, and compiles it once that pays. `place` is where such a value is in its object. */
export function parserOf<Output>(
  createSchema: () => z.ZodType<Output>,
  place: string[] = [],
): (value: unknown) => Output {
  let schema: z.ZodType<Output> | undefined;
  let uses = 0;
  return (value) => {
    schema ??= createSchema();
    if (++allUses > SMALL_CLUSTER && ++uses === RARE) schema = z.compile(schema);
    const asItIs = schema.safeParse(value, JITLESS);
    // Kubernetes reads null as a missing field. It is rare, and schemas that allow for it take twice as long.
    const result = asItIs.success ? asItIs : schema.safeParse(withoutNulls(value), JITLESS);
    if (result.success) return result.data;
    const [{ path = [], message = '' } = {}] = result.error.issues;
    throw new FieldError(`${toDotPath([...place, ...path])}: ${message}`);
  };
}
