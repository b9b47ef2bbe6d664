/** docs/policy.md states these. */
export const LIMITS = {
  /** Of a plan, a policy or a request. A dump has no limit. */
  bytes: 64 * 1024 * 1024,
  /** Of one object in a dump. A snapshot is one object. */
  dumpObjectBytes: 256 * 1024 * 1024,
  depth: 100,
  /** Counted with each YAML alias written out. */
  values: 5_000_000,
} as const;
