import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Environment, sha256 } from '@planproof/evidence';
import { checkEnvironment } from '@planproof/runner';
import { NO_SETTINGS, settingsDigest } from './test-config.js';

/** Variables that make a runtime load other code, or a test runner do something else. */
const START_UP = new RegExp(
  `^(?:${[
    'NODE_(?:OPTIONS|PATH)|BUN_OPTIONS|MOCHA_OPTIONS|YARN_(?:SCRIPT_SHELL|RC_FILENAME)',
    'PYTHON(?:PATH|HOME|STARTUP|OPTIMIZE|USERBASE|PYCACHEPREFIX|PLATLIBDIR|WARNINGS)',
    'PYTEST_(?:ADDOPTS|PLUGINS|DISABLE_PLUGIN_AUTOLOAD)|TOX_SKIP_ENV|COREPACK_HOME|BUNDLE_GEMFILE',
    'LD_(?:PRELOAD|LIBRARY_PATH|AUDIT)|DYLD_\\w+|BASH_ENV|SHELLOPTS|BASH_FUNC_.*|ZDOTDIR',
    'RUBY(?:OPT|LIB)|SPEC_OPTS|PERL5(?:OPT|LIB)|PHPRC|DOTNET_STARTUP_HOOKS',
    'JAVA_TOOL_OPTIONS|_JAVA_OPTIONS|JDK_JAVA_OPTIONS|CLASSPATH|MAVEN_(?:OPTS|ARGS)|GRADLE_OPTS',
    'GO(?:FLAGS|ENV|WORK)|RUSTFLAGS|RUSTC(?:_WRAPPER)?|CARGO_TARGET_\\w+_RUNNER|(?:GNU)?MAKEFLAGS|MAKEFILES',
  ].join('|')})$`,
);

/** Each start-up variable that is set, with a digest: the value can hold a secret. */
export function startUpVariables(env: Environment): Record<string, string> {
  const set = Object.entries(checkEnvironment(env)).filter(([name, value]) => value !== '' && START_UP.test(name));
  const variables = Object.fromEntries(set.map(([name, value]) => [name, sha256(value)]));
  // `script-shell=true` in this file makes every `npm test` pass.
  const npmrc = settingsDigest(join(env.HOME ?? homedir(), '.npmrc'), { tools: [] }) ?? NO_SETTINGS;
  return npmrc === NO_SETTINGS ? variables : { ...variables, '~/.npmrc': npmrc };
}
