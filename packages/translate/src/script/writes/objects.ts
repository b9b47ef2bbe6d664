// The cluster's objects, as the lines so far have left them.
import type { Step } from '@planproof/kernel';
import { editOf } from '../../manifests/check.js';
import { LiveObjects } from '../../manifests/live.js';
import { idOf, type KubeObject, kindIdOf } from '../../manifests/objects.js';
import type { Write } from '../../manifests/writes.js';
import { Server, type Written } from '../../manifests/written.js';
import type { KubectlCall } from '../kubectl.js';
import { selectorTest } from '../targets.js';
import { Unaccounted } from '../unaccounted.js';
import type { Resource } from './resources.js';

export class ClusterObjects {
  /** Of the start, but for nodes that the script edits before it moves any pod. */
  readonly initial: KubeObject[];
  private readonly live = new LiveObjects();
  private readonly server = new Server(this.live, 'default');
  private readonly current = new Map<string, KubeObject>();

  constructor(objects: Iterable<object>) {
    this.initial = [...objects].filter((one): one is KubeObject => 'kind' in one && 'metadata' in one);
    for (const object of this.initial) {
      this.live.add(object);
      this.current.set(idOf(object), object);
    }
  }

  all(): Iterable<KubeObject> {
    return this.current.values();
  }

  get(object: KubeObject): KubeObject | undefined {
    return this.current.get(idOf(object));
  }

  isAsAtStart(object: KubeObject): boolean {
    return this.live.get(idOf(object)) === object;
  }

  /** Whether an object of its kind that is not here is not in the cluster either. */
  shows(type: Pick<KubeObject, 'apiVersion' | 'kind'>): boolean {
    return this.live.shows(kindIdOf(type));
  }

  placed(object: KubeObject, namespaceOf: () => string): KubeObject {
    const needsOne = this.live.catalog.isNamespaced(object) && !object.metadata.namespace;
    return this.live.placed(object, needsOne ? namespaceOf() : '');
  }

  /** Each has only its kind and name, and may not exist. */
  named(call: KubectlCall, resources: Resource[], namespaceOf: () => string): KubeObject[] {
    const isSelected = selectorTest(call.text('selector'));
    return resources.flatMap(({ name, ...type }) => {
      const one = this.placed({ ...type, metadata: { name: name ?? '' } }, namespaceOf);
      if (name !== undefined) return one;
      if (!this.shows(type)) throw new Unaccounted('script-needs-objects', type.kind);
      const prefix = idOf(one);
      const found = [...this.current].filter(
        ([id, { metadata }]) => id.startsWith(prefix) && isSelected(metadata.labels ?? {}),
      );
      return found.map(([, { metadata }]) => ({ ...one, metadata: { ...one.metadata, name: metadata.name } }));
    });
  }

  write(writes: readonly Write[]): Written[] {
    const written = this.server.sync(writes);
    for (const { id, after } of written) {
      if (after) this.current.set(id, after);
      else this.current.delete(id);
    }
    return written;
  }

  follow(step: Step): void {
    this.write(editOf(step));
  }

  /** `fromStart` makes the check begin with the node as it is now. */
  setNode(node: KubeObject, fromStart: boolean): void {
    const position = this.initial.findIndex(
      ({ kind, metadata }) => kind === 'Node' && metadata.name === node.metadata.name,
    );
    if (fromStart) this.initial[position] = node;
    this.current.set(idOf(node), node);
  }
}
