import { DEFAULT_WAIT_SECONDS, MAX_STEPS, nameOf, stepSchema } from '@planproof/kernel';
import type { WriteStep } from '../manifests/check.js';
import type { ClusterFacts } from './facts.js';
import type { ScriptAssumption, ScriptFacts, UnaccountedLine } from './format.js';
import type { KubectlCall } from './kubectl.js';
import { isFromKuberc } from './kuberc.js';
import type { Progress } from './progress.js';
import type { ScriptCall, ScriptEvent } from './shell/calls.js';
import type { ShellRun } from './shell/shell.js';
import { kindOf, nodesOf, referencesOf, targetOf, workloadsOf } from './targets.js';
import { accountFor, Unaccounted } from './unaccounted.js';
import { awaitedBy } from './waits.js';
import { type Edit, restart, setImage } from './writes/edits.js';
import { type Translating, type WriteInput, Writer } from './writes/writer.js';

/** The kubeconfig context of the cluster that the script is checked against, as far as it is known. */
export interface KubeContext {
  name?: string | undefined;
  namespace?: string | undefined;
}

export interface Translation {
  /** The steps before the first line that cannot be accounted for. */
  steps: WriteStep[];
  /** The line of each step. */
  lines: number[];
  unaccounted: UnaccountedLine[];
  /** Lines that look like a wait and prove nothing. */
  idleLines: number[];
  assumptions: ScriptAssumption[];
  /** Each drain has `--force`, without which kubectl refuses a node that holds a bare pod. */
  forcesDrains: boolean;
  /** What it has changed and not waited for, by its own account. No step can say that it waits for a DaemonSet. */
  unawaited: Set<string>;
  hasEditedNodes: boolean;
  deletedNodes: { node: string; line: number }[];
}

/** Below this, a timeout that the script outlives is a `sleep` by another name. */
const MIN_UNGUARDED_SECONDS = 60;
const MIN_REQUEST_SECONDS = 5;
const KUBECTL_WAIT_SECONDS = 30;

class Translator implements Translating {
  readonly result: Translation = {
    steps: [],
    lines: [],
    unaccounted: [],
    idleLines: [],
    assumptions: [],
    forcesDrains: true,
    unawaited: new Set(),
    hasEditedNodes: false,
    deletedNodes: [],
  };
  private readonly cordoned = new Map<string, boolean>();
  readonly progress = new Map<string, Progress>();
  /** The nodes with a taint of the script's that stands for a cordon. */
  private readonly tainted = new Set<string>();
  private readonly writer: Writer | undefined;
  hasMovedPods = false;
  private line = 0;
  private readonly drained = new Set<string>();
  private contextNamespace: string | undefined;
  private usesCheckedContext = false;
  private readonly contextsUsed = new Set<boolean>();
  /** What holds only if no change follows: the commands that may give up, and old pods that may still run. */
  private unguarded: { line: number; name: string; seconds: number }[] = [];
  private oldPodsAt: number | undefined;

  constructor(
    readonly cluster: ClusterFacts,
    private readonly context: KubeContext,
    private readonly writes: WriteInput | undefined,
  ) {
    this.writer = writes && new Writer(writes, this);
  }

  assume(assumption: ScriptAssumption): void {
    const { assumptions } = this.result;
    if (!assumptions.some(({ code }) => code === assumption.code)) assumptions.push(assumption);
  }

  read(event: ScriptEvent): void {
    this.line = event.line;
    accountFor(event.line, this.result.unaccounted, () => {
      if (event.type === 'recovery') return this.recover();
      const preferred = event.call.flags.find(isFromKuberc);
      if (preferred) this.assume({ code: 'kuberc', line: event.line, subject: `--${preferred.name}` });
      if (event.call.verb.startsWith('config')) return this.configure(event.call);
      this.checkContext(event.call);
      if (event.type === 'call') return this.run(event);
      if (kindOf(event.call.operands[0]?.split('/')[0] ?? '') !== 'node') this.namespaceOf(event.call);
    });
  }

  private run(scriptCall: ScriptCall): void {
    const { call, seconds = Infinity } = scriptCall;
    const waits = ['drain', 'wait', 'rollout status'].includes(call.verb);
    if (!waits && seconds < MIN_REQUEST_SECONDS) throw new Unaccounted('script-timeout', call.name);
    if (call.verb === 'cordon' || call.verb === 'uncordon') {
      for (const node of nodesOf(call, this.cluster)) this.setCordon(node, call.verb === 'cordon');
    } else if (call.verb === 'drain') this.drain(scriptCall);
    else if (call.verb === 'scale') this.scale(call);
    else if (call.verb === 'set image') this.setImages(scriptCall);
    else if (call.verb === 'rollout restart') this.restart(scriptCall);
    else if (waits) this.wait(scriptCall);
    else this.writerFor(call).run(scriptCall);
    this.result.hasEditedNodes = this.writer?.nodes.hasEdited === true;
  }

