import { type ServedPort, servedPortsOf } from './endpoints.js';
import { type Action, type Course, scriptOf } from './script.js';
import type { Template } from './template.js';
import type { Workload, World } from './world.js';

/**
 * Moments that cannot change the answer, and that the search therefore skips. A test holds each answer equal to the
 * one found with no shortcut.
 */
interface Shortcuts {
  /** A pod that holds its room a while longer only takes choices from others, unless it draws or provokes them. */
  endsAtOnce: boolean;
  /** A pod that is placed and not ready is no worse than one that is pending, unless its place opens places for others. */
  startsAtOnce: boolean;
  /** From this action on, a pod that may be created is: it can still stay pending for any time. */
  createdAtOnceFrom: number;
}

export interface Model extends World {
  script: Action[];
  /** By workload. */
  shortcuts: Shortcuts[];
  slowPods: boolean;
  servedPorts: ServedPort[];
}

export interface Options {
  takeShortcuts?: boolean;
  /** Leaves out the runs in which a new pod is ready before the plan has had to wait for it. */
  slowPods?: boolean;
}

export function modelOf(world: World, course: Course, { takeShortcuts = true, slowPods = false }: Options): Model {
  const script = scriptOf(world, course);
  const none = { endsAtOnce: false, startsAtOnce: false, createdAtOnceFrom: Infinity };
  const shortcuts = world.workloads.map((workload) => (takeShortcuts ? shortcutsFor(workload, world, script) : none));
  return { ...world, script, shortcuts, slowPods, servedPorts: servedPortsOf(world) };
}

function shortcutsFor(workload: Workload, { workloads }: World, script: Action[]): Shortcuts {
  const { template, nextTemplate, part } = workload;
  const templatesOf = (owner: Workload): Template[] => [owner.template, owner.nextTemplate];
  const isSelectedBy = (terms: 'near' | 'spread'): boolean =>
    workloads.some((owner) =>
      templatesOf(owner).some(({ spec }) => spec[terms]?.some(({ app = owner.app }) => app === workload.app)),
    );
  const podsAreCounted = script.some((action) => action.act === 'assert' && action.assertion.field === 'podsOnNode');
  const prioritiesDiffer = workloads.flatMap(templatesOf).some(({ priority }) => priority !== template.priority);
  const sharesBudget = workload.budgets.some(({ members }) => members.length > 1);
  const lastChange = script.findLastIndex((action) =>
    'workload' in action ? action.workload === workload : action.act === 'sync' && workload.write,
  );
  const createdAtOnceFrom = part.kind === 'StatefulSet' ? lastChange + 1 : 0;
  const mayBeRefused = workload.quotas.length > 0 || template.neededToExist.flat().some(({ write }) => write);
  const isOrdinary = !workload.tiedTo && workload.crashing.length === 0 && part.kind !== 'DaemonSet';
  return {
    endsAtOnce: !(prioritiesDiffer || podsAreCounted || sharesBudget || isSelectedBy('near')),
    startsAtOnce: !(
      template.volume ||
      nextTemplate.volume ||
      podsAreCounted ||
      isSelectedBy('near') ||
      isSelectedBy('spread')
    ),
    createdAtOnceFrom: mayBeRefused || sharesBudget || !isOrdinary ? Infinity : createdAtOnceFrom,
  };
}
