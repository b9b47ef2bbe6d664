// The cluster's objects as a sync leaves them.
import type { WriteFacts } from '@planproof/kernel';
import { SnapshotError } from '../error.js';
import { type Kept, type Kind, knownKind } from '../read/kinds.js';
import type { Raw } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';

/** One write, with the object as the API server stores it before and after. */
export interface ObjectWrite {
  /** The reader adds the charges, and a cause of Unknown that only the rest of the cluster shows. */
  facts: WriteFacts;
  /** What an error about it points to. */
  source: object;
  before: Raw | undefined;
  after: Raw | undefined;
  changesTemplate: boolean;
  /** The old object is deleted first. */
  isReplaced: boolean;
  /** A hook, which runs to its end before the other writes. */
  isEarly: boolean;
}

export interface Stage {
  /** Counts from 1. */
  number: number;
  before: Store;
  store: Store;
  /** Those that the server takes, and the facts of all. */
  writes: Written[];
  facts: WriteFacts[];
  /** The namespaces in which it changes a custom resource or starts a Job. Either can make a Secret, or more. */
  busy: ReadonlySet<string>;
  /** The stage that its early hooks see. */
  early?: Stage;
}

export interface Written extends ObjectWrite {
  kind: Kind | undefined;
  name: string;
  namespace: string;
}

/** A written object that is not as Kubernetes takes it. */
export class WriteError extends Error {
  override readonly name = 'WriteError';

  constructor(
    readonly source: object,
    message: string,
  ) {
    super(message);
  }
}

export function putWritten(store: Store, source: object, raw: Raw): void {
  try {
    store.put(raw);
  } catch (error) {
    throw error instanceof SnapshotError ? new WriteError(source, error.message) : error;
  }
}

function storeAfter(before: Store, writes: readonly Written[]): Store {
  const store = before.fork();
  for (const { kind, name, namespace, after, source } of writes) {
    if (kind && after) putWritten(store, source, after);
    else if (kind) store.remove(kind, name, namespace);
  }
  return store;
}

function named(write: ObjectWrite): Written {
  const object = write.after ?? write.before;
  const kind = object && knownKind(object);
  const { name = '', namespace = '' } = object?.metadata ?? {};
  return { ...write, kind: kind === 'Pod' ? undefined : kind, name, namespace };
}

const CUSTOM_GROUP = /\..*(?<!\.k8s\.io)\//;

export function stagesOf(cluster: Store, syncs: readonly (readonly ObjectWrite[])[]): Stage[] {
  let before = cluster;
  return syncs.map((sync, index) => {
    const writes = sync.filter(({ facts }) => !facts.refused).map(named);
    const runsCode = ({ kind, after }: Written): boolean => kind === 'Job' || CUSTOM_GROUP.test(after?.apiVersion);
    const busy = new Set(writes.filter(runsCode).map(({ namespace }) => namespace));
    const stage: Stage = {
      number: index + 1,
      before,
      store: storeAfter(before, writes),
      writes,
      facts: sync.map(({ facts }) => facts),
      busy,
    };
    const early = writes.filter(({ isEarly, kind }) => isEarly || kind === 'Namespace');
    if (early.some(({ isEarly }) => isEarly)) stage.early = { ...stage, store: storeAfter(before, early) };
    before = stage.store;
    return stage;
  });
}

/** Each form that an object of this kind has at some time, those of the cluster first. */
export const formsOf = <K extends Kind>(cluster: Store, stages: readonly Stage[], kind: K): Kept<K>[] => [
  ...new Set([cluster, ...stages.map(({ store }) => store)].flatMap((store) => store.all(kind) as Kept<K>[])),
];
