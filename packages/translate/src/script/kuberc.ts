// kubectl's file of preferences, which can change the default of any flag (kubernetes/kubectl, pkg/kuberc/kuberc.go).
import type { KubectlArguments } from '@planproof/input/kubectl';
import * as z from 'zod';

const options = z.array(z.object({ name: z.string(), default: z.string().default('') })).default([]);
const commands = z.array(z.object({ command: z.string(), options, flags: options })).default([]);

/** v1beta1 has `defaults` with `options`, and v1alpha1 `overrides` with `flags`. An alias is a verb that we do not know. */
export const kubercSchema = z.object({ defaults: commands, overrides: commands });
export type Kuberc = z.output<typeof kubercSchema>;

const lastWord = (command: string): string | undefined => command.trim().split(/\s+/).at(-1);

/** The call with the defaults for the flags that it does not give. kubectl compares only the last word of a verb. */
export function withDefaults(call: KubectlArguments, kuberc: Kuberc | undefined): KubectlArguments {
  const defaults = [...(kuberc?.defaults ?? []), ...(kuberc?.overrides ?? [])]
    .filter(({ command }) => lastWord(command) === lastWord(call.verb))
    .flatMap(({ options, flags }) => [...options, ...flags])
    .filter(({ name }) => !call.flags.some((flag) => flag.name === name))
    .map(({ name, default: value }) => ({ name, value, written: `--${name} (kuberc)` }));
  return { ...call, flags: [...defaults, ...call.flags] };
}

export const isFromKuberc = ({ written }: { written: string }): boolean => written.endsWith(' (kuberc)');
