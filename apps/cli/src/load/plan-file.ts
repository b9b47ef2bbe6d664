import { type Document, fileLabel, parseDocument, readText, validate } from '@planproof/input';
import { type Plan, planSchema } from '@planproof/kernel';
import type { Io } from '../frame/io.js';
import { refuseOtherKind, wholeFileError } from './file-kinds.js';

export async function planFrom(document: Document): Promise<Plan> {
  if (document.value === null) {
    const fix = 'Write a plan into it, or let `planproof propose` make one.';
    throw wholeFileError(document.file, 'the file is empty', fix);
  }
  return validate(planSchema, await refuseOtherKind(document, 'a change plan'));
}

export const isScript = (path: string, text: string): boolean =>
  /\.(ba)?sh$/i.test(path) ||
  (!/\.(ya?ml|json)$/i.test(path) &&
    (text.startsWith('#!') || (!text.includes('planproof/v1') && /\bkubectl\s/.test(text))));

export const loadPlan = async (path: string, io: Io): Promise<Plan> => planIn(await readText(path, io), path);

export async function planIn(text: string, path: string): Promise<Plan> {
  if (!isScript(path, text)) return planFrom(await parseDocument(text, fileLabel(path)));
  const fix = 'Only `planproof check` reads scripts. `planproof propose` makes a plan.';
  throw wholeFileError(path, 'this is a script, but a change plan belongs here', fix);
}
