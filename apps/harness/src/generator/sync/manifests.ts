import { cluster, type KubeObject, type Part, splitName } from '@planproof/testkit';

/** The release before and after a sync, each whole, as a chart would render it. `live` is the cluster before. */
export function releasesOf(
  before: Part[],
  after: Part[],
  live: KubeObject[],
): { base: KubeObject[]; manifests: KubeObject[] } {
  const isReleased = ({ kind }: Part): boolean => kind !== 'Node' && kind !== 'Pod';
  const rendered = cluster(after.filter((part) => part.kind === 'Node' || !before.includes(part)));
  return {
    base: before.filter(isReleased).map((part) => manifestOf(part, live)),
    manifests: after.filter(isReleased).map((part) => manifestOf(part, before.includes(part) ? live : rendered)),
  };
}

/** A part's object, with nothing that the cluster adds. */
function manifestOf(part: Part, objects: KubeObject[]): KubeObject {
  const { namespace, name } = splitName(part.name);
  const { status: _, ...object } = objects.find(
    ({ kind, metadata }) => kind === part.kind && metadata.name === name && metadata.namespace === namespace,
  ) as KubeObject;
  const manifest: KubeObject = JSON.parse(JSON.stringify({ ...object, metadata: { namespace, name } }));
  if (part.kind === 'Job') delete manifest.spec.selector;
  if (part.kind === 'PersistentVolumeClaim') delete manifest.spec.volumeName;
  return manifest;
}
