import { join, posix } from 'node:path';
import { type Check, isProcessCheck } from '@planproof/contract';
import { argvOf } from '@planproof/runner';
import { packageOf, runsScript } from './test-config.js';

const PACKAGE_MANAGERS = new Set(['npm', 'npx', 'pnpm', 'yarn', 'bun', 'bunx', '--run']);
const SHELL = /(^|\/)(ba|da|z|k)?sh$/;
const INTERPRETER = /^(node|tsx|ts-node|bun|python3?|ruby|(ba|z)?sh)$/;
const CHECKING_SCRIPT = /^(test|check|verify|lint|e2e)/;

/** What one command check can start, as far as its words and the package scripts that they name show it. */
export interface Reach {
  cwd: string;
  program: string;
  words: string[];
  /** A package manager runs it, and puts node_modules/.bin before PATH. */
  inPackage: boolean;
  /** The first word of each command in those scripts. */
  commands: string[];
  /** What a package's test script runs. Whatever its name, it decides what passes. */
  judges: string[];
  /** The file that it runs, if it gives that file no arguments. */
  script?: string | undefined;
}

/** A rough reading of shell text. A word too many costs a needless pin, and nothing else. */
const commandsIn = (script: string): string[][] =>
  script
    .split(/[;&|()`\n]+/)
    .map((command) => command.split(/[\s<>'"]+/).filter((word) => word && !/^\w+=/.test(word)));

function scriptOf([program, ...args]: [string, ...string[]]): string | undefined {
  if (!INTERPRETER.test(posix.basename(program))) return args.length === 0 ? program : undefined;
  return args.slice(0, -1).every((arg) => arg.startsWith('-')) ? args.at(-1) : undefined;
}

function reachOfOne(argv: [string, ...string[]], cwd: string, root: string): Reach {
  const inShell = argv.some((word) => SHELL.test(word));
  const commands = inShell ? argv.filter((_, at) => /^-\w*c$/.test(argv[at - 1] ?? '')).flatMap(commandsIn) : [];
  const words = new Set([...argv, ...commands.flat()]);
  const judges: string[] = [];
  const inPackage = [...words].some((word) => PACKAGE_MANAGERS.has(posix.basename(word)));
  if (inPackage) {
    const scripts = new Map(Object.entries(packageOf(join(root, cwd, 'package.json'))?.scripts ?? {}));
    for (const word of words.add('sh').add('node')) {
      for (const name of [...scripts.keys()].filter((it) => runsScript(word, it))) {
        for (const command of commandsIn(String(scripts.get(name) ?? ''))) {
          commands.push(command);
          for (const next of command) words.add(next);
          const [first = '', second = ''] = command.filter((it) => !it.startsWith('--experimental'));
          if (CHECKING_SCRIPT.test(name)) judges.push(INTERPRETER.test(first) ? second : first);
        }
      }
    }
  }
  return {
    cwd,
    program: argv[0],
    words: [...words],
    inPackage,
    commands: commands.flatMap((it) => it.slice(0, 1)),
    judges,
    script: scriptOf(argv),
  };
}

export function reachOf(checks: readonly Check[], root: string, path: string | undefined): Reach[] {
  const calls = checks
    .filter(isProcessCheck)
    .map((check) => ({ argv: argvOf(check, path, join(root, check.cwd)), cwd: check.cwd }));
  const distinct = new Map(calls.map((call) => [JSON.stringify(call), call]));
  return [...distinct.values()].map(({ argv, cwd }) => reachOfOne(argv, cwd, root));
}
