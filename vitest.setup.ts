import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test may reach the cluster or the keys of whoever runs it.
const home = mkdtempSync(join(tmpdir(), 'planproof-test-'));
process.env.KUBECONFIG = join(home, 'kubeconfig');
process.env.KUBERC = 'off';
process.env.PLANPROOF_HOME = join(home, 'state');
afterAll(() => rmSync(home, { recursive: true, force: true }));
