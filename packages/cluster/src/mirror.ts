import { setMaxListeners } from 'node:events';
import { createInterface } from 'node:readline';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, type Cluster, type Status } from './cluster.js';
import { ClusterError } from './errors.js';
import {
  ADD_ON_KINDS,
  ALL_KINDS,
  type ClusterObject,
  type Kind,
  keyOf,
  type ObjectOf,
  pathOf,
  REFERENCED_KINDS,
} from './kinds.js';
import { allLists, isServed, listKind, type ReadOptions, tidy, untilWhole } from './list.js';

/** `before` is absent for a new object, and `after` for a deleted one. */
export type Change = {
  [K in Kind]: { kind: K; before: ObjectOf<K> | undefined; after: ObjectOf<K> | undefined };
}[Kind];

type WatchEvent =
  { type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; object: ClusterObject } | { type: 'ERROR'; object: Status };

/** The server ends each watch after this time, so a longer silence shows a dead connection. */
const WATCH_SECONDS = 60;

/** A pod needs only the keys, and the mirror would hold the values for as long as it runs. */
function dropValues({ data, binaryData, metadata }: ObjectOf<'ConfigMap'>): void {
  for (const values of [data ?? {}, binaryData ?? {}]) for (const key of Object.keys(values)) values[key] = '';
  delete metadata.annotations;
}

/** A copy of the cluster's objects that watches keep up to date, across lost connections and restarts. */
export class Mirror {
  readonly #cluster: Cluster;
  readonly #objects: Map<Kind, Map<string, ClusterObject>>;
  readonly #listeners = new Set<(change?: Change) => void>();
  readonly #closed = new AbortController();
  readonly #broken = new Map<Kind, string>();

