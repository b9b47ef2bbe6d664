// Files that run inside the project's own Node processes. NODE_OPTIONS loads `preload.cjs` into each, however many
// scripts lie between the check and its runner. They are text here, so that a bundle needs no file beside it.

const report = `
const fs = require('node:fs');
const path = require('node:path');

// A runner that the tests themselves start is no part of the suite.
exports.isNested = process.env.PLANPROOF_IN_RUNNER !== undefined;
exports.enterRunner = () => {
  process.env.PLANPROOF_IN_RUNNER = '1';
  const others = (process.env.NODE_OPTIONS || '').replace('--require ' + JSON.stringify(path.join(__dirname, 'preload.cjs')), '');
  if (others.trim()) process.env.NODE_OPTIONS = others.trim();
  else delete process.env.NODE_OPTIONS;
};
exports.newFile = (kind) => path.join(__dirname, 'reports', process.hrtime.bigint() + '.' + process.pid + '.' + kind);

// The file stays empty, and so shows a cut report, unless the runner gets to its end.
exports.begin = () => {
  if (!process.env.PLANPROOF_REPORT) fs.writeFileSync((process.env.PLANPROOF_REPORT = exports.newFile('json')), '');
};
exports.end = (tests) => fs.writeFileSync(process.env.PLANPROOF_REPORT, JSON.stringify(tests));
exports.result = (file, names, status) => ({ file: file || '', name: names.join(' > '), status });
`;

const preload = String.raw`
const fs = require('node:fs');
const path = require('node:path');
const report = require('./report.cjs');

const attempt = (action) => { try { return action(); } catch { return ''; } };
const entry = attempt(() => require.resolve(process.argv[1])) || process.argv[1] || '';
const args = process.argv.slice(2);
const has = (pattern) => args.some((arg) => pattern.test(arg));
const reporter = (name) => path.join(__dirname, name);

// Each goes on past a failure, so that every test has a result.
const RUNNERS = {
  vitest() {
    if (/^(list|bench|init)$/.test(args[0])) return undefined;
    const shown = has(/^--reporter/) ? [] : ['--reporter=default'];
    return [...shown, '--reporter=' + reporter('vitest.mjs'), ...(has(/^--bail/) ? [] : ['--bail=0'])];
  },
  jest() {
    if (has(/^--(listTests|showConfig|clearCache|init)$/)) return undefined;
    const shown = has(/^--reporters/) ? [] : ['--reporters=default'];
    return [...(has(/^(--bail|-b$)/) ? [] : ['--bail=0']), ...shown, '--reporters=' + reporter('jest.cjs')];
  },
  mocha() {
    const at = args.findIndex((arg) => /^(-R|--reporter)(=|$)/.test(arg));
    const [own] = at < 0 ? ['spec'] : args.splice(at, args[at].includes('=') ? 1 : 2).slice(-1);
    process.env.PLANPROOF_MOCHA = JSON.stringify([entry, own.replace(/^-.*=/, '')]);
    args.splice(0, args.length, ...args.filter((arg) => !/^(-b|--bail)$/.test(arg)));
    return ['--no-bail', '--reporter=' + reporter('mocha.cjs')];
  },
};
RUNNERS['jest-cli'] = RUNNERS['react-scripts'] = RUNNERS.jest;

function addReporter(name) {
  if (has(/^(--version|--help|-h)$/) || (name === 'react-scripts' && args[0] !== 'test')) return;
  const flags = RUNNERS[name]();
  if (!flags) return;
  args.splice(args.includes('--') ? args.indexOf('--') : args.length, 0, ...flags);
  process.argv.splice(2, Infinity, ...args);
  report.begin();
  report.enterRunner();
}

// Node reads its reporter flags before any code runs, so it must start again.
function restartWithReporter() {
  const given = [...(process.env.NODE_OPTIONS || '').split(' '), ...process.execArgv];
  const count = (flag) => given.filter((word) => word.split('=')[0] === flag).length;
  const toOutput = '--test-reporter-destination=stdout';
  const flags = [
    ...(count('--test-reporter') === 0 ? ['--test-reporter=' + (parseInt(process.versions.node) < 23 ? 'tap' : 'spec')] : []),
    ...(count('--test-reporter-destination') === 0 ? [toOutput] : []),
    '--test-reporter=' + reporter('node-test.cjs'),
    toOutput,
  ];
  const { status, signal } = require('node:child_process').spawnSync(
    process.execPath,
    [...flags, ...process.execArgv, ...process.argv.slice(1)],
    { stdio: 'inherit' },
  );
  if (signal) process.kill(process.pid, signal);
  process.exit(status === null ? 1 : status);
}

// To node:test, and to a check that reads only the exit code, a script that is ended early with 0 has passed.
function watchExit() {
  process.on('exit', (code) => {
    Error.stackTraceLimit = 50;
    Error.prepareStackTrace = (_, frames) => frames.map((frame) => frame.getFileName());
    const files = new Error().stack;
    Error.prepareStackTrace = undefined;
    const caller = [].concat(files).slice(1).find((file) => file && !/^node:|[\\/]node_modules[\\/]/.test(file));
    if (code !== 0 || !caller) return;
    const from = caller.startsWith('file:') ? require('node:url').fileURLToPath(caller) : caller;
    attempt(() => fs.writeFileSync(report.newFile('exit'), JSON.stringify({ script: entry, from })));
  });
}

// Codex's sandbox refuses getsockname. Node then takes a child's output socket for an unknown kind, and drops all that is
// written to it (lib/internal/bootstrap/switches/is_main_thread.js), the results of node:test too.
function keepOutput(name, fd) {
  const { get } = Object.getOwnPropertyDescriptor(process, name);
  const write = (chunk, _, done) => done(void attempt(() => fs.writeFileSync(fd, chunk)));
  const opened = () => {
    const stream = get.call(process);
    if (stream.constructor.name === 'Writable') stream._write = write;
    return stream;
  };
  if (get) Object.defineProperty(process, name, { get: opened });
}

if (!report.isNested && require('node:worker_threads').isMainThread) {
  keepOutput('stdout', 1);
  keepOutput('stderr', 2);
  const runner = /[\\/](vitest|jest|jest-cli|mocha|react-scripts)[\\/](?:bin[\\/][^\\/]+|vitest\.mjs)$/.exec(entry);
  const isScript = entry !== '' && !/[\\/]node_modules[\\/]/.test(entry) && !process.env.PLANPROOF_IN_SCRIPT;
  const isParent = process.execArgv.includes('--test');
  if (process.env.NODE_TEST_CONTEXT) {
    report.enterRunner();
    watchExit();
  } else if (runner) addReporter(runner[1]);
  else if (/[\\/]pnpm(\.c?js|\.mjs)?$/.test(entry)) process.env.npm_config_bail = process.env.pnpm_config_bail = 'false';
  else if (process.execArgv.includes('--test-reporter=' + reporter('node-test.cjs'))) {
    if (!isParent) {
      report.enterRunner();
      watchExit();
    }
  } else if (isParent || (isScript && !process.send && /['"]node:test['"]/.test(attempt(() => fs.readFileSync(entry, 'latin1'))))) {
    if (process.allowedNodeEnvironmentFlags.has('--test-reporter')) restartWithReporter();
  } else if (isScript) {
    process.env.PLANPROOF_IN_SCRIPT = '1';
    watchExit();
  }
}
`;

