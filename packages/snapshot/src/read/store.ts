import { getOrAdd } from '@planproof/kernel';
import { SnapshotError } from '../error.js';
import { type Kept, KIND_SCHEMAS, type Kind, knownKind, metadataSchema } from './kinds.js';
import { FieldError, parserOf } from './parser.js';
import { type Pod, PodReader } from './pod.js';
import type { Raw } from './pod-spec.js';

type Stored<K extends Kind | 'Pod'> = K extends Kind ? Kept<K> : Pod;

/** What a kind's own schema keeps. Some keep more of the metadata. */
type Fields = Record<string, Raw>;

const parseMetadata = parserOf(metadataSchema, ['metadata']);
const parsers = new Map<Kind, (raw: unknown) => Fields>();

const inOrder = <Value>(map: ReadonlyMap<string, Value>): Value[] =>
  [...map.keys()].sort().map((key) => map.get(key) as Value);

const asText = (value: unknown): string =>
  JSON.stringify(value, (_, inner) =>
    inner instanceof Map ? [...inner] : typeof inner === 'bigint' ? `${inner}` : inner,
  );

/** The part of each object that a verdict can depend on, by kind and name. */
export class Store {
  /** By kind, namespace and name. */
  private readonly objects = new Map<string, Map<string, Map<string, unknown>>>();
  private readonly sorted = new Map<string, unknown[]>();
  private added = 0;
  /** It is known to hold all of a cluster, so what looks like a gap in a dump is none. */
  isWhole = false;

  constructor(
    private readonly pods = new PodReader(),
    /** The kinds of which the dump holds an object. */
    private readonly kinds = new Set<string>(),
  ) {}

  /** An object of the dump. */
  add(raw: Raw): void {
    const index = this.added++;
    const { kind, earlier, kept } = this.put(raw, index);
    if (earlier && asText(earlier) !== asText(kept))
      throw new SnapshotError(`${titleOf(raw)} is in the dump twice, and the two differ`, index);
    if (kind) this.kinds.add(kind);
  }

  /** An object that takes the place of any of its name, and says nothing of what else the cluster holds. */
  put(raw: Raw, index?: number): { kind?: string; earlier?: unknown; kept?: unknown } {
    if (typeof raw?.kind !== 'string')
      throw new SnapshotError('this is not a Kubernetes object: it has no `kind`', index);
    const kind = knownKind(raw);
    if (!kind) return {};
    let kept: unknown;
    try {
      kept = this.read(kind, kind === 'CronJob' ? asJob(raw) : raw);
    } catch (error) {
      throw new SnapshotError(`${titleOf(raw)} is not as Kubernetes writes it: ${describe(error)}`, index);
    }
    const { name, namespace } = raw.metadata;
    const byName = getOrAdd(
      getOrAdd(this.objects, kind, () => new Map()),
      namespace ?? '',
      () => new Map(),
    );
    const earlier = byName.get(name);
    byName.set(name, kept);
    this.sorted.delete(kind);
    return { kind, earlier, kept };
  }

  remove(kind: Kind, name: string, namespace: string): void {
    this.objects.get(kind)?.get(namespace)?.delete(name);
    this.sorted.delete(kind);
  }

  /** A copy to write to. It has no pods: no write that the reader resolves changes one. */
  fork(): Store {
    const copy = new Store(this.pods, this.kinds);
    for (const [kind, byNamespace] of this.objects) {
      if (kind !== 'Pod') copy.objects.set(kind, new Map([...byNamespace].map(([name, own]) => [name, new Map(own)])));
    }
    return copy;
  }

  private read(kind: Kind | 'Pod', raw: Raw): unknown {
    if (kind === 'Pod') return this.pods.read(raw);
    const parse = getOrAdd(parsers, kind, () => parserOf<Fields>(KIND_SCHEMAS[kind]));
    const metadata = parseMetadata(raw.metadata);
    const kept = parse(raw);
    if (kept.spec?.template) kept.spec.template = this.pods.readTemplate(raw.spec.template);
    kept.metadata = Object.assign(metadata, kept.metadata);
    return kept;
  }

  /** In the order of their names, so that nothing depends on the order of the dump. */
  all<K extends Kind | 'Pod'>(kind: K): Stored<K>[] {
    const sort = (): unknown[] => {
      const all: unknown[] = [];
      for (const byName of inOrder(this.objects.get(kind) ?? new Map<string, Map<string, unknown>>()))
        for (const object of inOrder(byName)) all.push(object);
      return all;
    };
    return getOrAdd(this.sorted, kind, sort) as Stored<K>[];
  }

  get<K extends Kind | 'Pod'>(kind: K, name: string, namespace = ''): Stored<K> | undefined {
    return this.objects.get(kind)?.get(namespace)?.get(name) as Stored<K> | undefined;
  }

  has(kind: Kind | 'Pod'): boolean {
    return this.kinds.has(kind);
  }
}

const asJob = ({ metadata, spec }: Raw): Raw => ({
  metadata,
  spec: { ...spec?.jobTemplate?.spec, suspend: spec?.suspend },
});

const titleOf = ({ kind, metadata }: Raw): string =>
  typeof metadata?.name === 'string' ? `${kind} ${metadata.name}` : kind;

function describe(error: unknown): string {
  // Picking from a pod spec throws where a list is none, and a value nested without end overflows the stack.
  if (error instanceof TypeError || error instanceof RangeError) return 'a field of its pod spec has the wrong type';
  if (error instanceof FieldError) return error.message;
  throw error;
}
