/** `words` and `code` come from a template. `quoted` comes from a plan, a cluster or a program, and is only ever quoted. */
export interface Span {
  kind: 'words' | 'code' | 'quoted';
  text: string;
}

/** One or more sentences, or a phrase. `say` makes it. */
export type Text = Span[];

export type Tone = 'good' | 'bad' | 'unsure';

export interface Item {
  text: Text;
  /** Step numbers, such as `4` or `5-12`, in place of a bullet. */
  label?: string | undefined;
  tone?: Tone | undefined;
  /** Lines under the item. */
  details?: Text[] | undefined;
}

export type Block =
  | { kind: 'paragraph'; text: Text; tone?: Tone | undefined }
  | { kind: 'list'; items: Item[] }
  | { kind: 'table'; header: Text[]; rows: Text[][] }
  /** Only HTML shows a figure, and only HTML pays for drawing it. */
  | { kind: 'figure'; caption: Text; draw: () => string };

export interface Section {
  heading: Text;
  tone?: Tone | undefined;
  blocks: Block[];
}

export interface Report {
  title: Text;
  /** A line under the title. */
  subtitle?: Text | undefined;
  sections: Section[];
}

export const paragraph = (text: Text, tone?: Tone): Block => ({ kind: 'paragraph', text, tone });

/** A list, or no block if there are no items. */
export const list = (items: (Item | Text)[]): Block[] =>
  items.length === 0
    ? []
    : [{ kind: 'list', items: items.map((item) => (Array.isArray(item) ? { text: item } : item)) }];