// https://nodejs.org/api/test.html#custom-reporters
const nodeTest = `
const fs = require('node:fs');
const path = require('node:path');
const report = require('./report.cjs');

module.exports = async function* (events) {
  if (report.isNested) {
    for await (const _ of events);
    return;
  }
  const target = report.newFile('json');
  fs.writeFileSync(target, '');
  const tests = [];
  const names = [];
  for await (const { type, data } of events) {
    if (type === 'test:start') names.splice(data.nesting, Infinity, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { error, type: kind } = data.details || {};
    const isSkipped = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
    const status = isSkipped ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
    const isFile = data.nesting === 0 && path.resolve(data.name) === data.file;
    const file = data.file && data.file.startsWith('file:') ? require('node:url').fileURLToPath(data.file) : data.file;
    if (error && error.failureType === 'subtestsFailed') continue;
    // A file that does not use node:test is one test, which its exit code decides.
    if (isFile && !fs.readFileSync(file, 'latin1').includes('node:test')) tests.push(report.result(file, [path.basename(file)], status));
    else if (!isFile && kind !== 'suite') tests.push(report.result(file, [...names.slice(0, data.nesting), data.name], status));
    else if (status === 'failed') tests.push(report.result(file, [], status));
  }
  fs.writeFileSync(target, JSON.stringify(tests));
};
`;