  private writerFor(call: KubectlCall): Writer {
    if (this.writer === undefined) throw new Unaccounted('script-needs-objects', call.name);
    return this.writer;
  }

  private isCordoned(node: string): boolean {
    return this.cordoned.get(node) ?? this.cluster.nodes.get(node)?.unschedulable ?? false;
  }

  private setCordon(node: string, isCordoned: boolean): void {
    this.cordoned.set(node, isCordoned);
    if (!this.tainted.has(node)) this.add({ op: isCordoned ? 'cordon' : 'uncordon', node });
  }

  close(node: string, isClosed: boolean): void {
    const changes = isClosed !== this.tainted.has(node) && !this.isCordoned(node);
    if (isClosed) this.tainted.add(node);
    else this.tainted.delete(node);
    if (changes) this.add({ op: isClosed ? 'cordon' : 'uncordon', node });
  }

  deleteNode(node: string): void {
    this.beforeChange();
    this.cluster.nodes.delete(node);
    this.result.deletedNodes.push({ node, line: this.line });
  }

  /** A line that runs only after a failure is not checked, so that failure must be the exception. */
  private recover(): void {
    this.refuseShortTimeouts();
    this.assume({ code: 'recovery-not-checked', line: this.line });
  }

  private refuseShortTimeouts(): void {
    for (const { line, name, seconds } of this.unguarded) {
      if (seconds < MIN_UNGUARDED_SECONDS) this.result.unaccounted.push({ trigger: 'script-timeout', name, line });
    }
  }

  add(step: WriteStep): void {
    const { steps, lines, unaccounted } = this.result;
    if (steps.length >= MAX_STEPS) throw new Unaccounted('script-syntax', 'more steps than the limit');
    this.writer?.deletions.follow(step);
    this.hasMovedPods ||= step.op !== 'cordon' && step.op !== 'wait';
    if (step.op !== 'sync') this.writes?.objects.follow(step);
    // One more open node harms no pod that is still on its way.
    if (step.op !== 'wait' && step.op !== 'uncordon') this.beforeChange();
    if (unaccounted.length > 0) return;
    steps.push(step);
    lines.push(this.line);
  }

  private beforeChange(): void {
    this.refuseShortTimeouts();
    const patient = this.unguarded.find(({ seconds }) => seconds >= MIN_UNGUARDED_SECONDS);
    if (patient) this.assume({ code: 'goes-on-after-failure', line: patient.line });
    this.unguarded = [];
    if (this.oldPodsAt !== undefined) this.assume({ code: 'old-pods-are-gone', line: this.oldPodsAt });
  }

  private mayGiveUp({ call, line, onFailure, seconds: limit = Infinity }: ScriptCall, own = Infinity): void {
    if (onFailure === 'ignored') throw new Unaccounted('script-ignores-failure', call.name);
    if (onFailure === 'goes-on') this.unguarded.push({ line, name: call.name, seconds: Math.min(own, limit) });
  }

  private configure(call: KubectlCall): void {
    const [name, ...more] = call.operands;
    if (call.verb === 'config use-context') {
      if (name === undefined || more.length > 0) throw new Unaccounted('script-argument', call.name);
      const hasEditedOther = !this.usesCheckedContext && this.contextNamespace !== undefined;
      if (name !== this.context.name || hasEditedOther) throw new Unaccounted('script-cluster', name);
      this.usesCheckedContext = true;
      return;
    }
    if (name !== undefined || !call.isOn('current') || call.text('context') !== undefined) {
      throw new Unaccounted('script-argument', call.name);
    }
    this.contextNamespace = call.text('namespace') ?? this.contextNamespace;
  }

  /** A script that names the context for some calls and not for others may reach two clusters. */
  private checkContext(call: KubectlCall): void {
    const named = call.text('context');
    if (named !== undefined && named !== this.context.name) throw new Unaccounted('script-cluster', named);
    this.contextsUsed.add(named !== undefined || this.usesCheckedContext);
    if (this.contextsUsed.size > 1) throw new Unaccounted('script-cluster', '--context');
  }

