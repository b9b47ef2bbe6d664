// Turns a script's writes into syncs, and keeps what its later lines need to know of them.
import type { Policy } from '@planproof/kernel';
import type { WriteStep } from '../../manifests/check.js';
import { changedFields } from '../../manifests/differences.js';
import { copyOf, idOf, type Json, type KubeObject, listOf } from '../../manifests/objects.js';
import type { Write } from '../../manifests/writes.js';
import { changesObject, changesTemplate, type Written } from '../../manifests/written.js';
import type { ClusterFacts } from '../facts.js';
import type { KubectlCall } from '../kubectl.js';
import type { Progress } from '../progress.js';
import type { ScriptCall } from '../shell/calls.js';
import { targetOf } from '../targets.js';
import { Unaccounted } from '../unaccounted.js';
import { earlierTemplate, editsOf, existing, manifestsOf, targetsOf, type WriteContext, writesOf } from './commands.js';
import type { Edit } from './edits.js';
import { inputsOf, keyOf } from './inputs.js';
import { NodeDeletions } from './node-deletions.js';
import { NodeEdits } from './nodes.js';
import type { ClusterObjects } from './objects.js';
import { typeOf } from './resources.js';

/** What a script's writes are checked with. */
export interface WriteInput {
  objects: ClusterObjects;
  policy: Policy;
  /** By `keyOf` their source. */
  inputs: ReadonlyMap<string, unknown[]>;
}

/** What the writer needs of the translation that it is part of. */
export interface Translating {
  readonly cluster: ClusterFacts;
  readonly hasMovedPods: boolean;
  add(step: WriteStep): void;
  deleteNode(node: string): void;
  namespaceOf(call: KubectlCall): string;
  progressOf(object: string): Progress;
  close(node: string, isClosed: boolean): void;
}

const imagesOf = ({ spec }: Json): Map<string, string> =>
  new Map([...listOf(spec?.containers), ...listOf(spec?.initContainers)].map((one) => [one?.name, one?.image]));

export class Writer {
  readonly nodes = new NodeEdits();
  readonly deletions: NodeDeletions;

  constructor(
    private readonly input: WriteInput,
    private readonly translator: Translating,
  ) {
    this.deletions = new NodeDeletions(input.objects);
  }

  private contextOf(scriptCall: ScriptCall): WriteContext {
    const { call } = scriptCall;
    const inputs = inputsOf(scriptCall).flatMap((source) => this.input.inputs.get(keyOf(source)) ?? []);
    return { call, inputs, objects: this.input.objects, namespace: () => this.translator.namespaceOf(call) };
  }

  run(scriptCall: ScriptCall): void {
    const context = this.contextOf(scriptCall);
    const { verb, operands } = context.call;
    const isNode = typeOf(operands[0]?.split('/')[0] ?? '')?.kind === 'Node';
    if (verb === 'taint' || (isNode && (verb === 'label' || verb === 'annotate'))) this.editNodes(context);
    else if (isNode && verb === 'delete') this.deleteNodes(context);
    else if (verb === 'rollout undo')
      for (const target of targetsOf(context)) this.undo(existing(target, context), context);
    else this.sync(writesOf(context));
  }

  /** For a DaemonSet, which no step of a plan can name. */
  edit(object: string, edit: Edit, scriptCall: ScriptCall): void {
    const [, namespace, name = ''] = object.split('/');
    const target = { apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: { name, namespace } };
    this.sync(editsOf([target], edit, this.contextOf(scriptCall)));
  }

  private editNodes(context: WriteContext): void {
    const { translator } = this;
    this.nodes.edit({
      ...context,
      policy: this.input.policy,
      isAtStart: !translator.hasMovedPods,
      close: (node, isClosed) => translator.close(node, isClosed),
      empty: (node) => {
        translator.close(node, true);
        translator.add({ op: 'drain', node, pace: 'none' });
      },
    });
    for (const { kind, metadata } of context.call.verb === 'label' ? context.objects.all() : []) {
      const facts = kind === 'Node' ? translator.cluster.nodes.get(metadata.name) : undefined;
      if (facts) facts.labels = metadata.labels ?? {};
    }
  }