// Vitest 3 has both hooks, and the versions before and after it have one each.
const vitest = `
import { createRequire } from 'node:module';
const report = createRequire(import.meta.url)('./report.cjs');

function resultsOf(task, file, names) {
  const { state, errors = [] } = task.result || {};
  if (!task.tasks) return [report.result(file, names, { pass: 'passed', fail: 'failed' }[state] || 'skipped')];
  const own = state === 'fail' && errors.length > 0 ? [report.result(file, [], 'failed')] : [];
  return [...own, ...task.tasks.flatMap((child) => resultsOf(child, file, [...names, child.name]))];
}

export default class {
  onInit(vitest) {
    this.state = vitest.state;
  }
  onFinished() {
    const tests = this.state.getFiles().flatMap((it) => resultsOf(it, it.filepath, it.projectName ? [it.projectName] : []));
    report.end([...tests, ...this.state.getUnhandledErrors().map(() => report.result('', [], 'failed'))]);
  }
  onTestRunEnd() {
    this.onFinished();
  }
}
`;

// https://jestjs.io/docs/configuration#custom-reporters
const jest = `
const report = require('./report.cjs');

module.exports = class {
  onRunComplete(_, { testResults: files }) {
    report.end(files.flatMap(({ testFilePath: file, testExecError, testResults }) => [
      ...(testExecError ? [report.result(file, [], 'failed')] : []),
      ...testResults.map(({ ancestorTitles, title, status }) =>
        report.result(file, [...ancestorTitles, title], status === 'passed' || status === 'failed' ? status : 'skipped')),
    ]));
  }
};
`;

// Mocha takes one reporter, so this one starts the project's own.
const mocha = `
const { createRequire } = require('node:module');
const path = require('node:path');
const report = require('./report.cjs');

module.exports = function (runner, options) {
  const [entry, name] = JSON.parse(process.env.PLANPROOF_MOCHA);
  const load = createRequire(path.resolve('package.json'));
  const { reporters } = createRequire(entry)('..');
  const Own = reporters[name] || load(require('node:fs').existsSync(name) ? path.resolve(name) : name);
  const tests = [];
  const note = (status) => (test) => {
    const file = test.file || (test.parent && test.parent.file);
    tests.push(report.result(file, test.type === 'hook' ? [] : test.titlePath(), status));
  };
  runner.on('pass', note('passed')).on('fail', note('failed')).on('pending', note('skipped'));
  runner.on('end', () => report.end(tests));
  return new Own(runner, options);
};
`;

// Stands first on PATH for go and cargo, which take no such flags from the environment for one subcommand alone.
const native = String.raw`
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const report = require('./report.cjs');

const [kind, program, ...args] = process.argv.slice(2);
const at = args.findIndex((arg) => !arg.startsWith('+'));
const isTest = /^(test|t)$/.test(args[at]) && !args.some((arg) => /^--?(c|n|h|help|list|no-run)(=|$)/.test(arg));

/** As the go command would print it: of the tests that pass, nothing. */
function goOutput(text) {
  const isVerbose = args.some((arg) => /^-(test\.)?v$/.test(arg));
  const events = text.split('\n').map((line) => { try { return JSON.parse(line) || {}; } catch { return { Output: line && line + '\n' }; } });
  const quiet = new Set(events.filter(({ Action }) => Action === 'pass' || Action === 'skip').map((it) => it.Package + it.Test));
  const isShown = (it) => isVerbose || !it.Test || !(quiet.has(it.Package + it.Test) || /^=== /.test(it.Output));
  return events.filter(isShown).map(({ Output }) => Output || '').join('');
}

function run(words, options) {
  const { status } = spawnSync(program, words, { stdio: 'inherit', ...options });
  process.exitCode = status === null ? 1 : status;
}

if (report.isNested || !isTest) run(args);
else {
  const file = report.newFile(kind);
  const output = fs.openSync(file, 'w');
  const flags = kind === 'go' ? ['-json', '-count=1'] : ['--no-fail-fast'];
  const rest = args.slice(at + 1).filter((arg) => !/^(-q|--quiet|-failfast|--no-fail-fast)$/.test(arg));
  report.enterRunner();
  run([...args.slice(0, at + 1), ...flags, ...rest], { stdio: ['ignore', output, output], env: { ...process.env, CARGO_TERM_QUIET: 'false' } });
  const text = fs.readFileSync(file, 'utf8');
  process.stdout.write(kind === 'go' && !args.includes('-json') ? goOutput(text) : text);
}
`;

export const NODE_HOOKS = {
  'report.cjs': report,
  'preload.cjs': preload,
  'node-test.cjs': nodeTest,
  'vitest.mjs': vitest,
  'jest.cjs': jest,
  'mocha.cjs': mocha,
  'native.cjs': native,
};