  namespaceOf(call: KubectlCall): string {
    const isCurrentContext = call.text('context') === undefined || this.usesCheckedContext;
    if (!isCurrentContext && this.contextNamespace !== undefined && call.text('namespace') === undefined) {
      throw new Unaccounted('script-cluster', '--context');
    }
    const named = call.text('namespace') ?? this.contextNamespace;
    if (named !== undefined && !/^[a-z0-9-]{1,63}$/.test(named)) throw new Unaccounted('script-argument', named);
    if (named !== undefined) return named;
    const subject = this.context.namespace ?? 'default';
    if (!call.isOn('all-namespaces')) this.assume({ code: 'namespace', line: this.line, subject });
    return subject;
  }

  readonly progressOf = (object: string): Progress => {
    const replicas = this.cluster.workloads.get(object)?.replicas ?? 0;
    const progress = this.progress.get(object) ?? { replicas, renewed: false, moving: new Set() };
    this.progress.set(object, progress);
    return progress;
  };

  private workloadsIn(call: KubectlCall, operands?: string[]): string[] {
    const references = referencesOf(call, operands);
    if (call.verb === 'scale' && references.some(({ kind }) => kind === 'daemonset'))
      throw new Unaccounted('script-argument', 'daemonset');
    return workloadsOf(call, references, this.namespaceOf(call), this.cluster);
  }

  /** kubernetes/kubectl, pkg/cmd/drain/drain.go: it cordons all its nodes, then drains one after the other. */
  private drain(scriptCall: ScriptCall): void {
    const { call } = scriptCall;
    const nodes = nodesOf(call, this.cluster);
    // With no grace period a pod's object goes while its containers still run.
    if (call.integer('grace-period') === 0) throw call.badValue('grace-period');
    if (!call.isOn('ignore-daemonsets') && nodes.some((node) => this.cluster.nodes.get(node)?.hasDaemonPods)) {
      throw new Unaccounted('script-refused', '--ignore-daemonsets');
    }
    this.result.forcesDrains &&= call.isOn('force');
    for (const node of nodes) this.drained.add(node);
    for (const node of nodes) {
      if (!this.isCordoned(node)) this.setCordon(node, true);
    }
    for (const [index, node] of nodes.entries()) {
      const pace = call.isOn('disable-eviction') ? 'none' : 'budgets';
      this.add({ op: 'drain', node, pace, ...(call.isOn('delete-emptydir-data') && { deleteEmptyDirData: true }) });
      const seconds = call.seconds('timeout') || undefined;
      // A node that runs out of time does not stop the next, whatever the shell does afterwards.
      const goesOn = index < nodes.length - 1 && seconds !== undefined;
      this.mayGiveUp(goesOn ? { ...scriptCall, onFailure: 'goes-on' } : scriptCall, seconds);
    }
  }

  private scale(call: KubectlCall): void {
    const replicas = call.integer('replicas') ?? -1;
    const expected = call.integer('current-replicas') ?? -1;
    if (replicas < 0) throw call.badValue('replicas');
    const objects = this.workloadsIn(call);
    if (expected >= 0 && objects.length > 1) throw call.badValue('current-replicas');
    for (const object of objects) {
      const target = targetOf(object);
      const progress = this.progressOf(object);
      this.add({
        op: 'scale',
        ...target,
        replicas,
        ...(expected >= 0 && { pre: [{ ...target, field: 'replicas', equals: expected }] }),
      });
      if (replicas !== progress.replicas) progress.moving.add(replicas > progress.replicas ? 'scale-up' : 'scale-down');
      progress.replicas = replicas;
    }
  }

  private setImages(scriptCall: ScriptCall): void {
    const { call } = scriptCall;
    const firstPair = call.operands.findIndex((operand) => operand.includes('='));
    if (firstPair < 1) throw new Unaccounted('script-argument', call.name);
    const images = new Map(
      call.operands.slice(firstPair).map((pair): [string, string] => {
        const [, container, image] = /^(\*|[a-z0-9-]+)=([^\s=]*[^\s=-])$/.exec(pair) ?? [];
        if (container === undefined || image === undefined) throw new Unaccounted('script-argument', pair);
        return [container, image];
      }),
    );
    const forAll = images.get('*');
    // kubectl applies its pairs in no fixed order.
    if (forAll !== undefined && images.size > 1) throw new Unaccounted('script-argument', `*=${forAll}`);

    for (const object of this.workloadsIn(call, call.operands.slice(0, firstPair))) {
      if (object.startsWith('daemonset/')) {
        const edit: Edit = (set) => [...images].reduce((edited, [name, image]) => setImage(name, image)(edited), set);
        this.writerFor(call).edit(object, edit, scriptCall);
        continue;
      }
      const current = this.cluster.workloads.get(object)?.images ?? new Map([['*', '']]);
      const pairs = forAll === undefined ? [...images] : [...current.keys()].map((name) => [name, forAll] as const);
      for (const [container, image] of pairs) {
        const step = stepSchema.safeParse({ op: 'set-image', ...targetOf(object), container, image }).data;
        if (step === undefined) throw new Unaccounted('script-argument', image);
        this.add(step);
        this.progressOf(object).moving.add('rollout');
        this.progressOf(object).renewed ||= current.get(container) !== image;
      }
    }
  }

