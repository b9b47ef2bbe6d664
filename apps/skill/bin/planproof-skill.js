#!/usr/bin/env node
import { isInstallerCall, runInstaller } from '../dist/main.js';

const argv = process.argv.slice(2);
if (isInstallerCall(argv)) process.exitCode = runInstaller(argv, process.cwd(), process.env, console);
else await (await import('#planproof')).runProcess(argv);
