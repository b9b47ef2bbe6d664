// Which nodes of an upgrade are done. Only the evidence log says so, during the upgrade and on a resume alike.
import { nameOf } from '@planproof/kernel';
import type { Admission, Outcome, Run } from '../journal.js';
import { retiredBy } from '../unfinished.js';

export class Ledger {
  constructor(
    readonly admission: Admission,
    /** Its waves, and the runs that put back what a stopped wave had changed. */
    readonly runs: Run[],
  ) {}

  get waves(): Run[] {
    return this.runs.filter(({ start }) => start.wave);
  }

  get done(): Set<string> {
    return new Set(this.runs.flatMap((run) => [...run.maintained, ...retiredBy(run)]));
  }

  get replacements(): Map<string, string> {
    return new Map(this.runs.flatMap(({ replacements }) => [...replacements]));
  }

  /** For each node whose maintenance was started and that is not back, the last try. */
  get open(): { run: Run; outcome: Outcome }[] {
    const { done } = this;
    const tries = this.runs.flatMap((run) => run.maintenances.map((outcome) => ({ run, outcome })));
    const last = new Map(tries.map((one) => [nameOf(one.outcome.object), one]));
    return [...last].flatMap(([node, one]) => (done.has(node) ? [] : one));
  }

  get todo(): string[] {
    const { done } = this;
    return this.admission.nodes.filter((node) => !done.has(node));
  }
}
