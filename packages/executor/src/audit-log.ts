import { accessSync, constants, createReadStream, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '@planproof/cluster';
import { InputError } from '@planproof/input';
import { STRAY_WRITES, tell } from '@planproof/report/messages';
import { CONTAINER_LISTS, specPatch } from './fields.js';
import type { Outcome } from './journal.js';

/** The parts of an audit.k8s.io/v1 Event that matter here. `requestObject` is there from the level Request on. */
interface AuditEvent {
  stage: string;
  verb: string;
  userAgent?: string;
  user: { username: string };
  objectRef?: { resource?: string; subresource?: string; namespace?: string; name?: string };
  responseStatus?: { code?: number };
  requestObject?: { spec?: unknown; metadata?: object };
  requestReceivedTimestamp: string;
}

export interface AuditFindings {
  /** How many of the run's writes the API server's log shows. */
  confirmed: number;
  /** Where that log and the run's own disagree. */
  problems: string[];
  /** What other programs wrote with the same credentials during the run, the maintenance command included. */
  otherWrites: string[];
}

const IS_WRITE = /"verb": ?"(create|update|patch|delete|deletecollection)"/;

/** Each call of a run names it, so that the API server's log shows which writes are its own. */
export const userAgentOf = (run: string): string => `planproof/${run}`;

/** A wrong path must show before the run, not after it. */
export function requireReadable(file: string): void {
  try {
    accessSync(file, constants.R_OK);
    if (statSync(file).isFile()) return;
  } catch {}
  throw new InputError({
    file,
    cause: 'cannot read this audit log',
    fix: "Name the file of the API server's --audit-log-path.",
  });
}

async function* storedWrites(file: string): AsyncGenerator<AuditEvent> {
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (!IS_WRITE.test(line)) continue;
    let event: AuditEvent;
    try {
      event = JSON.parse(line);
    } catch {
      // The server may be writing this line now. If it is one of ours, the comparison misses it and says so.
      continue;
    }
    const isStored = event.stage === 'ResponseComplete' && (event.responseStatus?.code ?? 500) < 300;
    if (isStored && event.objectRef?.resource !== 'leases') yield event;
  }
}

const objectOfEvent = ({ objectRef = {} }: AuditEvent): string =>
  `${objectRef.resource?.replace(/s$/, '')}/${keyOf(objectRef)}`;

const describe = (event: AuditEvent): string =>
  [event.verb, objectOfEvent(event), event.objectRef?.subresource ?? []].flat().join(' ');

function shows({ verb, objectRef, requestObject }: AuditEvent, { field, to }: Outcome): boolean {
  if (field === 'evicted') return verb === 'create' && objectRef?.subresource === 'eviction';
  if (verb !== 'patch' || objectRef?.subresource) return false;
  if (!requestObject) return true;
  const { metadata, ...rest } = requestObject;
  const bodies =
    field === 'managedFields' ? [{}] : CONTAINER_LISTS.map((list) => ({ spec: specPatch(field, to, list) }));
  return (
    Object.keys(metadata ?? {}).every((key) => key === 'resourceVersion' || key === field) &&
    bodies.some((body) => isDeepStrictEqual(rest, body))
  );
}

/** Compares what the API servers stored for a run with what the run's own log says, in both directions. */
export async function compareWithAuditLogs(files: string[], runs: string[], writes: Outcome[]): Promise<AuditFindings> {
  const agents = new Set(runs.map(userAgentOf));
  const ours: AuditEvent[] = [];
  const sameUser: AuditEvent[] = [];
  for (const file of files) {
    for await (const event of storedWrites(file)) {
      if (agents.has(event.userAgent ?? '')) ours.push(event);
      else if (ours[0] && event.user.username === ours[0].user.username) sameUser.push(event);
    }
  }
  const byObject = new Map<string, Outcome[]>();
  const sent = writes.filter(({ field }) => field !== 'maintained');
  for (const write of sent) byObject.set(write.object, [...(byObject.get(write.object) ?? []), write]);

  const shown = new Set<Outcome>();
  const problems: string[] = [];
  for (const event of ours) {
    const fitting = byObject.get(objectOfEvent(event))?.filter((write) => shows(event, write)) ?? [];
    // An eviction whose answer was lost is asked for again, and both are accepted.
    const write = fitting.find((found) => !shown.has(found)) ?? fitting.find(({ field }) => field === 'evicted');
    if (write) shown.add(write);
    else problems.push(tell(STRAY_WRITES.notInPlan, { write: describe(event) }));
  }
  const missing = sent.filter((write) => write.result === 'made' && !shown.has(write));
  problems.push(...missing.map(({ step, object }) => tell(STRAY_WRITES.missing, { step, object })));
  const start = ours.map((event) => event.requestReceivedTimestamp).sort()[0] ?? '';
  const otherWrites = sameUser.filter((event) => event.requestReceivedTimestamp >= start).map(describe);
  return { confirmed: shown.size, problems, otherWrites };
}