  constructor(cluster: Cluster, kinds: Kind[] = [...ALL_KINDS, ...ADD_ON_KINDS, ...REFERENCED_KINDS]) {
    this.#cluster = cluster;
    this.#objects = new Map(kinds.map((kind) => [kind, new Map()]));
    setMaxListeners(0, this.#closed.signal);
  }

  /** Resolves when every kind is listed and watched. */
  async start({ onProgress, signal }: ReadOptions = {}): Promise<void> {
    for (const kind of ADD_ON_KINDS)
      if (this.#objects.has(kind) && !(await isServed(this.#cluster, kind, signal))) this.#objects.delete(kind);
    for (const kind of REFERENCED_KINDS)
      if (this.#objects.has(kind) && (await this.#isForbidden(kind, signal))) this.#objects.delete(kind);
    const kinds = [...this.#objects.keys()];
    let count = 0;
    const onPage = (size: number): void => {
      count += size;
      onProgress?.(count);
    };
    const versions = await allLists(
      this.#cluster,
      kinds.map((kind) => this.#list(kind, signal, onPage)),
    );
    await Promise.all(
      kinds.map((kind, index) => new Promise<void>((tried) => this.#follow(kind, versions[index], tried))),
    );
  }

  close(): void {
    this.#closed.abort();
  }

  /** Why the copy may be out of date, while a watch is broken. */
  get fault(): string | undefined {
    return this.#broken.values().next().value;
  }

  get<K extends Kind>(kind: K, key: string): ObjectOf<K> | undefined {
    return this.#objects.get(kind)?.get(key) as ObjectOf<K> | undefined;
  }

  list<K extends Kind>(kind: K): ObjectOf<K>[] {
    return [...(this.#objects.get(kind)?.values() ?? [])] as ObjectOf<K>[];
  }

  all(): ClusterObject[] {
    return [...this.#objects.keys()].flatMap((kind) => this.list(kind));
  }

  /** Calls back after each change, and with no change when `fault` changes. Returns the way to stop. */
  subscribe(listener: (change?: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves after the next change, or after this time if there is none. Changes that come together count as one. */
  async changed(ms: number, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        unsubscribe();
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      const unsubscribe = this.subscribe(wake);
      signal?.addEventListener('abort', wake);
    });
    await setImmediate(undefined, { signal });
  }

  /** Whether the condition came to hold within this time. */
  async until(condition: () => boolean, ms: number): Promise<boolean> {
    for (const end = performance.now() + ms; !condition(); await this.changed(Math.min(ms, 100))) {
      if (performance.now() > end) return false;
    }
    return true;
  }

  /** As a check does, it goes without a referenced kind that the user may not list and watch. */
  async #isForbidden(kind: Kind, signal: AbortSignal | undefined): Promise<boolean> {
    const list = await this.#cluster.get<ClusterObject>(`${pathOf(kind)}?limit=1`, signal);
    if (!list.ok) return list.status === 403;
    const path = `${pathOf(kind)}?watch=1&resourceVersion=${list.body.metadata.resourceVersion}`;
    const watch = await this.#cluster.open({ path, signal }, { gzip: false });
    watch.on('error', () => {}).destroy();
    return watch.statusCode === 403;
  }

  #store(kind: Kind, key: string, after: ClusterObject | undefined): void {
    const before = this.get(kind, key);
    if (before?.metadata.resourceVersion === after?.metadata.resourceVersion) return;
    if (after && kind === 'ConfigMap') dropValues(after as ObjectOf<'ConfigMap'>);
    if (after) this.#objects.get(kind)?.set(key, after);
    else this.#objects.get(kind)?.delete(key);
    for (const listener of this.#listeners) listener({ kind, before, after } as Change);
  }

  #setFault(kind: Kind, fault: string | undefined): void {
    if (this.#broken.get(kind) === fault) return;
    if (fault === undefined) this.#broken.delete(kind);
    else this.#broken.set(kind, fault);
    for (const listener of this.#listeners) listener();
  }

  async #list(kind: Kind, signal: AbortSignal | undefined, onPage?: (size: number) => void): Promise<string> {
    const listed = new Map<string, ClusterObject>();
    const collect = (objects: ClusterObject[]): void => {
      for (const object of objects) listed.set(keyOf(object.metadata), object);
      onPage?.(objects.length);
    };
    const version = await untilWhole((pageSize) => {
      listed.clear();
      return listKind(this.#cluster, kind, collect, { signal, pageSize });
    });
    for (const [key, object] of listed) this.#store(kind, key, object);
    for (const key of this.#objects.get(kind)?.keys() ?? []) if (!listed.has(key)) this.#store(kind, key, undefined);
    return version;
  }

  async #follow(kind: Kind, start: string | undefined, onTried: () => void): Promise<void> {
    const { signal } = this.#closed;
    let version = start;
    for (let failures = 0; !signal.aborted; ) {
      try {
        version ??= await this.#list(kind, signal);
        const openedAt = performance.now();
        version = await this.#watch(kind, version, onTried);
        // A proxy that ends every watch at once must not be asked in a tight loop.
        if (performance.now() - openedAt < 1000) throw new Error(`the watch of ${pathOf(kind)} ends at once`);
        failures = 0;
      } catch (error) {
        // Events may be lost, so only a new list makes the copy whole again.
        version = undefined;
        this.#setFault(kind, error instanceof ClusterError ? error.reason : (error as Error).message);
        onTried();
        await sleep(backoffMs(failures++), undefined, { signal }).catch(() => {});
      }
    }
  }

  /** Applies events until the server ends the watch, and returns the version to go on from. */
  async #watch(kind: Kind, from: string, onOpen: () => void): Promise<string> {
    const query = `watch=1&allowWatchBookmarks=true&timeoutSeconds=${WATCH_SECONDS}&resourceVersion=${from}`;
    const call = { path: `${pathOf(kind)}?${query}`, signal: this.#closed.signal };
    const response = await this.#cluster.open(call, { gzip: false });
    try {
      if (response.statusCode !== 200) throw new Error(`cannot watch ${pathOf(kind)} (HTTP ${response.statusCode})`);
      const lines = createInterface({ input: response.on('error', () => {}) });
      this.#setFault(kind, undefined);
      onOpen();
      let version = from;
      for await (const line of lines) {
        const { type, object }: WatchEvent = JSON.parse(line);
        if (type === 'ERROR') throw new Error(`the watch of ${pathOf(kind)} ended: ${object.message}`);
        version = object.metadata.resourceVersion;
        if (type === 'DELETED') this.#store(kind, keyOf(object.metadata), undefined);
        else if (type !== 'BOOKMARK') this.#store(kind, keyOf(object.metadata), tidy(kind, object));
      }
      return version;
    } finally {
      response.destroy();
    }
  }
}
