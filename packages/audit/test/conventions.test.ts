import { expect, it } from 'vitest';
import { isCheckScript, isIdleTypeTest, isTestFile, testConfigMatcher } from '../src/baseline/conventions.js';

const names = (text) => text.trim().split(/\s+/);

it.each([
  [
    'tests',
    isTestFile,
    `src/a.test.ts a.spec.jsx test.js test_a.py pkg/a_test.go spec/a_spec.rb tests/data/in.csv src/__tests__/a.js
     src/test/java/A.java AppTest.kt App.Tests/A.cs __snapshots__/a.snap pkg/testdata/a.md login.feature`,
    'src/latest.js contest.py attestation/a.js src/inspect.ts tests/README.md docs/test.md spec/v1.md test-plan.md testing.py',
  ],
  [
    'type tests that no check reads',
    (path) => isIdleTypeTest(path, ['node']) && !isIdleTypeTest(path, ['node', 'tsd']),
    'a.test-d.ts test-d/a.ts',
    'a.test.ts',
  ],
  [
    'scripts that check',
    isCheckScript,
    'check.js scripts/verify_output.py run-tests.sh bin/ci check2.mjs',
    'checkout.js fib.js check.txt src/pci.js',
  ],
  [
    "the test config of a check's own language",
    testConfigMatcher(['npm'], ['.']),
    'vitest.config.ts package.json .npmrc',
    'tests/conftest.py pyproject.toml Cargo.toml',
  ],
  [
    'the test config of any language, behind a script',
    testConfigMatcher(['sh', 'all.sh'], ['.']),
    'vitest.config.ts app/jest.e2e.config.js .mocharc.yml tests/conftest.py pytest.ini .cargo/config.toml sitecustomize.py',
    'Makefile tsconfig.json pytest.py src/config.js webpack.config.js',
  ],
  [
    'the config of the tools that a check runs',
    testConfigMatcher(['make', 'tsc', 'python3'], ['.', 'api']),
    'Makefile tsconfig.build.json pytest.py api/unittest/__init__.py',
    'eslint.config.js lib/pytest.py',
  ],
])('knows %s', (_, matches, yes, no) => {
  expect(names(`${yes} ${no}`).filter(matches)).toEqual(names(yes));
});
