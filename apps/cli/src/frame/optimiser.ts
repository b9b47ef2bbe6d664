// A cluster makes many small functions warm. V8 would optimise each of them, on threads that take the
// processor from the check itself, so it is told to wait for the hot ones.

/**
 * By V8's major version: the flag that says how warm a function must be, and its default.
 * Version 13 refuses compiled code that is kept after the flag was set, even if it was put back.
 */
const THRESHOLDS: Record<number, [flag: string, usual: number]> = {
  11: ['--interrupt-budget', 67_584],
  12: ['--invocation-count-for-turbofan', 3000],
};

let factor = 1;

function scaleThreshold(wanted: number): void {
  if (wanted === factor) return;
  const [flag, usual = 0] = THRESHOLDS[Number.parseInt(process.versions.v8, 10)] ?? [];
  if (flag) process.getBuiltinModule('node:v8').setFlagsFromString(`${flag}=${usual * wanted}`);
  factor = wanted;
}

export const optimiseLater = (): void => scaleThreshold(5);

/** Compiled code is valid only under the flags that it was kept with. */
export const optimiseAsUsual = (): void => scaleThreshold(1);