  private restart(scriptCall: ScriptCall): void {
    for (const object of this.workloadsIn(scriptCall.call)) {
      if (object.startsWith('daemonset/')) {
        this.writerFor(scriptCall.call).edit(object, restart(this.result.steps.length), scriptCall);
        continue;
      }
      this.add({ op: 'rollout-restart', ...targetOf(object) });
      Object.assign(this.progressOf(object), { renewed: true }).moving.add('rollout');
    }
  }

  private wait(scriptCall: ScriptCall): void {
    const { call, line } = scriptCall;
    const { cluster, drained, progressOf } = this;
    const awaited = awaitedBy(call, {
      cluster,
      drained,
      progressOf,
      namespace: () => this.namespaceOf(call),
      inFiles: () => this.writerFor(call).workloadsIn(scriptCall),
    });
    // To `rollout status` a timeout of 0 is none; `wait` then looks once.
    const seconds =
      call.verb === 'wait' ? (call.seconds('timeout') ?? KUBECTL_WAIT_SECONDS) : call.seconds('timeout') || undefined;
    const objects = awaited.filter((object) => !object.startsWith('daemonset/'));
    for (const object of awaited.filter(
      (one) => one.startsWith('daemonset/') && progressOf(one).moving.size > 0 && seconds !== 0,
    )) {
      this.mayGiveUp(scriptCall, seconds);
      progressOf(object).moving.clear();
    }
    if (objects.length === 0 || seconds === 0) {
      if (awaited.length === 0 || seconds === 0) this.result.idleLines.push(line);
      return;
    }
    this.mayGiveUp(scriptCall, seconds);
    const named = (kind: string): object => {
      const names = objects.filter((object) => object.startsWith(`${kind}/`)).map(nameOf);
      return names.length > 0 ? { [`${kind}s`]: names } : {};
    };
    // A plan's wait always has a limit. One that the script does not set must not be what fails.
    const needed = objects.map((one) => cluster.workloads.get(one)?.rolloutSeconds(progressOf(one).replicas) ?? 0);
    const ample = 2 * needed.reduce((most, one) => Math.max(most, one), 0);
    const limit = Math.min(seconds ?? Infinity, scriptCall.seconds ?? Infinity);
    const timeoutSeconds = limit < Infinity ? Math.ceil(limit) : ample > DEFAULT_WAIT_SECONDS ? ample : undefined;
    const timeout = timeoutSeconds === undefined ? {} : { timeoutSeconds };
    this.add({ op: 'wait', ...timeout, ...named('deployment'), ...named('statefulset') });
    // A drain does not raise a workload's generation, so kubectl cannot tell a stale status from a fresh one.
    if (this.drained.size > 0 || call.verb === 'wait') this.assume({ code: 'status-is-current', line });
    for (const { moving } of objects.map(progressOf)) {
      if (moving.has('rollout') || moving.has('scale-down')) this.oldPodsAt ??= line;
      moving.clear();
    }
  }
}

export function scriptFactsOf({ lines, idleLines, assumptions, unaccounted, deletedNodes }: Translation): ScriptFacts {
  return { lines, idleLines, assumptions, unaccounted, ...(deletedNodes.length > 0 && { deletedNodes }) };
}

/** What the commands of a script do to this cluster, as steps. It changes `cluster` as they do. */
export function translate(
  shell: ShellRun,
  cluster: ClusterFacts,
  context: KubeContext,
  writes?: WriteInput,
): Translation {
  const translator = new Translator(cluster, context, writes);
  translator.assume({ code: 'commands-succeed' });
  for (const assumption of shell.assumptions) translator.assume(assumption);
  for (const event of shell.events) translator.read(event);
  for (const [object, { moving }] of translator.progress) if (moving.size > 0) translator.result.unawaited.add(object);

  const { result } = translator;
  const unaccounted = new Map(
    [...result.unaccounted, ...shell.unaccounted].map((found) => [`${found.line} ${found.trigger}`, found]),
  );
  if (unaccounted.size === 0 && result.steps.length === 0 && !result.hasEditedNodes)
    unaccounted.set('', { trigger: 'script-no-change', name: '', line: 1 });
  return {
    ...result,
    unaccounted: [...unaccounted.values()].sort((a, b) => a.line - b.line),
    idleLines: [...new Set([...shell.sleeps, ...result.idleLines])].sort((a, b) => a - b),
  };
}
