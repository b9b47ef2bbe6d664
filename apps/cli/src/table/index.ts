import type { CallOf, CommandSpec } from '../frame/spec.js';
import { agents } from './agents.js';
import { checking } from './checking.js';
import { executing } from './executing.js';
import { planning } from './planning.js';
import { shell } from './shell.js';
import { tasks } from './tasks.js';

const groups = {
  'Check a change plan': checking,
  'Make a change plan': planning,
  'Run a change plan': executing,
  'Prove that a task is done': tasks,
  'Connect an agent': agents,
  'Set up your shell and editor': shell,
};

export const GROUPS: Record<string, readonly CommandSpec[]> = groups;
export const COMMANDS: readonly CommandSpec[] = Object.values(GROUPS).flat();

type Command = (typeof groups)[keyof typeof groups][number];
export type CommandName = Command['name'];

/** The arguments and options of a command, typed from its row. */
export type Call<Name extends CommandName> = CallOf<Extract<Command, { name: Name }>>;
