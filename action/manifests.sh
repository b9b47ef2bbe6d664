# Sourced by run.sh. It renders the base and the head of a pull request, and adds both to `args`.

refuse() {
  echo "planproof: $1" >&2
  echo "planproof gave no report: $1" >> "$GITHUB_STEP_SUMMARY"
  echo 'exit-code=64' >> "$GITHUB_OUTPUT"
  exit 64
}

[ -z "${INPUT_RENDER:-}" ] || [ -z "${INPUT_MANIFESTS:-}" ] || refuse "give one of the inputs 'render' and 'manifests'"
[ -z "${INPUT_PLAN:-}" ] || refuse "give a plan or manifests, not both"
commit=${INPUT_BASE:-${BASE_OF_PULL_REQUEST:-}}
[ -n "$commit" ] || refuse "this is no pull request, so the input 'base' must name the commit that the cluster runs"

# A checkout is shallow by default, and then lacks the base.
if ! base=$(git rev-parse --verify --quiet --end-of-options "$commit^{commit}"); then
  git fetch --quiet --depth=1 --end-of-options origin "$commit" || refuse "cannot fetch the base commit"
  base=$(git rev-parse FETCH_HEAD)
fi
work=$(mktemp -d "$RUNNER_TEMP/planproof.XXXXXX") || exit 70
git worktree add --quiet --detach "$work/tree" "$base" || refuse "cannot check out the base commit"
trap 'git worktree remove --force "$work/tree"' EXIT
old="$work/tree/$(git rev-parse --show-prefix)"

if [ -n "${INPUT_RENDER:-}" ]; then
  head="$work/head.yaml" before="$work/base.yaml"
  bash -euo pipefail -c "$INPUT_RENDER" > "$head" || refuse "the render command failed on the pull request"
  # In a folder that the pull request adds, there is nothing to render.
  : > "$before"
  [ ! -d "$old" ] || (cd "$old" && bash -euo pipefail -c "$INPUT_RENDER") > "$before" ||
    refuse "the render command failed on the base commit"
else
  head=$INPUT_MANIFESTS before="$old$INPUT_MANIFESTS"
fi
# The check takes an empty file for a render that failed. Here it is known that there was nothing before.
if [ ! -e "$before" ] || { [ -f "$before" ] && ! grep -qvE '^[[:space:]]*(---)?[[:space:]]*(#.*)?$' "$before"; }; then
  before=/dev/null
fi

# A pull request must not loosen the policy that judges it.
if [ -z "${INPUT_POLICY:-}" ]; then
  policy="${old}planproof.policy.yaml"
  [ -f "$policy" ] || { policy="$work/default-policy.yaml" && echo 'kind: Policy' > "$policy"; }
  args+=("--policy=$policy")
fi
[ -z "${INPUT_NAMESPACE:-}" ] || args+=("--namespace=$INPUT_NAMESPACE")
[ -z "${INPUT_ACCEPT:-}" ] || args+=("--accept=$INPUT_ACCEPT")
args+=("--base=$before" "--annotations=$work/annotations.json" -- "$head")

annotate() {
  [ ! -s "$work/annotations.json" ] || node "$(dirname "$0")/annotate.mjs" "$work/annotations.json" "$base" "$work"
}
