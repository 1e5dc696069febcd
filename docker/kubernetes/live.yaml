# Daemons for live machines, each with its own volume and its own name, playfield-N.playfield.
apiVersion: v1
kind: Service
metadata:
  name: playfield
spec:
  clusterIP: None
  selector: {app: playfield}
  ports:
    - {name: http, port: 8068}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: playfield
spec:
  serviceName: playfield
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: playfield}
  template:
    metadata:
      labels: {app: playfield}
    spec:
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: playfield
          image: playfield:0.1.0
          args: [serve, --empty, --log-format, json]
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: PLAYFIELD_ALLOW_HOST, value: $(POD).playfield}
            - {name: PLAYFIELD_TOKEN_FILE, value: /run/playfield/token}
            - {name: PLAYFIELD_READ_TOKEN_FILE, value: /run/playfield/read-token}
            - {name: PLAYFIELD_MAX_MACHINES, value: "96"}
          ports:
            - {name: http, containerPort: 8068}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 2Gi}
          # It answers once its machines are back.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /healthz, port: http}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/playfield}
            - {name: tokens, mountPath: /run/playfield, readOnly: true}
      volumes:
        - name: tokens
          secret: {secretName: playfield-tokens}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
