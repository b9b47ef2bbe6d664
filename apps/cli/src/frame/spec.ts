export interface OptionSpec {
  about: string;
  /** How help names the value. `FILE` completes paths. A flag has neither this nor `choices`. */
  value?: string;
  choices?: readonly string[];
  short?: string;
  many?: true;
  /** It is given once as a rule. Given again, its value is a list. */
  repeatable?: true;
  required?: true;
}

export interface ArgumentSpec {
  name: string;
  about: string;
  choices?: readonly string[];
  file?: true;
  optional?: true;
  /** It must follow `--`, so that a second file is not taken for it. */
  afterDashes?: true;
  many?: true;
}

/** One row of the command table, which drives parsing, help, completion and docs/cli.md. */
export interface CommandSpec {
  /** One word, or two for a subcommand: `policy init`. */
  name: string;
  summary: string;
  details?: string;
  args?: readonly ArgumentSpec[];
  options?: Readonly<Record<string, OptionSpec>>;
  /** Each is what it does, then the command line. */
  examples: readonly (readonly [string, string])[];
}

export interface ParsedCall {
  args: string[];
  options: Record<string, string | string[] | boolean | undefined>;
}

type ValueOf<Option> = Option extends { choices: readonly (infer Choice)[] } ? Choice : string;

type ParsedOption<Option> = Option extends { value: string } | { choices: readonly string[] }
  ? Option extends { many: true }
    ? ValueOf<Option>[]
    :
        | ValueOf<Option>
        | (Option extends { repeatable: true } ? ValueOf<Option>[] : never)
        | (Option extends { required: true } ? never : undefined)
  : boolean;

export interface CallOf<Spec> {
  args: Spec extends { args: readonly [infer First, ...unknown[]] }
    ? First extends { optional: true }
      ? string[]
      : [string, ...string[]]
    : [];
  options: Spec extends { options: infer Options } ? { [Name in keyof Options]: ParsedOption<Options[Name]> } : object;
}

export const takesValue = (option: OptionSpec): boolean => option.value !== undefined || option.choices !== undefined;
