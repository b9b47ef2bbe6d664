import { type Answer, type Cluster, describeRefusal, type Status } from './cluster.js';
import { ClusterError } from './errors.js';
import { ADD_ON_KINDS, ALL_KINDS, type ClusterObject, KINDS, type Kind, pathOf, REFERENCED_KINDS } from './kinds.js';

/** Twice kubectl's. Each page costs the server a count of all that remains, and larger ones save no more time. */
const PAGE_SIZE = 1000;

const RESTARTS = 2;

interface Page {
  metadata: { resourceVersion: string; continue?: string };
  items: ClusterObject[] | null;
}

export interface ReadOptions {
  /** Called after each page, with the number of objects of all kinds that were read so far. */
  onProgress?: ((objects: number) => void) | undefined;
  /**
   * Called when all objects so far must be forgotten, because a list has expired and the read starts again.
   * With it, objects are handed over as they come. Without it, they are held until the read is whole.
   */
  onRestart?: (() => void) | undefined;
  /** A check of writes needs each object's managed fields, and cannot do without the referenced kinds. */
  forWrites?: boolean | undefined;
  /** Called for a referenced kind that the user may not list. */
  onForbidden?: ((resource: string) => void) | undefined;
  signal?: AbortSignal | undefined;
  pageSize?: number | undefined;
}

class ListRefused extends ClusterError {
  constructor(
    readonly kind: Kind,
    readonly answer: { status: number; body: Status },
  ) {
    super({ cause: `cannot list ${KINDS[kind].resource}: ${describeRefusal(answer)}` });
  }
}

/** The server keeps the moment that a list shows for about five minutes. Pages of two moments are never mixed. */
class ListExpired extends ClusterError {}

/** Runs a read again while its list expires, with fewer and larger pages, as client-go's tools/pager does. */
export async function untilWhole<T>(read: (pageSize: number) => Promise<T>, pageSize = PAGE_SIZE): Promise<T> {
  for (let restarts = 0; ; restarts++) {
    try {
      return await read(pageSize * 4 ** restarts);
    } catch (error) {
      if (!(error instanceof ListExpired) || restarts === RESTARTS) throw error;
    }
  }
}

/** The items of a list name no kind. Managed fields are bulky, and matter only where they show a GitOps controller. */
export function tidy(kind: Kind, object: ClusterObject, forWrites = false): ClusterObject {
  if (forWrites ? kind === 'Pod' || kind === 'ReplicaSet' : kind !== 'Deployment' && kind !== 'StatefulSet')
    object.metadata.managedFields = undefined;
  return Object.assign(object, { kind, apiVersion: KINDS[kind].apiVersion });
}

/** Hands over one kind's objects a page at a time, and returns the version at which a watch goes on. */
export async function listKind(
  cluster: Cluster,
  kind: Kind,
  onPage: (objects: ClusterObject[]) => void,
  { signal, pageSize = PAGE_SIZE, forWrites }: ReadOptions,
): Promise<string> {
  const fetchPage = (token = ''): Promise<Answer<Page>> =>
    cluster.get(`${pathOf(kind)}?limit=${pageSize}&continue=${encodeURIComponent(token)}`, signal);
  for (let next = fetchPage(); ; ) {
    const answer = await next;
    if (answer.status === 410) {
      throw new ListExpired({
        cause: `the list of ${KINDS[kind].resource} expired before its last page came (HTTP 410)`,
        fix: 'Try again when the API server is less busy, or from nearer to it.',
      });
    }
    if (!answer.ok) throw new ListRefused(kind, answer);
    const { metadata, items } = answer.body;
    if (metadata.continue) {
      // The server prepares the next page while this one is handled.
      next = fetchPage(metadata.continue);
      next.catch(() => {});
      await new Promise(setImmediate);
    }
    onPage((items ?? []).map((item) => tidy(kind, item, forWrites)));
    if (!metadata.continue) return metadata.resourceVersion;
  }
}

/** Discovery needs no role. A list would be refused for lack of one, even where the kind does not exist. */
export async function isServed(cluster: Cluster, kind: Kind, signal?: AbortSignal): Promise<boolean> {
  const { apiVersion, resource } = KINDS[kind];
  const answer = await cluster.get<{ resources?: { name: string }[] }>(`/apis/${apiVersion}`, signal);
  // With no clear answer, the list itself must tell.
  return answer.ok ? answer.body.resources?.some(({ name }) => name === resource) === true : answer.status !== 404;
}

/** Waits for the lists of several kinds, and names all that were refused in one error. */
export async function allLists<T>(cluster: Cluster, lists: Promise<T>[]): Promise<T[]> {
  const errors = (await Promise.allSettled(lists)).flatMap((list) => (list.status === 'rejected' ? [list.reason] : []));
  if (errors.length === 0) return Promise.all(lists);
  const other = errors.find((error) => !(error instanceof ListRefused));
  if (other) throw other;
  const refusals: ListRefused[] = errors;
  const someHave = (status: number): boolean => refusals.some(({ answer }) => answer.status === status);
  if (someHave(401)) {
    const cause = `${cluster.server} does not accept the credentials of context ${cluster.context}`;
    throw new ClusterError({ cause, fix: 'Log in again.' });
  }
  const lines = refusals.map(({ kind, answer, message }) =>
    answer.status === 403 ? `may not list ${KINDS[kind].resource} in all namespaces` : message,
  );
  if (someHave(403)) lines.push('`planproof rbac reader` prints a role that allows this, and no write.');
  throw new ClusterError({ cause: `context ${cluster.context} cannot read the whole cluster`, fix: lines.join('\n') });
}

/** Hands over every object that can change a verdict. It needs the right to list, and no other. */
export async function readCluster(
  cluster: Cluster,
  add: (object: ClusterObject) => void,
  options: ReadOptions = {},
): Promise<void> {
  const { onProgress, onRestart, onForbidden, signal, forWrites } = options;
  let held: ClusterObject[] = [];
  let count = 0;
  const onPage = (objects: ClusterObject[]): void => {
    for (const object of objects) {
      if (onRestart) add(object);
      else held.push(object);
    }
    count += objects.length;
    onProgress?.(count);
  };
  await untilWhole((pageSize) => {
    if (count > 0) onRestart?.();
    held = [];
    count = 0;
    const list = (kind: Kind): Promise<string> => listKind(cluster, kind, onPage, { signal, pageSize, forWrites });
    const listIfServed = async (kind: Kind): Promise<string> =>
      (await isServed(cluster, kind, signal)) ? list(kind) : '';
    const listIfAllowed = (kind: Kind): Promise<string> =>
      list(kind).catch((error) => {
        if (forWrites || !(error instanceof ListRefused) || error.answer.status !== 403) throw error;
        onForbidden?.(KINDS[kind].resource);
        return '';
      });
    return allLists(cluster, [
      ...ALL_KINDS.map(list),
      ...REFERENCED_KINDS.map(listIfAllowed),
      ...ADD_ON_KINDS.map(listIfServed),
    ]);
  }, options.pageSize);
  for (const object of held) add(object);
}
