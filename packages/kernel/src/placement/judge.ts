// The `placement` and `capacity` rules: the cheap proofs first, and a refusal only when none holds.
import { at, groupBy, sum } from '../collections.js';
import type { Refusal } from '../formats/verdict.js';
import { build, withMarks } from '../model/directory.js';
import { inMotion, movingCohorts, needsSurge, readyInSnapshot } from '../model/movement.js';
import { type Cohort, type Node, type Occupant, spend, type Workload, type World } from '../model/state.js';
import { mayBeOn, shareDomain, timesFitting, wasOpenTo } from '../model/whereabouts.js';
import { checkQuota } from '../rules/quota.js';
import { contendersFor, hasPlaceByCounting, hasPlaceOnNewNode } from './counting.js';
import { familyHasPlace, hasFamily, joinFamily } from './family.js';
import { filterFor, type Objection, type Placed } from './filter.js';
import { fitsHole } from './hole.js';
import { type Census, createScene, type Moment, type Scene } from './scene.js';
import { findBlockade } from './search.js';

/** No proof holds. `placed` is a placement of the other pods that leaves no node, if one was found. */
type Doubt = { scene: Scene; placed: Placed[] | undefined };

function doubtAbout(world: World, cohort: Cohort, moment: Moment): Doubt | undefined {
  const { state, shape } = cohort;
  if (state === 'new' && fitsHole(world, shape, moment)) return undefined;
  if (state === 'new' && hasFamily(world, shape) && familyHasPlace(world, joinFamily(world, cohort))) return undefined;
  const scene = createScene(world, cohort, moment);
  const roomy = scene.open.filter((node) => timesFitting(cohort.shape.requests, node.free) > 0);
  const contenders = contendersFor(scene, roomy);
  if (hasPlaceByCounting(scene, roomy, contenders)) return undefined;
  const blockade = findBlockade(scene, roomy, contenders);
  return blockade === 'none' ? undefined : { scene, placed: blockade === 'too many' ? undefined : blockade };
}

/** Quotas are judged as if each rollout had ended, so one whose surge pods are charged must be able to. */
const holdsQuota = (workload: Workload): boolean =>
  workload.change === 'rolling' && movingCohorts(workload).some(({ shape }) => shape.charges.length > 0);

/** No pod is made while a webhook's backend is down: admission/plugin/webhook/validating/dispatcher.go. */
const barsPods = ({ facts, levels }: Workload): boolean => !!facts.webhook && levels.some(({ ready }) => ready === 0);

/** Something waits for the new pods of these workloads, and so for all that they need: in each run, if `surely`. */
export function checkAwaited(world: World, workloads: readonly Workload[], surely = false): void {
  const needPartners = workloads.flatMap(movingCohorts).some(({ shape }) => shape.affinity);
  const isNeeded = (other: Workload): boolean => needPartners || holdsQuota(other) || barsPods(other);
  const [awaited, needed] = [new Set(workloads), workloads.length > 0 ? [...world.moving].filter(isNeeded) : []];
  for (const one of new Set([...awaited, ...needed])) checkStarts(world, one, surely && awaited.has(one));
}

/** Each new pod must be admitted, find a node and attach its volume. */
function checkStarts(world: World, workload: Workload, surely: boolean): void {
  const { object, ordered } = workload.facts;
  const extraPods = needsSurge(workload) ? 1 : 0;
  const cohorts = movingCohorts(workload);
  const wanted = cohorts.filter(({ group }) => group.size > group.pinned);
  // In order, a scale-down waits for all pods but the lowest unready one, and those may wait for its room.
  const unready = (): number => cohorts.length + workload.facts.replicas - readyInSnapshot(workload);
  // Out of order too, it deletes no pod while a quota refuses one: updateStatefulSet in stateful_set_control.go.
  const mayWait = ordered || (ordered === false && wanted.some(({ shape }) => shape.charges.length > 0));
  if (mayWait && workload.change === 'shrinking' && cohorts.length > 0 && (wanted.length > 0 || unready() > 1))
    world.findings.unknown(object, { trigger: 'overlapping-rollouts' });
  for (const cohort of wanted.filter(({ reported }) => !reported)) {
    const { charges, newClaim, singleWriter } = cohort.shape;
    const since = surely ? cohort.surelyMovingSince : undefined;
    checkQuota(world, workload, charges, extraPods, since);
    if (newClaim) checkQuota(world, workload, newClaim.charges, 0, since);
    // The scheduler ignores ReadWriteOnce, and the attach then hangs: attachdetach/reconciler/reconciler.go.
    if (singleWriter && (singleWriter.shared || workload.replicas + extraPods > 1)) {
      world.findings.fail('volume-in-use', object, { name: singleWriter.claim, certain: false });
    }
    const doubt = doubtAbout(world, cohort, 'in the end');
    if (doubt && hasPlaceOnNewNode(doubt.scene)) world.findings.assume('elastic-nodes', object);
    else if (doubt) reportNoPlace(doubt, since !== undefined);
  }
}

