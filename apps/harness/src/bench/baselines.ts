// The least that a program can do with the same input.
import { type Call, node } from './measure.js';

const PARSE = "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))";

const EACH_LINE = `
function eachLine(path, visit) {
  const bytes = fs.readFileSync(path);
  for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) visit(bytes.toString('utf8', start, end));
}`;

const HASH_FILES = `
const { hash } = require('node:crypto');
for (const name of fs.readdirSync(process.argv[1], { recursive: true }))
  if (name.endsWith('.js')) hash('sha256', fs.readFileSync(path.join(process.argv[1], name)));`;

const HASH_LINES = `${EACH_LINE}
const { hash } = require('node:crypto');
for (const name of fs.readdirSync(process.argv[1]))
  eachLine(path.join(process.argv[1], name), (line) => JSON.parse(line) && hash('sha256', line));`;

export const emptyNode = (): Call => node('-e', '0');

export const parse = (dump: string): Call => node('-e', PARSE, dump);
export const hashFiles = (folder: string): Call => node('-e', HASH_FILES, folder);
export const hashLines = (folder: string): Call => node('-e', HASH_LINES, folder);
