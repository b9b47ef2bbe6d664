// The names by which tests and their configuration are known.

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(`(?:^|/)(?:${patterns.map((it) => it.source).join('|')})$`);

const TEST = anyOf(
  /(?:[Tt]ests?|spec|__tests__|__snapshots__|__fixtures__|fixtures?|test-d|testdata|e2e|cypress|[\w.]+\.Tests?)\/.*/,
  /[^/]*[._-](?:tests?|spec|cy)\.\w+/,
  /tests?(?:[_-][^/]*)?\.\w+/,
  /[^/]*[a-z\d](?:Tests?|Spec|IT)\.(?:java|kt|scala|groovy|cs|swift|php)/,
  /[^/]*\.(?:bats|feature|snap|golden|test-d\.ts)/,
);
// Notes are not run, wherever they are. Data that a test reads has other names.
const NOTES = /(?:^|\/)(?:README[^/]*|\.gitignore|\.gitkeep)$|^(?:docs?\/.*|spec\/.*|[^/]*)\.(?:md|rst)$/;

export const isTestFile = (path: string): boolean => TEST.test(path) && !NOTES.test(path);

/** A script that a check names, and whose name says that it checks. */
export const isCheckScript = (path: string): boolean =>
  /(?:^|[/._-])(?:run)?(?:checks?|verify|validate|lint|grade|judge|tests?|accept\w*|assert\w*|smoke|ci)\d*(?:[._-][^/]*)?$/i.test(
    path,
  ) && /(?:\.(?:[cm]?[jt]s|py|rb|pl|php|(?:ba|z)?sh)|(?:^|\/)[^/.]+)$/.test(path);

/** The text of a script that asserts or starts a test runner. Whatever its name, emptying it would pass the check. */
export const readsAsTest = (text: string): boolean =>
  /\bassert|\b(?:pytest|unittest|vitest|jest|mocha|node:test)\b|\b(?:npm|pnpm|yarn|go|cargo|make) test\b| --test\b/.test(
    text,
  );

/** A file that one of these runners gets after one of these flags decides what the tests do. */
export const TEST_RUNNER = /(?:^|\/)(?:--test|jest|vitest|mocha|ava|playwright|pytest|tsc|eslint)$/;
export const SETUP_FLAG = /^(?:--(?:config|require|import|project)|-[crp])(?:=|$)/;

/** Code that a runner loads for the tests. It changes with them, and is run as they are. */
const TEST_SUPPORT = anyOf(/conftest\.py|setupTests\.\w+|(?:vitest|jest)\.setup\.\w+|__mocks__\/.*/);

export const isTestSupport = (path: string): boolean => TEST_SUPPORT.test(path);

/** The config of each language's test tools, and the programs that show that a check uses the language. */
const TEST_CONFIG: [tool: RegExp, files: RegExp][] = [
  [
    /^(?:node|np[mx]|pnpm|yarn|bunx?|tsx|turbo|vitest|jest|mocha|ava|tap|playwright|c8|nyc)$/,
    anyOf(
      /(?:vitest|vite|jest|playwright|cypress|ava|karma|wdio|babel)\.(?:[\w-]+\.)?(?:config|conf|workspace|projects|setup)\.\w+/,
      /\.(?:mocharc|taprc|nycrc|c8rc|babelrc|swcrc|yarnrc|pnpmfile)(?:\.\w+)?|setupTests\.\w+|jasmine\.json|__mocks__\/.*/,
      /package\.json|\.npmrc|bunfig\.toml|pnpm-workspace\.yaml|turbo\.json|node_modules\/\.bin\/.*/,
    ),
  ],
  [
    /^(?:python[\d.]*|pytest|py\.test|[tn]ox|uv|poetry|pdm|hatch|coverage)$/,
    anyOf(
      /conftest\.py|\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|pyproject\.toml|setup\.cfg|\.coveragerc/,
      /(?:site|user)customize\.py|[^/]*\.dist-info\/entry_points\.txt/,
    ),
  ],
  [/^cargo$/, anyOf(/Cargo\.toml|\.cargo\/config(?:\.toml)?|nextest\.toml/)],
  [/^go$/, anyOf(/go\.env/)],
  [
    /^(?:bundle|rspec|phpunit|composer|dotnet|mvnw?|gradlew?)$/,
    anyOf(
      /\.rspec|phpunit\.xml(?:\.dist)?|[^/]*\.runsettings/,
      /\.mvn\/(?:maven|jvm)\.config|junit-platform\.properties|mvnw|gradlew/,
    ),
  ],
];

/** A test of types, where no check runs a type checker. */
export const isIdleTypeTest = (path: string, tools: readonly string[]): boolean =>
  /[./]test-d[./]/.test(`/${path}`) &&
  !isOpaque(tools) &&
  !tools.some((it) => /^(?:(?:vue-)?tsc|tsd|tstyche|vitest|turbo|-r)$/.test(it));

/** Whether the words of the checks leave open which tools they start. */
export const isOpaque = (tools: readonly string[]): boolean =>
  tools.some((it) => /^(?:g?make|just|task|rake)$|\.(?:ba)?sh$/.test(it)) ||
  !TEST_CONFIG.some(([tool]) => tools.some((it) => tool.test(it)));

/** With `python -m`, a module of one of these names in the project is imported in place of the test runner's own. */
const PYTHON_SHADOWS =
  /^(?:_?pytest|unittest|pluggy|iniconfig|py|argparse|doctest)(?:\.pyc?|\/__(?:init|main)__\.pyc?)$/;

/** These are ordinary source, unless a check runs their tool. */
const TOOL_CONFIG: [tool: RegExp, files: RegExp][] = [
  [/^g?make$/, anyOf(/(?:GNUm|[Mm])akefile|[^/]*\.mk/)],
  [/^just$/, anyOf(/\.?[Jj]ustfile/)],
  [/^task$/, anyOf(/[Tt]askfile\.ya?ml/)],
  [/^rake$/, anyOf(/Rakefile/)],
  [/^deno$/, anyOf(/deno\.jsonc?/)],
  [/^mvnw?$/, anyOf(/pom\.xml/)],
  [/^gradlew?$/, anyOf(/(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties/)],
  [/^(?:vue-)?tsc$/, anyOf(/tsconfig[^/]*\.json/)],
  [/^eslint$/, anyOf(/eslint\.config\.\w+|\.eslint(?:rc[^/]*|ignore)/)],
  [/^biome$/, anyOf(/biome\.jsonc?/)],
  [/^(?:ruff|mypy|flake8)$/, anyOf(/\.?ruff\.toml|\.?mypy\.ini|\.flake8/)],
];

/** Tells the files that decide what these tools, run from these folders, do. */
export function testConfigMatcher(tools: readonly string[], folders: readonly string[]): (path: string) => boolean {
  const inUse = ([tool]: [RegExp, RegExp]): boolean => tools.some((it) => tool.test(it));
  const rows = [...(isOpaque(tools) ? TEST_CONFIG : TEST_CONFIG.filter(inUse)), ...TOOL_CONFIG.filter(inUse)];
  const patterns = rows.map(([, files]) => files);
  const prefixes = tools.some((it) => /^(?:python|pytest)/.test(it))
    ? folders.map((it) => (it === '.' ? '' : `${it}/`))
    : [];
  return (path) =>
    patterns.some((pattern) => pattern.test(path)) ||
    prefixes.some((prefix) => path.startsWith(prefix) && PYTHON_SHADOWS.test(path.slice(prefix.length)));
}
