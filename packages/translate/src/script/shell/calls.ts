// The kubectl commands of a script, as one list. Each way through the script must run a beginning of that list.
import type { KubectlCall } from '../kubectl.js';
import { Unaccounted } from '../unaccounted.js';
import type { WrittenFiles } from './files.js';
import { afterFailure, type Outcome, type Path } from './path.js';

/** What the script does if a command fails. `ignored` is on purpose, as with `|| true`. */
export type OnFailure = 'stops' | 'goes-on' | 'ignored';

export interface ScriptCall {
  call: KubectlCall;
  line: number;
  onFailure: OnFailure;
  /** Its standard input, and the folder that it runs in. Either can be opaque. */
  input: string;
  directory: string;
  written: WrittenFiles;
  /** Its arguments, to tell a second try. */
  words: string;
  /** The limit of a `timeout` in front of it. */
  seconds?: number | undefined;
}

/** The script also used what a `kubectl get` printed, or has a line that undoes its work after a failure. */
export type ScriptEvent =
  | ({ type: 'call' } & ScriptCall)
  | { type: 'listing'; call: KubectlCall; line: number }
  | { type: 'recovery'; line: number };

const RECOVERS = ['uncordon', 'rollout undo'];

export class CallLog {
  readonly events: ScriptEvent[] = [];
  private readonly calls: (ScriptEvent & ScriptCall)[] = [];

  /** The commands so far that can change what a `kubectl get` finds. */
  readonly writes: KubectlCall[] = [];

  get count(): number {
    return this.calls.length;
  }

  /** Proved assumes that the command succeeds, so its failure is a path apart. */
  run(made: Omit<ScriptCall, 'onFailure'>, path: Path): Outcome {
    if (path.callsRun.some((count) => count !== this.count)) throw new Unaccounted('script-condition', made.call.name);
    this.goOnAfter(path);
    const call: ScriptEvent & ScriptCall = { type: 'call', onFailure: 'stops', ...made };
    const failures = [{ call: this.count, isHandled: false }];
    this.calls.push(call);
    if (!/^((un)?cordon|drain|wait|rollout .*|set .*)$/.test(made.call.verb)) this.writes.push(made.call);
    this.events.push(call);
    const ok = Object.assign(path.copy(), { callsRun: [this.count], failures: [] });
    return { ok, failed: afterFailure(ok, failures) };
  }

  /** After a failure the script may try the same command again, or take back what it did. Nothing else is checked. */
  recover(verb: string, words: string, line: number, path: Path): Outcome {
    const isRetry = path.failures.some(({ call }) => this.calls[call]?.words === words);
    if (!isRetry && !RECOVERS.includes(verb)) throw new Unaccounted('script-condition', `kubectl ${verb}`);
    this.goOnAfter({ failures: path.failures.map(({ call }) => ({ call, isHandled: false })) });
    this.events.push({ type: 'recovery', line });
    return isRetry ? {} : { ok: path, failed: path };
  }

  /** Notes that the script goes on from here, although commands may have failed. */
  goOnAfter({ failures }: Pick<Path, 'failures'>): void {
    for (const { call, isHandled } of failures) {
      const failed = this.calls[call];
      if (failed && failed.onFailure !== 'ignored') failed.onFailure = isHandled ? 'ignored' : 'goes-on';
    }
  }

  /** For a trap that takes work back after any failure. */
  goOnAfterAll(): void {
    this.goOnAfter({ failures: this.calls.map((_, call) => ({ call, isHandled: false })) });
  }

  /** The first command that some way to this path leaves out, after it has run at least so many. */
  firstSkipped(path: Path | undefined, least: number): ScriptCall | undefined {
    if (path === undefined || path.isAfterFailure) return undefined;
    return this.calls[path.callsRun.find((count) => count >= least) ?? this.count];
  }
}
