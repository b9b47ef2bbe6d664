import type { Report, Text } from '../model.js';
import { pageOf, textsOf } from '../render/page.js';
import { say } from './say.js';
import { BANNED_WORDS, COMMON_WORDS, type WordList } from './words.js';

// The limits of ASD-STE100, on which the language is modelled.
const MAX_INSTRUCTION_WORDS = 20;
const MAX_STATEMENT_WORDS = 25;

/** Stands for a quoted value, a list of them, or a key: each counts as one word. */
const VALUE = '0';
const FORMS_OF_BE = new Set(['is', 'are', 'was', 'were', 'be']);

const split = (words = ''): string[] => words.toLowerCase().match(/\S+/g) ?? [];

const withS = (word: string): string =>
  /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : /(s|sh|ch|x|o)$/.test(word) ? `${word}es` : `${word}s`;

function pastOf(verb: string): string {
  const [base = '', irregular] = verb.split('/');
  return irregular ?? (/[^aeiou]y$/.test(base) ? `${base.slice(0, -1)}ied` : `${base.replace(/e$/, '')}ed`);
}

export interface Vocabulary {
  known: Set<string>;
  orders: Set<string>;
  /** Past forms that, after a form of "be", make the passive. */
  passives: Set<string>;
}

/** The common words and these, with their plurals and tenses. */
export function vocabularyOf(...extra: WordList[]): Vocabulary {
  const all = (part: keyof WordList): string[] => [COMMON_WORDS, ...extra].flatMap((words) => split(words[part]));
  const orders = all('verbs').map((verb) => verb.replace(/\/.*/, ''));
  const [nouns, others, pasts] = [all('nouns'), all('others'), all('verbs').map(pastOf)];
  return {
    known: new Set([...nouns, ...nouns.map(withS), ...orders, ...orders.map(withS), ...pasts, ...others]),
    orders: new Set(orders),
    passives: new Set(pasts.filter((past) => !others.includes(past))),
  };
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\d[\d-]*|[a-z][a-z-]*/g) ?? [];

function lintSentence(sentence: string, { known, orders, passives }: Vocabulary): string[] {
  const words = wordsOf(sentence);
  const [opening = '', next] = wordsOf(sentence.replace(/^(Or |Then |(If|To|Before|After) [^,]*,)/, ''));
  const limit = orders.has(opening) && next !== VALUE ? MAX_INSTRUCTION_WORDS : MAX_STATEMENT_WORDS;
  const bare = words.filter((word) => word !== 'not');
  const problems = [
    ...(words.length > limit ? [`has ${words.length} words, and the limit is ${limit}`] : []),
    ...words.flatMap((word) => {
      if (Object.hasOwn(BANNED_WORDS, word)) return [`"${word}" is banned: write ${BANNED_WORDS[word]}`];
      return known.has(word) || /^\d/.test(word) ? [] : [`"${word}" is not in the word list`];
    }),
    ...bare.flatMap((word, index) =>
      passives.has(word) && FORMS_OF_BE.has(bare[index - 1] ?? '') ? [`"${bare[index - 1]} ${word}" is passive`] : [],
    ),
  ];
  return problems.map((problem) => `${problem}, in: ${sentence}`);
}

function lintText(text: Text, vocabulary: Vocabulary): string[] {
  const plain = text.map((span) => (span.kind === 'words' ? span.text : VALUE)).join('');
  const sentences = plain.replace(/\b0( \(\d+\))?(, 0( \(\d+\))?)+/g, VALUE).split(/(?<=[.?:]) /);
  return sentences.flatMap((sentence) => lintSentence(sentence, vocabulary));
}

/** Checks a template with the first form of each choice, and with the second. */
export function lintTemplate(template: string, vocabulary: Vocabulary): string[] {
  const names = [...template.matchAll(/\{(\w+)/g)].map(([, name]) => name);
  const filled = [1, 2].map((count) => say(template, Object.fromEntries(names.map((name) => [name, count]))));
  return [...new Set(filled.flatMap((text) => lintText(text, vocabulary)))];
}

/** Checks a finished report, where phrases have made the sentences longer. */
export function lintReport(report: Report, vocabulary: Vocabulary): string[] {
  const { title, subtitle = [], sections } = pageOf(report);
  const texts = sections.flatMap(({ heading, parts }) => [
    heading,
    ...parts.flatMap(({ blocks }) => blocks).flatMap(textsOf),
  ]);
  return [title, subtitle, ...texts].flatMap((text) => lintText(text, vocabulary));
}
