// The manifests and patches that a script hands to kubectl, in files or in its own text.
import { isOpaque } from '../opaque.js';
import type { ScriptCall } from '../shell/calls.js';
import { absolute } from '../shell/files.js';
import { Unaccounted } from '../unaccounted.js';

export interface InputSource {
  holds: 'manifests' | 'patch';
  /** The absolute path of a file or a folder, or else the text itself. */
  path?: string;
  text?: string;
  isRecursive: boolean;
  /** The line of the script that needs it. */
  line: number;
}

/** The objects of manifests, or the one value of a patch. */
export type InputReader = (source: InputSource) => Promise<unknown[]>;

export function inputsOf({ call, line, input, directory, written }: ScriptCall): InputSource[] {
  const holds = call.verb === 'patch' ? 'patch' : 'manifests';
  const common = { holds, isRecursive: call.isOn('recursive'), line } as const;
  const files = [...call.all('filename').flatMap((list) => list.split(',')), ...call.all('patch-file').slice(-1)];
  const sources = files.map((file): InputSource => {
    if (file === '-' && holds === 'manifests' && !isOpaque(input)) return { ...common, text: input };
    const path = absolute(directory, file);
    const mayBeFolder = !/\.(json|ya?ml)$/.test(file);
    const mayDiffer = path === undefined || written.mayHold(path) || (mayBeFolder && written.mayHoldManifest);
    if (mayDiffer || /^-$|^\/dev\/|^https?:|[*?[]/.test(file)) throw new Unaccounted('script-input', file);
    return { ...common, path };
  });
  const patch = call.text('patch');
  return patch === undefined ? sources : [...sources, { ...common, text: patch }];
}

export const keyOf = ({ line, ...source }: InputSource): string => JSON.stringify(source);
