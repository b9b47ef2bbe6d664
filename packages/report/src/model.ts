/** `words` and `code` come from a template. `quoted` comes from a plan, a cluster or a program, and is only ever quoted. */
export interface Span {
  kind: 'words' | 'code' | 'quoted';
  text: string;
  /** It stands for more than it shows. */
  omits?: true;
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

/** How much a list may show. */
export interface Room {
  items: number;
  /** Of items with one cause, how many are told in full. */
  alike: number;
  /** In one sentence. */
  names: number;
  /** Under one item. */
  details: number;
}

export type PlainBlock =
  | { kind: 'paragraph'; text: Text; tone?: Tone | undefined }
  | { kind: 'list'; items: Item[] }
  | { kind: 'table'; header: Text[]; rows: Text[][] }
  /** Only HTML shows a figure, and only HTML pays for drawing it. */
  | { kind: 'figure'; caption: Text; draw: () => string };

/** A folding block says itself what it shows in a room. A plain list is cut at its end. */
export type Block = (PlainBlock | { kind: 'folding'; at: (room: Room) => PlainBlock[] }) & {
  /** It says what to do, so the first screen reaches to it. */
  isAdvice?: true;
};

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

export const paragraph = (text: Text, tone?: Tone): PlainBlock => ({ kind: 'paragraph', text, tone });

/** A list, or no block if there are no items. */
export const list = (items: (Item | Text)[]): PlainBlock[] =>
  items.length === 0
    ? []
    : [{ kind: 'list', items: items.map((item) => (Array.isArray(item) ? { text: item } : item)) }];

export const folding = (at: (room: Room) => PlainBlock[]): Block => ({ kind: 'folding', at });

export const asAdvice = (block: Block): Block => ({ ...block, isAdvice: true });

export const omitting = (text: Text): Text => text.map((span, index) => (index ? span : { ...span, omits: true }));
