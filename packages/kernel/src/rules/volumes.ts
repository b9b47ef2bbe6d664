// Each new pod can attach its volumes.
import { needsSurge } from '../state/motion.js';
import { fail, type Rule, unknown } from './rule.js';

export const volumes: Rule = {
  // The first pod's node decides where a new volume is made, and so where the next can go: volumebinding/binder.go.
  *creates({ cohort: { shape, group } }) {
    const { facts } = group.workload;
    if (shape.newClaim && group.hasNewClaim)
      yield unknown(facts.object, { trigger: 'volume', name: shape.newClaim.claim });
    if (group.lostClaims)
      yield unknown(facts.object, { trigger: 'volume', name: facts.groups[group.ordinal]?.claimsDeletedOnScale?.[0] });
  },

  // The scheduler ignores ReadWriteOnce, and the attach then hangs: attachdetach/reconciler/reconciler.go.
  *awaits({ cohorts }) {
    for (const { shape, group } of cohorts) {
      const { singleWriter, newClaim } = shape;
      const { workload } = group;
      // No old pod holds a volume that is yet to be made. A second pod with that claim is Unknown, above.
      const meetsOldPod = needsSurge(workload) && singleWriter?.claim !== newClaim?.claim;
      if (singleWriter && (singleWriter.shared || workload.replicas > 1 || meetsOldPod))
        yield fail('volume-in-use', workload.facts.object, { name: singleWriter.claim });
    }
  },
};
