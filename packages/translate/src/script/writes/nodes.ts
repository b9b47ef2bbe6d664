// `kubectl taint`, `label` and `annotate` on nodes. To the kernel, labels and taints stay as they are. So an edit must
// come before any pod moves, or be one that no pod can see, or be the same as a cordon.
import { matchesNode, type Policy } from '@planproof/kernel';
import { copyOf, type Json, type KubeObject, listOf, templatePathOf, valueAt } from '../../manifests/objects.js';
import type { KubectlCall } from '../kubectl.js';
import { Unaccounted } from '../unaccounted.js';
import { existing, targetsOf, type WriteContext } from './commands.js';
import { setMetadata } from './edits.js';
import type { ClusterObjects } from './objects.js';
import { splitAtPairs } from './resources.js';

export interface NodeContext extends WriteContext {
  policy: Policy;
  /** No pod has moved yet. */
  isAtStart: boolean;
  /** Tells whether the node now has a taint that keeps off the same pods as a cordon. */
  close(node: string, isClosed: boolean): void;
  /** Deletes its pods, with no budget asked. */
  empty(node: string): void;
}

/** The scheduler, the controllers or the check read these with no object that names them. */
const BUILT_IN_KEY = /^(?!node-role\.kubernetes\.io\/)([\w.-]+\.)?(kubernetes|k8s)\.io\/|ToBeDeleted|^karpenter\.sh\//;
export const CORDON_TAINT = 'node.kubernetes.io/unschedulable';
const TAINT = /^([\w./-]+?)(?:=([\w.-]*))?(?::(NoSchedule|PreferNoSchedule|NoExecute))?(-)?$/;

export const isDaemon = ({ kind, metadata }: KubeObject): boolean =>
  kind === 'DaemonSet' || listOf(metadata.ownerReferences).some((owner) => owner?.kind === 'DaemonSet');

const toleratesAll = (object: KubeObject): boolean =>
  listOf(valueAt(object, [...(templatePathOf(object) ?? []), 'spec', 'tolerations'])).some(
    (toleration) => !toleration?.key && toleration?.operator === 'Exists' && !toleration.effect,
  );

export class NodeEdits {
  /** The script has edited a node, so the snapshot is to be made again. */
  hasEdited = false;
  /** The keys that the check has taken as unused. A later write must not begin to use one. */
  readonly keys = new Set<string>();
  private readonly users = new Map<string, KubeObject[]>();
  /** By node, the script's own taints that stand for a cordon. */
  private readonly closing = new Map<string, Set<string>>();

  /** The objects whose spec holds this key, in any role. */
  private usersOf(key: string, objects: ClusterObjects): KubeObject[] {
    const mentions = ({ kind, metadata, status, ...body }: KubeObject): boolean =>
      kind !== 'Node' &&
      `${JSON.stringify(body)} ${kind === 'Namespace' && JSON.stringify(metadata.annotations)}`.includes(
        kind === 'Namespace' ? key : `"${key}"`,
      );
    const users = this.users.get(key) ?? [...objects.all()].filter(mentions);
    this.users.set(key, users);
    return users;
  }

  /** After a write to other objects. */
  forgetUsers(): void {
    this.users.clear();
  }

  edit(context: NodeContext): void {
    const { call, policy } = context;
    const [operands, pairs] = splitAtPairs(call, /[=:]|-$/);
    this.hasEdited = true;
    for (const target of targetsOf(context, operands)) {
      const node = copyOf(existing(target, context));
      const { name, labels = {} } = node.metadata;
      if (node.kind !== 'Node' || !matchesNode(policy.managedNodes, { name, labels }))
        throw new Unaccounted('script-argument', name);
      if (call.verb === 'taint')
        for (const pair of pairs.length > 0 ? pairs : [''])
          this.taint(copyOf(existing(target, context)), pair, context);
      else if (call.verb === 'label') this.label(setMetadata(call, pairs)(node), pairs, context);
      else context.objects.setNode(setMetadata(call, pairs)(node), false);
    }
  }

  private label(node: KubeObject, pairs: string[], { call, objects, policy, ...context }: NodeContext): void {
    // A taint that stands for a cordon must not also be on the node that the check starts from.
    const isAtStart = context.isAtStart && !this.closing.get(node.metadata.name)?.size;
    for (const key of pairs.map((pair) => pair.replace(/=.*|-$/, ''))) {
      const users = this.usersOf(key, objects);
      const isTopology = (user: KubeObject): boolean => JSON.stringify(user).includes(`"topologyKey":"${key}"`);
      const inPolicy = [...policy.managedNodes, ...policy.assume.elasticNodes].some(
        (entry) => entry.includes('=') && entry.includes(key),
      );
      // A DaemonSet would start or stop a pod at once.
      const movesPods = users.some((user) => isDaemon(user) || isTopology(user));
      if (BUILT_IN_KEY.test(key) || inPolicy || movesPods || (users.length > 0 && !isAtStart))
        throw cannotFollow(call, key);
      if (!isAtStart) this.keys.add(key);
    }
    objects.setNode(node, isAtStart);
  }

  private taint(node: KubeObject, pair: string, context: NodeContext): void {
    const { call, objects, isAtStart } = context;
    const { name } = node.metadata;
    const [, key = '', value, effect, removes] = TAINT.exec(pair) ?? [];
    const isSame = (taint: Json): boolean => taint.key === key && (effect ?? taint.effect) === taint.effect;
    const old = listOf(node.spec?.taints).filter(isSame);
    const isRefused = removes ? old.length === 0 : !effect || (old.length > 0 && !call.isOn('overwrite'));
    if (isRefused) throw new Unaccounted('script-argument', pair);
    if (BUILT_IN_KEY.test(key)) throw cannotFollow(call, key);
    const others = listOf(node.spec?.taints).filter((taint) => !isSame(taint));
    node.spec = { ...node.spec, taints: removes ? others : [...others, { key, value, effect }] };

    const closing = this.closing.get(name) ?? new Set();
    const effects = [...old.map((taint) => taint.effect), ...(removes ? [] : [effect])];
    const isLikeCordon = [key, CORDON_TAINT].every((one) => this.usersOf(one, objects).every(isDaemon));
    if (effects.every((one) => one === 'PreferNoSchedule')) {
      objects.setNode(node, false);
    } else if (effects.includes('NoExecute')) {
      // kubectl does not wait for these deletions, so no later line can be placed after them.
      const staysPut = [...objects.all()].some(
        (pod) => pod.spec?.nodeName === name && !isDaemon(pod) && toleratesAll(pod),
      );
      if (!removes && isLikeCordon && !staysPut) context.empty(name);
      throw cannotFollow(call, key);
    } else if (isLikeCordon && (old.length === 0 || closing.has(key))) {
      if (removes) closing.delete(key);
      else closing.add(key);
      this.closing.set(name, closing);
      this.keys.add(key).add(CORDON_TAINT);
      context.close(name, closing.size > 0);
      objects.setNode(node, false);
    } else {
      const startsDaemon =
        old.length > 0 && [...objects.all()].some((one) => one.kind === 'DaemonSet' && !toleratesAll(one));
      if (!isAtStart || startsDaemon || closing.size > 0) throw cannotFollow(call, key);
      objects.setNode(node, true);
    }
  }
}

const cannotFollow = (call: KubectlCall, key: string): Unaccounted =>
  new Unaccounted('script-node-edit', `${call.name} ${key}`);
