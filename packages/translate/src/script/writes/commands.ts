// The writes that `apply`, `create`, `delete`, `patch`, `set` and `rollout undo` ask of the API server.
import { applied } from '../../manifests/merge.js';
import { copyOf, idOf, type Json, type KubeObject, listOf } from '../../manifests/objects.js';
import { isAppliedBy, LAST_APPLIED, lastAppliedOf } from '../../manifests/ownership.js';
import type { Write } from '../../manifests/writes.js';
import type { KubectlCall } from '../kubectl.js';
import { Unaccounted } from '../unaccounted.js';
import { type Edit, setEnv, setMetadata, setResources } from './edits.js';
import type { ClusterObjects } from './objects.js';
import { patched } from './patches.js';
import { resourcesOf, splitAtPairs } from './resources.js';

export interface WriteContext {
  call: KubectlCall;
  objects: ClusterObjects;
  /** What its files and its standard input hold. */
  inputs: Json[];
  namespace(): string;
}

const REVISION = 'deployment.kubernetes.io/revision';

/** kubectl fails for an object that is missing. */
export function existing(object: KubeObject, { objects }: WriteContext): KubeObject {
  const found = objects.get(object);
  if (found) return found;
  throw objects.shows(object)
    ? new Unaccounted('script-missing', idOf(object))
    : new Unaccounted('script-needs-objects', object.kind);
}

export function targetsOf(context: WriteContext, operands: readonly string[] = context.call.operands): KubeObject[] {
  const { call, objects, namespace } = context;
  const targets = objects.named(call, resourcesOf(call, operands), namespace);
  if (targets.length === 0 && call.verb !== 'delete') throw new Unaccounted('script-no-match', call.name);
  return targets;
}

export const editsOf = (targets: KubeObject[], edit: Edit, context: WriteContext): Write[] =>
  targets.map((object) => ({
    verb: 'edit',
    object: { ...object, apiVersion: existing(object, context).apiVersion },
    edit,
  }));

export function manifestsOf({ call, objects, inputs, namespace }: WriteContext): KubeObject[] {
  if (call.operands.length > 0 || inputs.length === 0 || call.text('selector') || call.isOn('all'))
    throw new Unaccounted('script-argument', call.name);
  const manifests = inputs.map((input) => objects.placed(input, namespace));
  const given = call.text('namespace');
  const seen = new Set<string>();
  for (const object of manifests) {
    const { name, namespace: own, generateName } = object.metadata;
    // kubectl goes through them in order, and refuses one of another namespace than `-n`.
    const comesLate = object.kind === 'Namespace' && seen.has(name) && !objects.get(object);
    if (comesLate || (own && given && own !== given) || generateName || seen.has(idOf(object)))
      throw new Unaccounted('script-argument', idOf(object));
    seen.add(idOf(object)).add(own ?? '');
  }
  return manifests;
}

/** A client-side apply removes only what kubectl's own annotation shows that it set before (pkg/cmd/apply/patcher.go). */
function applyOf({ status, ...manifest }: KubeObject, { objects }: WriteContext): Write {
  const annotations = { ...manifest.metadata.annotations, [LAST_APPLIED]: JSON.stringify(manifest) };
  const object = { ...manifest, metadata: { ...manifest.metadata, annotations } } as KubeObject;
  if (objects.get(object)?.apiVersion !== object.apiVersion) return { verb: 'apply', object };
  const edit: Edit = (current) =>
    applied(current, copyOf(object), { isServerSide: false, applied: lastAppliedOf(current) });
  return { verb: 'edit', object, edit };
}

/** The merge of manifests takes the last applier to apply again, so that must be this field manager. */
function serverSideApplyOf(manifest: KubeObject, { call, objects }: WriteContext): Write {
  const current = objects.get(manifest);
  const isOwn =
    current && objects.isAsAtStart(current) && isAppliedBy(current, call.text('field-manager') ?? 'kubectl');
  if (current && !isOwn) throw new Unaccounted('script-field-owners', idOf(manifest));
  return { verb: 'apply', object: manifest };
}

function createOf(object: KubeObject, { objects }: WriteContext): Write {
  if (objects.get(object)) throw new Unaccounted('script-argument', idOf(object));
  return { verb: 'apply', object };
}

function deletionsOf(context: WriteContext): Write[] {
  const { call, objects } = context;
  const targets = call.text('filename') === undefined ? targetsOf(context) : manifestsOf(context);
  if (call.integer('grace-period') === 0) throw call.badValue('grace-period');
  const isGone = (object: KubeObject): boolean =>
    call.isOn('ignore-not-found') && objects.shows(object) && !objects.get(object);
  return targets
    .filter((object) => !isGone(object))
    .map((object) => ({ verb: 'delete', object: objects.shows(object) ? existing(object, context) : object }));
}

/** The template of a Deployment's earlier ReplicaSet (pkg/polymorphichelpers/rollback.go). Revision 0 is the last but one. */
export function earlierTemplate(deployment: KubeObject, revision: number, { objects }: WriteContext): Json {
  const { name, namespace, uid } = deployment.metadata;
  const isOwner = (owner: Json): boolean => owner?.kind === 'Deployment' && owner.name === name && owner.uid === uid;
  const revisionOf = ({ metadata }: KubeObject): number => Number(metadata.annotations?.[REVISION]);
  const sets = objects.initial
    .filter(
      ({ kind, metadata }) =>
        kind === 'ReplicaSet' && metadata.namespace === namespace && listOf(metadata.ownerReferences).some(isOwner),
    )
    .filter((set) => revisionOf(set) > 0)
    .sort((a, b) => revisionOf(b) - revisionOf(a));
  const template = copyOf(
    (revision === 0 ? sets[1] : sets.find((set) => revisionOf(set) === revision))?.spec?.template ?? {},
  );
  if (!template.spec?.containers) throw new Unaccounted('script-missing', `an earlier revision of ${idOf(deployment)}`);
  delete template.metadata?.labels?.['pod-template-hash'];
  return template;
}

export function writesOf(context: WriteContext): Write[] {
  const { call, inputs } = context;
  if (call.verb === 'apply') {
    if (call.isOn('force-conflicts') && !call.isOn('server-side')) throw call.badValue('force-conflicts');
    return manifestsOf(context).map((object) =>
      (call.isOn('server-side') ? serverSideApplyOf : applyOf)(object, context),
    );
  }
  if (call.verb === 'create') return manifestsOf(context).map((object) => createOf(object, context));
  if (call.verb === 'delete') return deletionsOf(context);
  if (call.verb === 'set resources') return editsOf(targetsOf(context), setResources(call), context);
  if (call.verb === 'patch') {
    if (inputs.length !== 1) throw new Unaccounted('script-argument', '--patch');
    return editsOf(targetsOf(context), (object) => patched(object, inputs[0], call.text('type')), context);
  }
  const [operands, pairs] = splitAtPairs(call);
  return editsOf(targetsOf(context, operands), (call.verb === 'set env' ? setEnv : setMetadata)(call, pairs), context);
}
