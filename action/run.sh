#!/usr/bin/env bash
# Inputs come through the environment, so that no file name is ever read as shell.
set -uo pipefail

case "${INPUT_COMMAND:-}" in
  check | audit) args=("$INPUT_COMMAND" --format markdown) ;;
  *) echo "planproof: the input 'command' must be check or audit" >&2; exit 64 ;;
esac
[ -z "${INPUT_CLUSTER:-}" ] || args+=("--cluster=$INPUT_CLUSTER")
[ -z "${INPUT_CONTEXT:-}" ] || args+=("--context=$INPUT_CONTEXT")
[ -z "${INPUT_POLICY:-}" ] || args+=("--policy=$INPUT_POLICY")
[ -z "${INPUT_REQUEST:-}" ] || args+=("--request=$INPUT_REQUEST")
[ -z "${INPUT_HIDDEN:-}" ] || args+=("--hidden=$INPUT_HIDDEN")
[ "${INPUT_SHOW_OUTPUT:-}" != true ] || args+=(--show-output)
annotate() { :; }
if [ "$INPUT_COMMAND" = check ] && [ -n "${INPUT_RENDER:-}${INPUT_MANIFESTS:-}" ]; then
  source "$(dirname "$0")/manifests.sh"
else
  [ -z "${INPUT_BASE:-}" ] || args+=("--base=$INPUT_BASE")
  [ -z "${INPUT_ACCEPT:-}" ] || args+=("--accept=$INPUT_ACCEPT")
  [ -z "${INPUT_PLAN:-}" ] || args+=(-- "$INPUT_PLAN")
fi

# Outside the workspace, which an audit freezes.
report=$(mktemp "$RUNNER_TEMP/planproof.XXXXXX") || exit 70
node "$(dirname "$0")/../apps/cli/bin/planproof.js" "${args[@]}" > "$report"
code=$?

[ -s "$report" ] || echo "planproof gave no report (exit code $code). The job's log says why." > "$report"
tee -a "$GITHUB_STEP_SUMMARY" < "$report"
annotate
printf 'exit-code=%s\nreport=%s\n' "$code" "$report" >> "$GITHUB_OUTPUT"
exit "$code"