  private deleteNodes(context: WriteContext): void {
    for (const { object } of writesOf(context)) {
      if (object.kind !== 'Node') throw new Unaccounted('script-argument', idOf(object));
      this.deletions.delete(object);
      this.translator.deleteNode(object.metadata.name);
      this.nodes.hasEdited = true;
    }
  }

  /** The workloads in the files of `rollout status -f`, for which kubectl takes no other kind. */
  workloadsIn(scriptCall: ScriptCall): string[] {
    const objects = manifestsOf(this.contextOf(scriptCall)).map(idOf);
    const other = objects.find((object) => !this.translator.cluster.workloads.has(object));
    if (other !== undefined) throw new Unaccounted('script-never-ends', other);
    return objects;
  }

  private undo(deployment: KubeObject, context: WriteContext): void {
    const { call } = context;
    const object = idOf(deployment);
    const revision = call.integer('to-revision') ?? 0;
    // A rollout of the script's own has made a revision that the dump does not show.
    const isKnown =
      deployment.kind === 'Deployment' && !deployment.spec.paused && !this.translator.progressOf(object).renewed;
    if (!isKnown) throw new Unaccounted('script-revision', object);
    const template = earlierTemplate(deployment, revision, context);
    const edit: Edit = (current) => ({ ...current, spec: { ...current.spec, template: copyOf(template) } });
    const paths = changedFields(deployment, edit(deployment));
    if (paths.length === 0 || paths.some((path) => path.at(-1) !== 'image')) {
      this.sync(editsOf([deployment], edit, context));
      return;
    }
    // As steps, the kernel can also tell that they end a rollout which is stuck.
    const now = imagesOf(deployment.spec.template);
    for (const [container, image] of imagesOf(template)) {
      if (now.get(container) !== image) this.translator.add({ op: 'set-image', ...targetOf(object), container, image });
    }
    Object.assign(this.translator.progressOf(object), { renewed: true }).moving.add('rollout');
  }

  private sync(writes: Write[]): void {
    const written = this.input.objects.write(writes);
    for (const { id, after } of written) {
      const text = this.nodes.keys.size > 0 ? JSON.stringify(after?.spec ?? {}) : '';
      const key = [...this.nodes.keys].find((one) => text.includes(`"${one}"`));
      if (key !== undefined) throw new Unaccounted('script-node-edit', `${key} in ${id}`);
    }
    this.nodes.forgetUsers();
    this.translator.add({ op: 'sync', writes });
    for (const one of written.filter(changesObject)) this.note(one);
  }

  private note(written: Written): void {
    const { id, before, after } = written;
    const { cluster, progressOf } = this.translator;
    if (!/^(deployment|statefulset|daemonset)\//.test(id)) {
      if (id.startsWith('job/') && after) cluster.podOwners.push({ object: id });
      return;
    }
    const progress = progressOf(id);
    const known = cluster.workloads.get(id);
    const replicas = after === undefined ? 0 : (after.spec?.replicas ?? known?.replicas ?? 1);
    if (replicas !== progress.replicas) progress.moving.add(replicas > progress.replicas ? 'scale-up' : 'scale-down');
    if (!before || changesTemplate(written)) Object.assign(progress, { renewed: true }).moving.add('rollout');
    progress.replicas = replicas;
    if (after === undefined) {
      cluster.workloads.delete(id);
      return;
    }

    const { template = {}, updateStrategy, paused } = after.spec ?? {};
    cluster.podOwners.push({ object: id, podLabels: template.metadata?.labels });
    // What only the reader could work out is taken at its worst.
    cluster.workloads.set(id, {
      replicas,
      allReady: known?.allReady ?? true,
      onDelete: updateStrategy?.type === 'OnDelete' || (paused === true && progress.moving.has('rollout')),
      isAutoscaled: true,
      hasQuota: true,
      images: imagesOf(template),
      labels: after.metadata.labels ?? {},
      podLabels: template.metadata?.labels,
      rolloutSeconds: known?.rolloutSeconds ?? (() => 0),
      maxUnavailable: () => Infinity,
    });
  }
}
