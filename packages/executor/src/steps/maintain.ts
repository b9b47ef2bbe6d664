import { keyOf } from '@planproof/cluster';
import { nameOf } from '@planproof/kernel';
import { STOPS, tell } from '@planproof/report/messages';
import type { Outcome, Write } from '../journal.js';
import { awaitCommands, commandOf, declareDone, stopFor } from '../maintenance/endings.js';
import { censusOf, likenessOf, selectedKeys } from '../maintenance/replacement.js';
import { awaitReturns } from '../maintenance/return.js';
import type { Session } from '../session.js';
import { Stop } from '../stop.js';

/** Has the operator's command, or the person, work on empty nodes, then waits until each is back. */
export async function maintain(session: Session, nodes: string[]): Promise<void> {
  const { run, options } = session;
  const unfinished = (): Outcome[] => run.maintenances.filter(({ result }) => result !== 'made');
  if (options.maintenance === 'done') declareDone(session, unfinished());
  const unknown = unfinished().filter(({ result }) => result === 'unknown');
  // A person is asked in any case.
  if (unknown.length > 0 && options.maintenance !== 'again' && options.maintain !== undefined) {
    throw stopFor(options, run, unknown);
  }
  const begun = new Set(run.begun.flatMap(({ object, isUntouched }) => (isUntouched ? [] : nameOf(object))));
  const fresh = nodes.filter((node) => !begun.has(node));
  const retries = unfinished().map(({ result: _, status: __, ...write }): Write => ({ ...write, isRetry: true }));
  const due = [...retries, ...writesOf(session, fresh)];
  if (due.length > 0) await work(session, due);
  if (unfinished().length > 0) throw stopFor(options, run, unfinished());
  await awaitReturns(session);
  session.stale = true;
}

function writesOf({ mirror, number }: Session, nodes: string[]): Write[] {
  const selected = selectedKeys(mirror);
  return nodes.map((name) => {
    const node = mirror.get('Node', name);
    return {
      step: number,
      object: `node/${name}`,
      field: 'maintained',
      to: true,
      like: node && likenessOf(node, selected),
    };
  });
}

async function work(session: Session, writes: Write[]): Promise<void> {
  const { options, run } = session;
  const { maintain: text, person } = options;
  if (text !== undefined) {
    await requireEmpty(session, writes);
    const started = writes.map((write) => ({ write, command: commandOf(options, run, write) }));
    for (const { command } of started) command.prepare();
    recordIntent(session, writes);
    for (const { command } of started) command.start(text);
    return awaitCommands(session, started);
  }
  for (const write of writes) {
    await requireEmpty(session, [write]);
    recordIntent(session, [write]);
    const isDone = await person?.maintains(nameOf(write.object));
    session.record({ type: 'apply-outcome', data: { outcomes: [{ ...write, result: isDone ? 'made' : 'not-made' }] } });
    if (!isDone) return;
  }
}

async function requireEmpty(session: Session, writes: Write[]): Promise<void> {
  await session.clearToWrite();
  for (const { object } of writes) {
    const [occupant] = session.occupants(nameOf(object));
    if (occupant)
      throw new Stop('changed-by-other', tell(STOPS.podCame, { pod: `pod/${keyOf(occupant.metadata)}`, object }));
  }
}

function recordIntent(session: Session, writes: Write[]): void {
  session.record({ type: 'apply-intent', data: { writes, motions: [], census: censusOf(session.mirror) } });
}
