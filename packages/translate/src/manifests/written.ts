// What the API server makes of each write.
import type { Cause } from '@planproof/kernel';
import { stableVersionOf } from './catalog.js';
import { asStored, withSecretData } from './defaults.js';
import { changedFields } from './differences.js';
import type { LiveObjects } from './live.js';
import { applied } from './merge.js';
import { copyOf, idOf, isBuiltIn, type KubeObject, kindIdOf, type Path, templatePathOf } from './objects.js';
import { type Ownership, ownershipsOf, wholeOwnership } from './ownership.js';
import { causeOf } from './unmodelled.js';
import { type Refusal, refusalOf } from './validation.js';
import { isForced, type Write } from './writes.js';

export interface Written {
  id: string;
  write: Write;
  /** As the server stores them. Where the cluster cannot show the object, its base stands for it. */
  before: KubeObject | undefined;
  after: KubeObject | undefined;
  /** The fields that change, if there are both. */
  paths: Path[];
  /** The old object is deleted first. */
  isReplaced: boolean;
  /** Nothing shows whether the object exists now. */
  isUnseen: boolean;
  refusal?: Refusal | undefined;
  unknown?: Cause | undefined;
}

export const changesObject = ({ before, after, paths, isReplaced }: Written): boolean =>
  isReplaced || paths.length > 0 || Boolean(before) !== Boolean(after);

export function changesTemplate({ after, paths }: Written): boolean {
  const template = after && templatePathOf(after);
  return paths.some((path) => template?.every((key, depth) => (path[depth] ?? key) === key));
}

const underOwnerships = (live: KubeObject, wanted: KubeObject, ownerships: Ownership[]): KubeObject =>
  asStored(ownerships.reduce((object, ownership) => applied(object, wanted, ownership), live));

/** The cluster, as the syncs so far have left it. */
export class Server {
  private readonly written = new Map<string, KubeObject | undefined>();
  /** What an earlier sync applied, and so the only record of it. */
  private readonly lastApplied = new Map<string, KubeObject>();
  /** The kinds that the base has, and that the server so took before. */
  private readonly appliedKinds = new Set<string>();

  constructor(
    private readonly live: LiveObjects,
    private readonly namespace: string,
  ) {}

  sync(writes: readonly Write[]): Written[] {
    for (const { verb, object } of writes)
      if (object.kind === 'CustomResourceDefinition' && verb === 'apply') this.live.catalog.define(object, false);
    const placed = writes.map((write) => ({ write, object: this.live.placed(write.object, this.namespace) }));
    for (const write of writes)
      if (write.verb === 'delete' || ('base' in write && write.base)) this.appliedKinds.add(kindIdOf(write.object));
    // A namespace is taken to come before what is in it.
    const comesFirst = ({ write }: (typeof placed)[number]): number =>
      Number(write.object.kind === 'Namespace' && write.verb !== 'delete');
    return placed.sort((a, b) => comesFirst(b) - comesFirst(a)).map(({ write, object }) => this.take(write, object));
  }

  private current(id: string): KubeObject | undefined {
    return this.written.has(id) ? this.written.get(id) : this.live.get(id);
  }

  private take(write: Write, object: KubeObject): Written {
    const id = idOf(object);
    const isUnseen = !this.written.has(id) && !this.live.shows(kindIdOf(object));
    const manifest = write.verb === 'apply' ? write.base : write.verb === 'delete' ? write.object : undefined;
    const base = manifest && withSecretData(this.live.placed(manifest, this.namespace));
    const current = isUnseen ? base : this.current(id);
    const before = current && asStored(current);

    const result: Written = { id, write, before, after: undefined, paths: [], isReplaced: false, isUnseen };
    if (write.verb === 'edit') result.after = before && asStored(withSecretData(write.edit(copyOf(before))));
    else if (write.verb !== 'delete') this.apply(result, withSecretData(object), this.lastApplied.get(id) ?? base);
    if (before && result.after && !result.isReplaced) result.paths = changedFields(before, result.after);
    if (write.verb === 'edit' && !before) result.unknown = { trigger: 'unmodelled-write', name: object.kind };

    result.refusal = result.after && this.refusalOf(result, result.after);
    if (result.refusal?.reason === 'immutable-field' && isForced(object))
      return this.take({ verb: 'replace', object }, object);
    if (result.refusal) return { ...result, after: before, paths: [], isReplaced: false };
    if (changesObject(result)) result.unknown ??= causeOf(result, this.live);
    const isKindShown = !isUnseen || this.appliedKinds.has(kindIdOf(object)) || this.live.catalog.serves(object);
    if (!before && result.after && !isKindShown) result.unknown ??= { trigger: 'unseen-definition' };
    this.written.set(id, result.after);
    if (write.verb === 'apply') this.lastApplied.set(id, withSecretData(object));
    return result;
  }

  private apply(result: Written, wanted: KubeObject, base: KubeObject | undefined): void {
    const { before, write } = result;
    const { status, ...manifest } = wanted;
    if (!before || write.verb === 'replace') {
      result.after = asStored(manifest as KubeObject);
      result.isReplaced = write.verb === 'replace' && before !== undefined;
      return;
    }
    const isRecorded = !this.lastApplied.has(result.id);
    const ownerships = isRecorded ? ownershipsOf(before, base) : [{ isServerSide: false as const, applied: base }];
    result.after = underOwnerships(
      before,
      manifest as KubeObject,
      ownerships.length > 0 ? ownerships : [wholeOwnership(before)],
    );
    if (ownerships.length > 0) return;
    // With no record of the last apply, a field that only the cluster has may stay or go.
    const keeping = underOwnerships(before, manifest as KubeObject, [{ isServerSide: false, applied: undefined }]);
    const isOpen = ([first]: Path): boolean => first !== 'metadata' || before.kind === 'Namespace';
    if (changedFields(keeping, result.after).some(isOpen)) result.unknown = { trigger: 'no-base' };
  }

  private refusalOf(result: Written, after: KubeObject): Refusal | undefined {
    const { before, write, isReplaced } = result;
    if (write.verb !== 'edit' && this.live.catalog.serves(after) === false) {
      const name = isBuiltIn(after) ? stableVersionOf(after.kind) : undefined;
      return { reason: 'version-not-served', path: ['apiVersion'], ...(name && { name }) };
    }
    if (!changesObject(result)) return undefined;
    const { namespace } = after.metadata;
    const home = this.current(`namespace/${namespace}`);
    if (!before && namespace && this.live.shows('namespace') && (!home || home.metadata.deletionTimestamp))
      return { reason: 'no-namespace', name: namespace, path: ['metadata', 'namespace'] };
    const mayExpand = this.current(`storageclass/${before?.spec?.storageClassName}`)?.allowVolumeExpansion === true;
    return refusalOf(isReplaced ? undefined : before, after, mayExpand);
  }
}
