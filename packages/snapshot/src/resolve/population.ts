import { groupBy } from '@planproof/kernel';
import type { Labels, Requirement } from '../read/parts.js';
import type { Store } from '../read/store.js';
import type { Blueprint } from './drafts.js';
import { LabelIndex, selects } from './selectors.js';

/** Each pod that exists or can be made, to be found by namespace and labels. */
export class Population {
  private readonly byNamespace: Map<string, LabelIndex<Blueprint>>;
  private readonly everywhere: LabelIndex<Blueprint>;

  constructor(
    readonly blueprints: readonly Blueprint[],
    private readonly store: Store,
  ) {
    const members = groupBy(blueprints, ({ namespace }) => namespace);
    this.byNamespace = new Map([...members].map(([namespace, own]) => [namespace, new LabelIndex(own)]));
    this.everywhere = new LabelIndex(blueprints);
  }

  get knowsNamespaces(): boolean {
    return this.store.has('Namespace');
  }

  labelsOfNamespace(name: string): Labels {
    return { ...this.store.get('Namespace', name)?.metadata.labels, 'kubernetes.io/metadata.name': name };
  }

  /** In the namespaces that are listed, and in those that `namespaceSelector` selects. */
  select(
    namespaces: readonly string[],
    selector: readonly Requirement[],
    namespaceSelector?: readonly Requirement[] | null,
  ): Blueprint[] {
    const within = (name = ''): Blueprint[] => this.byNamespace.get(name)?.select(selector) ?? [];
    if (!namespaceSelector)
      return namespaces.length === 1 ? within(namespaces[0]) : [...new Set(namespaces)].flatMap(within);
    return this.everywhere
      .select(selector)
      .filter(
        ({ namespace }) =>
          namespaces.includes(namespace) || selects(namespaceSelector, this.labelsOfNamespace(namespace)),
      );
  }
}