/** A pod that finds no node at once takes one from a lower priority: plugins/defaultpreemption. */
export function checkNoPreemption(world: World): void {
  spend(world, world.awake.size / 8);
  for (const cohort of world.awake) {
    const { shape, until, reported, count, group } = cohort;
    if (!shape.preempts || until !== Infinity || reported || count === 0) continue;
    const doubt = doubtAbout(world, cohort, 'at once');
    if (!doubt?.scene.open.some((node) => hasVictim(world, cohort, node))) continue;
    cohort.reported = true;
    world.findings.fail('preempts', group.workload.facts.object, { refusals: refusalsOf(doubt), certain: false });
  }
}

function hasVictim(world: World, { shape }: Cohort, node: Node): boolean {
  build(world, node.unbuilt);
  const lower = [...node.pods, ...node.fixedPods].filter((pod) => pod.pinned && pod.shape.priority < shape.priority);
  const room = node.free.map((free, r) => free + sum(lower, (pod) => at(pod.shape.requests, r)));
  const stays = (topology: number) => (rival: Occupant) =>
    rival.pinned && !lower.includes(rival) && shareDomain(world, topology, rival.node, node);
  const isKeptOut = shape.conflicts.some(({ topology, marks }) => withMarks(world, marks).some(stays(topology)));
  if (isKeptOut || timesFitting(shape.requests, room) < 1) return false;
  // A pod that a scale-down has picked can still be running.
  const isVictim = ({ shape: { priority }, state, group }: Occupant): boolean =>
    priority < shape.priority && (state !== 'terminating' || group.workload.change === 'shrinking');
  return lower.length > 0 || [...world.loose].some((one) => isVictim(one) && mayBeOn(world, one, node));
}

function reportNoPlace(doubt: Doubt, surely: boolean): void {
  const { world, subject, partners } = doubt.scene;
  const { object } = subject.group.workload.facts;
  subject.reported = true;
  if (!doubt.placed && partners.some(({ loose }) => loose.length > 0)) {
    world.findings.unknown(object, { trigger: 'moving-affinity' });
    return;
  }
  const refusals = refusalsOf(doubt);
  const reason = refusals.some(({ cause }) => cause === 'resource') ? 'no-room' : 'no-node';
  world.findings.fail(reason, object, { refusals, certain: surely && isSurelyStuck(doubt.scene) });
}

/** The old pods that stay until a new one is ready. */
const heldPods = ({ subject: { group } }: Scene): Placed[] =>
  needsSurge(group.workload) ? group.pods.map((pod) => ({ occupant: pod, node: pod.node })) : [];

function refusalsOf({ scene, placed = heldPods(scene) }: Doubt): Refusal[] {
  const { world, subject, open } = scene;
  const { refusals, nodes } = at(world.snapshot.pools, subject.shape.pool);
  const filter = filterFor(scene, placed);
  const rivalry = scene.conflicts.find(({ loose }) => loose.length > 0)?.cause;
  const canBeTaken: Objection = { cause: rivalry ?? (scene.spreads.length > 0 ? 'spread' : 'resource') };
  const objections = open.map((node) => filter(node) ?? canBeTaken);
  const byCause = groupBy(objections, ({ cause, name }) => `${cause} ${name}`);
  const cordoned: Refusal = { cause: 'cordoned', nodes: nodes.length - open.length };
  const dynamic = [...byCause.values()].map((alike) => ({ ...at(alike, 0), nodes: alike.length }));
  return [...refusals, cordoned, ...dynamic].filter((refusal) => refusal.nodes > 0);
}

/** Each node has refused the pod since it was made, by pods that cannot have moved. */
function isSurelyStuck(scene: Scene): boolean {
  const { world, subject } = scene;
  const since = subject.surelyMovingSince ?? 0;
  const undisturbed = since >= world.now - 1 && inMotion(world) === 1;
  const wasWhole =
    undisturbed && subject.group.workload.movingSince === since && subject.group.pods.length === subject.group.size;
  const filter = filterFor(scene, wasWhole ? heldPods(scene) : []);
  // A terminating pod can still have been there as a partner: the subject's own old one, or one that a drain saw go.
  const hasGone = ({ facts, groups }: Workload): boolean => facts.kind === 'bare' && at(groups, 0).pods.length === 0;
  const isSettled = ({ marks }: Census): boolean =>
    withMarks(world, marks).every((one) => one.pinned) && ![...world.workloads.values()].some(hasGone);
  const countsAreKnown =
    undisturbed && scene.partners.every(isSettled) && scene.spreads.every(({ loose }) => loose.length === 0);
  return world.poolAt(subject.shape.pool).nodes.every((node) => {
    const cause = filter(node)?.cause;
    if (!wasOpenTo(world, { shape: subject.shape, since, until: Infinity }, node)) return true;
    return cause !== undefined && (countsAreKnown || (cause !== 'spread' && cause !== 'affinity'));
  });
}
