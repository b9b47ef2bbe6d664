import { at, type Snapshot } from '@planproof/kernel';
import type { Nodes } from './nodes.js';
import { attachResource } from './volumes.js';

/** A volume that is attached for no pod takes a slot of its driver all the same: plugins/nodevolumelimits/csi.go. */
export function subtractStrayAttachments(snapshot: Omit<Snapshot, 'digest'>, nodes: Nodes): void {
  for (const [resource, name] of snapshot.resources.entries()) {
    if (!name.startsWith(attachResource(''))) continue;
    const prefix = `kubernetes.io/csi/${name.slice(attachResource('').length)}^`;
    const stray = nodes.all.map(
      ({ source }) => source.status.volumesAttached.filter((volume) => volume.name.startsWith(prefix)).length,
    );
    for (const { node, shape } of snapshot.workloads.flatMap(({ groups }) => groups.flatMap(({ pods }) => pods)))
      stray[node] = at(stray, node) - at(at(snapshot.shapes, shape).requests, resource);
    for (const [node, { allocatable }] of snapshot.nodes.entries())
      allocatable[resource] = Math.max(0, at(allocatable, resource) - Math.max(0, at(stray, node)));
  }
}
