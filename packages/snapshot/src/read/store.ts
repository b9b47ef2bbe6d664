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
  private readonly pods = new PodReader();
  private added = 0;

  add(raw: Raw): void {
    const index = this.added++;
    if (typeof raw?.kind !== 'string')
      throw new SnapshotError('this is not a Kubernetes object: it has no `kind`', index);
    const kind = knownKind(raw);
    if (!kind) return;
    let kept: unknown;
    try {
      kept = this.read(kind, raw);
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
    if (earlier && asText(earlier) !== asText(kept))
      throw new SnapshotError(`${titleOf(raw)} is in the dump twice, and the two differ`, index);
    byName.set(name, kept);
    this.sorted.delete(kind);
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
    return this.objects.has(kind);
  }
}

const titleOf = ({ kind, metadata }: Raw): string =>
  typeof metadata?.name === 'string' ? `${kind} ${metadata.name}` : kind;

function describe(error: unknown): string {
  // Picking from a pod spec throws where a list is none, and a value nested without end overflows the stack.
  if (error instanceof TypeError || error instanceof RangeError) return 'a field of its pod spec has the wrong type';
  if (error instanceof FieldError) return error.message;
  throw error;
}
