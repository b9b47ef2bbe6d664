name: planproof
description: Checks Kubernetes manifests or a change plan, or audits a task, puts the report in the job summary, and fails unless it is Proved or passed.
inputs:
  command:
    description: check or audit
    default: check
  plan:
    description: "check: the plan or the kubectl script"
  render:
    description: "check: a command that prints manifests. It runs on the pull request and on its base"
  manifests:
    description: "check: a file or folder of plain manifests, in place of render"
  namespace:
    description: "check: the namespace of manifests that name none"
  accept:
    description: "check: the objects whose deletion, downtime or loss of data a person accepts, such as deployment/shop/old. audit: text with the code by which a reviewer accepts changed tests, such as the pull request's labels"
  cluster:
    description: "check: a snapshot or a dump. Without it, the live cluster in KUBECONFIG is read"
  context:
    description: "check: the kubeconfig context"
  policy:
    description: "check: the policy. In a pull request, take it from the base branch"
  request:
    description: The request. An audit needs one
  base:
    description: "check: the commit whose manifests the cluster runs, by default the base of the pull request. audit: the commit that holds the request and the sealed tests"
  hidden:
    description: "audit: a folder of hidden tests, outside the checkout"
  show-output:
    description: "audit: true puts what a failed check printed in the summary. It can hold secrets"
  working-directory:
    description: Where to run
    default: .
outputs:
  exit-code:
    description: 0 Proved or passed, 1 Refuted or failed, 2 Unknown, 64 unusable input, 70 internal error
    value: ${{ steps.planproof.outputs.exit-code }}
  report:
    description: The path of the Markdown report
    value: ${{ steps.planproof.outputs.report }}
runs:
  using: composite
  steps:
    # Built from this action's own commit, so that nothing in the checked repository chooses the checker.
    - name: Build planproof
      shell: bash
      working-directory: ${{ github.action_path }}/..
      run: npm run setup
    - id: planproof
      name: Run planproof
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_MANIFESTS: ${{ inputs.manifests }}
        INPUT_NAMESPACE: ${{ inputs.namespace }}
        INPUT_ACCEPT: ${{ inputs.accept }}
        BASE_OF_PULL_REQUEST: ${{ github.event.pull_request.base.sha }}
        INPUT_CLUSTER: ${{ inputs.cluster }}
        INPUT_CONTEXT: ${{ inputs.context }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_REQUEST: ${{ inputs.request }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HIDDEN: ${{ inputs.hidden }}
        INPUT_SHOW_OUTPUT: ${{ inputs.show-output }}
