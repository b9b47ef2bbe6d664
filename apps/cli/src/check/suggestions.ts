import { nearest, printable } from '@planproof/input';
import { type Failure, matchesGlob, nameOf, type Policy, type Snapshot } from '@planproof/kernel';
import type { Io } from '../frame/io.js';

/** A plan with more missing names than this was written for another cluster. */
const MAX_SUGGESTIONS = 10;
/** Each entry is compared with each workload. */
const MAX_POLICY_ENTRIES = 100;

const kindOf = (object: string): string => object.slice(0, object.indexOf('/'));
const bareNameOf = (object: string): string => object.slice(object.lastIndexOf('/') + 1);

function candidatesFor(object: string, { nodes, workloads }: Snapshot): string[] {
  if (kindOf(object) === 'node') return nodes.map(({ name }) => `node/${name}`);
  if (kindOf(object) === 'pod') return [];
  return workloads.filter(({ kind }) => kind === 'deployment' || kind === 'statefulset').map((it) => it.object);
}

/** The same name of another kind, else in another namespace, else the nearest spelling. */
function likelyMeant(object: string, snapshot: Snapshot): string | undefined {
  const candidates = candidatesFor(object, snapshot);
  const named = (name: string | undefined): string | undefined => candidates.find((it) => nameOf(it) === name);
  return (
    named(nameOf(object)) ??
    candidates.find((it) => bareNameOf(it) === bareNameOf(object)) ??
    named(nearest(nameOf(object), candidates.map(nameOf)))
  );
}

type Finding = Pick<Failure, 'object'> & Partial<Pick<Failure, 'reason' | 'related'>>;

/** Gives each missing object, as `related`, the one that was most likely meant. No result depends on it. */
export function withSuggestions<Found extends Finding>(findings: Found[], snapshot: Snapshot): Found[] {
  const missing = new Set(findings.filter(({ reason }) => reason === 'missing-object').slice(0, MAX_SUGGESTIONS));
  return findings.map((finding) => {
    const meant = missing.has(finding) && likelyMeant(finding.object, snapshot);
    return meant ? { ...finding, related: [meant] } : finding;
  });
}

export const verdictWithSuggestions = <Result extends { failures: Failure[] }>(
  verdict: Result,
  snapshot: Snapshot,
): Result => ({ ...verdict, failures: withSuggestions(verdict.failures, snapshot) });

/** One policy can serve many clusters, so an entry may match nothing here. One that nearly matches is likely a slip. */
export function warnOfPolicySlips(policy: Policy, snapshot: Snapshot, io: Io): void {
  const { protectedWorkloads, criticalWorkloads, minReady = {} } = policy;
  const guards = { protectedWorkloads, criticalWorkloads, minReady: Object.keys(minReady) };
  for (const [key, entries] of Object.entries(guards)) {
    const matchesNothing = (entry: string): boolean =>
      !snapshot.workloads.some(({ object }) => matchesGlob(entry, nameOf(object)));
    for (const entry of entries.slice(0, MAX_POLICY_ENTRIES).filter(matchesNothing)) {
      const meant = likelyMeant(`deployment/${entry}`, snapshot);
      if (meant === undefined) continue;
      const warning = `warning: "${entry}" in the policy's ${key} matches nothing. Did you mean "${nameOf(meant)}"?`;
      io.stderr.write(`${printable(warning)}\n`);
    }
  }
}
