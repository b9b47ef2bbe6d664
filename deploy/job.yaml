# Runs one approved plan from inside the cluster. docs/apply.md has the commands that go with it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: planproof-evidence, namespace: planproof }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: planproof-apply, namespace: planproof }
spec:
  # After a stop, a person chooses between --resume and --rollback.
  backoffLimit: 0
  template:
    spec:
      serviceAccountName: planproof-executor
      restartPolicy: Never
      # Label a node that the plan does not drain. A plan that would evict this pod is refuted.
      nodeSelector: { planproof/executor: "true" }
      terminationGracePeriodSeconds: 120
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: planproof
          image: planproof # Build it from deploy/Containerfile, and name your registry's copy here.
          args: [apply, /change/plan.yaml, --policy, /policy/policy.yaml, --approval, /change/approval.json]
          workingDir: /evidence
          env:
            - { name: PLANPROOF_HOME, value: /state }
            - name: PLANPROOF_HMAC_KEY
              valueFrom: { secretKeyRef: { name: planproof-evidence-key, key: key } }
          resources:
            requests: { cpu: 200m, memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: change, mountPath: /change, readOnly: true }
            - { name: policy, mountPath: /policy, readOnly: true }
            - { name: evidence, mountPath: /evidence, subPath: evidence }
            - { name: evidence, mountPath: /state, subPath: state }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: change, configMap: { name: planproof-change } }
        - { name: policy, configMap: { name: planproof-policy } }
        - { name: evidence, persistentVolumeClaim: { claimName: planproof-evidence } }
        - { name: tmp, emptyDir: {} }
