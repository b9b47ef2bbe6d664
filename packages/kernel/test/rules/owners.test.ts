import { describe } from 'vitest';
import {
  autoscaler,
  can,
  empty,
  leavesOpen,
  nodes,
  OPERATOR,
  proves,
  refutes,
  resize,
  roll,
  scale,
  setImage,
  unknown,
  WEB,
  wait,
  web,
} from '../support.js';

const newImage = [setImage('web', 'web:2'), wait()];
const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];
const argo = {
  raw: { metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' } } },
};
const paused = { policy: { assume: { gitopsPaused: ['shop/w*'] } } };

describe('a change that another controller can undo', () => {
  const scaled = shop({}, autoscaler('web', { min: 2, max: 3 }));
  leavesOpen('a scale under an autoscaler', scaled, resize(3), [unknown(1, 'autoscaler', WEB, 'web')]);
  proves('a new image under one', scaled, newImage);
  for (const steps of [resize(3), newImage]) {
    leavesOpen(`${steps[0].op} under GitOps`, shop(argo), steps, [unknown(1, 'gitops', WEB, 'Argo CD')]);
    proves(`${steps[0].op} while that is paused`, shop(argo), steps, paused);
    const ownerReferences = [{ ...OPERATOR, name: 'web', controller: true }];
    leavesOpen(
      `${steps[0].op} under an operator`,
      shop({ raw: { metadata: { ownerReferences } } }),
      steps,
      [unknown(1, 'operator', WEB, 'Cluster')],
      paused,
    );
  }
  proves('a restart and a drain under GitOps', shop(argo), [...empty('n1'), ...roll]);
  refutes(
    'a failure beside an unknown',
    shop(argo),
    [scale('web', 3)],
    [can(1, 'settled: not-awaited', WEB, { causedBy: 1 }), unknown(1, 'gitops', WEB, 'Argo CD')],
  );
  leavesOpen(
    'each cause once, at its first step',
    shop(argo),
    [...resize(3), ...newImage],
    [unknown(1, 'gitops', WEB, 'Argo CD')],
  );

  leavesOpen('a scale to the count that an autoscaler has today', scaled, resize(2), [
    unknown(1, 'autoscaler', WEB, 'web'),
  ]);
});
