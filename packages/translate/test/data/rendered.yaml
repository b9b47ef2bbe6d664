# As a chart would render them: every field that the server defaults is left out, and some are set to their zero.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: default
  labels: { app: web }
  annotations: {}
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  strategy: {}
  template:
    metadata:
      labels: { app: web }
      annotations:
    spec:
      serviceAccountName: default
      hostNetwork: false
      affinity: {}
      nodeSelector: {}
      tolerations: []
      initContainers:
        - { name: migrate, image: registry.example/migrate }
      containers:
        - name: app
          image: registry.example:5000/web:1
          args: [serve]
          env:
            - { name: EMPTY, value: "" }
            - { name: POD, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
            - { name: CPUS, valueFrom: { resourceFieldRef: { resource: limits.cpu } } }
          ports: [{ containerPort: 80 }]
          resources: { requests: { cpu: 0.5, memory: 1024Mi }, limits: { cpu: 1000m, memory: 1.5Gi } }
          livenessProbe: { httpGet: { port: 80 }, initialDelaySeconds: 0 }
          readinessProbe: { grpc: { port: 81 } }
          startupProbe: { exec: { command: [ok] } }
          lifecycle: { preStop: { httpGet: { port: 80 } } }
          volumeMounts: [{ name: cache, mountPath: /cache, readOnly: false }]
      volumes:
        - { name: cache, emptyDir: { sizeLimit: 0.5Gi } }
        - { name: settings, configMap: { name: settings } }
        - { name: keys, secret: { secretName: keys } }
        - { name: host, hostPath: { path: /var/log } }
        - { name: token, projected: { sources: [{ serviceAccountToken: { path: token } }] } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db, namespace: default }
spec:
  serviceName: db
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      containers: [{ name: db, image: "registry.example/db:latest" }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1024Mi } } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs, namespace: default }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec:
      containers: [{ name: logs, image: "registry.example/logs:1" }]
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: default }
spec:
  type: NodePort
  selector: { app: web }
  ports: [{ port: 80 }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: settings, namespace: default }
data: { mode: fast }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web, namespace: default }
spec: { minAvailable: 1, selector: { matchLabels: { app: web } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: db, namespace: default }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: db }
  maxReplicas: 3
  metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }]
