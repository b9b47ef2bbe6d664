import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { joinWords } from '@planproof/contract';
import { findProgram } from '../process/programs.js';
import type { EarlyExit } from '../result.js';
import { Scratch } from '../workspace/scratch.js';
import { readCargoTest } from './cargo.js';
import { readGoTest } from './go.js';
import { NODE_HOOKS } from './node-hooks.js';
import { PYTHON_HOOKS } from './python-hooks.js';
import { CUT, type TestReport } from './report.js';

type Variables = Record<string, string>;

const WRAPPED = ['go', 'cargo'];

export interface Heard extends Partial<TestReport> {
  exits: EarlyExit[];
}

/** Has each test runner that a command starts, at any depth, report its tests by name into a folder of ours. */
export class TestListener {
  readonly #scratch = new Scratch();
  readonly folder = this.#scratch.path;
  readonly #reports = join(this.folder, 'reports');

  constructor() {
    for (const name of ['reports', 'python', 'bin']) mkdirSync(join(this.folder, name));
    for (const [name, text] of Object.entries({ ...NODE_HOOKS, ...PYTHON_HOOKS })) {
      writeFileSync(join(this.folder, name), text);
    }
  }

  /** The command and its variables, with the hooks in place. */
  attach([program, ...args]: [string, ...string[]], env: Variables, cwd: string) {
    const bin = join(this.folder, 'bin');
    const isWrapped = WRAPPED.includes(basename(program));
    for (const name of WRAPPED) {
      const real = findProgram(basename(program) === name ? program : name, env.PATH, cwd);
      const command = real && joinWords([process.execPath, join(this.folder, 'native.cjs'), name, real]);
      if (command) writeFileSync(join(bin, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
    }
    const before = (value: string, separator: string, name: string): Variables => ({
      [name]: env[name] ? value + separator + env[name] : value,
    });
    const junit = joinWords([`--junitxml=${join(this.#reports, 'pytest.xml')}`]);
    const variables: Variables = {
      ...env,
      ...before(bin, delimiter, 'PATH'),
      ...before(`--require ${JSON.stringify(join(this.folder, 'preload.cjs'))}`, ' ', 'NODE_OPTIONS'),
      ...before(join(this.folder, 'python'), delimiter, 'PYTHONPATH'),
      ...before(junit, ' ', 'PYTEST_ADDOPTS'),
      PLANPROOF_PYTEST_JUNIT: junit,
      // A result from a task runner's cache has no names, and says nothing of a flaky test.
      TURBO_FORCE: 'true',
      NX_SKIP_NX_CACHE: 'true',
    };
    const argv: [string, ...string[]] = [isWrapped ? join(bin, basename(program)) : program, ...args];
    return { argv, env: variables };
  }

  /** What was reported, with paths from the top of `workspace`. `junit` is a file or folder that the command writes. */
  async read(workspace: string, junit: string | undefined): Promise<Heard> {
    const local = (text: string): string => text.replaceAll(`${workspace}/`, '').replaceAll(workspace, '.');
    const files = filesIn(this.#reports);
    const exits = files
      .filter((file) => file.endsWith('.exit'))
      .flatMap<EarlyExit>((file) => jsonOf(readFileSync(file, 'utf8')) ?? [])
      .map(({ script, from }) => ({ script: local(script), from: local(from) }));
    const reportFiles = junit === undefined ? files : this.#writtenSinceStart(resolve(workspace, junit));
    const reports = (await Promise.all(reportFiles.map(readReports))).flat();
    if (junit !== undefined && reports.length === 0) reports.push(CUT);
    if (reports.length === 0) return { exits };
    return {
      exits,
      isCut: reports.some(({ isCut }) => isCut),
      tests: reports.flatMap(({ tests }) =>
        tests.map(({ file, name, status }) => ({ file: local(file), name: local(name), status })),
      ),
    };
  }

  close(): void {
    this.#scratch.remove();
  }

  /** A report that an earlier run left is no report. */
  #writtenSinceStart(path: string): string[] {
    if (!existsSync(path)) return [];
    const began = statSync(join(this.folder, 'preload.cjs')).ctimeMs;
    const files = statSync(path).isDirectory() ? filesIn(path).filter((file) => file.endsWith('.xml')) : [path];
    return files.filter((file) => statSync(file).ctimeMs >= began);
  }
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

function jsonOf<Value>(text: string): Value | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readReports(file: string): Promise<TestReport[]> {
  if (file.endsWith('.exit')) return [];
  const text = new TextDecoder().decode(readFileSync(file));
  if (file.endsWith('.go')) return [{ tests: [], isCut: false }, ...readGoTest(text)];
  if (file.endsWith('.cargo')) return [{ tests: [], isCut: false }, ...readCargoTest(stripVTControlCharacters(text))];
  if (!file.endsWith('.json')) return [(await import('./junit.js')).readJunit(text) ?? []].flat();
  const tests = jsonOf<TestReport['tests']>(text);
  return [tests ? { tests, isCut: false } : CUT];
}
