// A Service port that has a ready endpoint keeps one at every moment of a sync, in its old form and in its new one.
import { hasReadyEndpoint, keepsEndpoint, servesWholly, willServe } from '../state/endpoints.js';
import { downtimeAcceptedBy } from '../state/givens.js';
import type { State } from '../state/state.js';
import type { ServedPort } from '../steps/effects.js';
import { type Findings, fail, harm, type Rule } from './rule.js';

export const endpoints: Rule = {
  *reroutes({ ports }, state) {
    for (const port of ports) yield* check(state, port);
  },
};

function* check(state: State, { object, port, before, after, workloads, servers }: ServedPort): Findings {
  const isKept = (form: number | undefined): boolean =>
    form !== undefined && workloads.some((one) => keepsEndpoint(one, form));
  if (isKept(before) && isKept(after)) return;
  // That a workload goes for good is for the rule `never-zero` to judge.
  if (servers.every(({ replicas }) => replicas === 0)) return;

  const comesBack = after !== undefined && workloads.some((one) => willServe(one, after));
  if (state.accepted.has(`downtime ${object}`))
    return yield harm('port-lost', object, { acceptedBy: 'goal', related: [port] });
  const acceptors = servers.map(({ facts }) => downtimeAcceptedBy(state, facts.object));
  if (comesBack && acceptors.every(Boolean))
    return yield harm('port-lost', object, { acceptedBy: acceptors[0], related: [port] });

  const isOnlyDown = (form: number): boolean => isKept(form) || servers.some((one) => servesWholly(one, form));
  const cause =
    after === undefined
      ? 'port'
      : isOnlyDown(before) && isOnlyDown(after)
        ? 'pods'
        : servers.some((one) => hasReadyEndpoint(one, after) && !servesWholly(one, before) && !willServe(one, after))
          ? 'template'
          : 'service';
  yield fail('no-endpoint', object, { name: port, field: cause, related: servers.map(({ facts }) => facts.object) });
}
