// Plans as an operator writes them, with no help from the planner.
import type { Plan } from '@planproof/kernel';
import { cordon, drain, plan, uncordon, wait } from '@planproof/testkit';

export const upgrade = (names: string[]): Plan =>
  plan(
    [],
    names.flatMap((name) => [cordon(name), drain(name, 'budgets'), wait(), uncordon(name)]),
  );

export const drainOne = (name: string): Plan => plan([], [cordon(name), drain(name, 'budgets'), wait()]);
