import { dataVolumesOf, type Policy, type Snapshot, type Verdict } from '@planproof/kernel';
import type { CheckSubject } from '@planproof/report';

/** The local volumes whose loss the verdict does not count, of the workloads that it says the change disturbs. */
export function scratchOf(
  { snapshot, policy }: { snapshot: Snapshot; policy: Policy },
  verdict: Pick<Verdict, 'workloads'> | undefined,
): CheckSubject['scratch'] {
  const disturbed = new Set(verdict?.workloads.map(({ object }) => object));
  return snapshot.workloads
    .filter(({ object }) => disturbed.has(object))
    .flatMap(({ object, groups }) => {
      const shapes = new Set(groups.flatMap(({ pods }) => pods.flatMap(({ shape }) => snapshot.shapes[shape] ?? [])));
      const volumes = [...shapes].flatMap((shape) => {
        const data = dataVolumesOf(policy, object, shape);
        return [...shape.emptyDirs, ...(shape.nodeVolumes ?? [])].filter((volume) => !data.includes(volume));
      });
      return [...new Set(volumes)].map((volume) => ({ object, volume }));
    });
}
