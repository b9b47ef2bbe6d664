// A repaired plan as an edit of its author's file, so that the comments stay.
import { isDeepStrictEqual } from 'node:util';
import type { Plan, Step } from '@planproof/kernel';
import { alignSteps } from '@planproof/planner';
import { type Document, isMap, isNode, isSeq, type Node, parseDocument, visit, YAMLSeq } from 'yaml';

/** Each comment on or in a node, in the order of the file. */
function commentsOf(node: Node): string[] {
  const comments: string[] = [];
  visit(node, {
    Node: (_, { commentBefore, comment }) => void comments.push(...[commentBefore ?? [], comment ?? []].flat()),
  });
  return comments;
}

const joined = (...comments: (string | null | undefined)[]): string | null =>
  comments.filter(Boolean).join('\n') || null;

/** An edit to a step that others name would edit them too. */
function expandAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const { commentBefore, comment } = alias;
      const value = alias.resolve(document)?.toJS(document);
      return Object.assign(document.createNode(value, { flow: true }), { commentBefore, comment });
    },
  });
}

function editStep(document: Document, node: Node, before: Step, after: Step): void {
  if (!isMap(node)) return;
  const [old, next] = [before, after].map((step) => new Map(Object.entries(step))) as [
    Map<string, unknown>,
    Map<string, unknown>,
  ];
  for (const key of new Set([...old.keys(), ...next.keys()])) {
    const value = next.get(key);
    if (isDeepStrictEqual(old.get(key), value)) continue;
    if (value === undefined) node.delete(key);
    else node.set(key, typeof value === 'object' ? document.createNode(value, { flow: true }) : value);
  }
}

/** A step that moves takes its comments along. Those of a step that goes stay in its place. */
function editSteps(document: Document, key: 'steps' | 'rollback', before: Step[], after: Step[]): void {
  const found = document.get(key, true);
  const list = isSeq(found)
    ? found
    : Object.assign(new YAMLSeq(), { commentBefore: joined(...(isNode(found) ? commentsOf(found) : [])) });
  const nodes = list.items as Node[];
  // The parser gives the comment above the first step to the list.
  if (nodes[0])
    [nodes[0].commentBefore, list.commentBefore] = [joined(list.commentBefore, nodes[0].commentBefore), null];
  const nodeOf = (step: Step): Node => nodes[before.indexOf(step)] as Node;
  const pairs = alignSteps(before, after);
  const removed = new Set(pairs.flatMap((pair) => (pair.after ? [] : (pair.before ?? []))));
  for (const pair of pairs.filter((one) => !one.before)) {
    const moved = [...removed].find((step) => isDeepStrictEqual(step, pair.after));
    if (moved) removed.delete(moved);
    pair.before = moved;
  }

  let orphans: string[] = [];
  list.items = pairs.flatMap(({ before: old, after: step }) => {
    if (!step) {
      if (old && removed.has(old)) orphans.push(...commentsOf(nodeOf(old)));
      return [];
    }
    const node = old ? nodeOf(old) : document.createNode(step, { flow: true });
    if (old) editStep(document, node, old, step);
    node.commentBefore = joined(...orphans, node.commentBefore);
    orphans = [];
    return [node];
  });
  list.comment = joined(...orphans, list.comment);
  document.set(key, list);
}

/** `repair` changes only the steps and the rollback. Undefined if the text is not YAML that can be edited. */
export function editedText(source: string, before: Plan, after: Plan): string | undefined {
  const keys = (['steps', 'rollback'] as const).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  if (keys.length === 0) return source;
  const document = parseDocument(source);
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  expandAliases(document);
  for (const key of keys) editSteps(document, key, before[key] ?? [], after[key] ?? []);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
