#!/usr/bin/env node
require('../dist/run-process.cjs').runProcess();
