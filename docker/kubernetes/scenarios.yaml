# Spreads the scenarios on the claim playfield-scenarios over eight pods.
apiVersion: batch/v1
kind: Job
metadata:
  name: playfield-scenarios
spec:
  completionMode: Indexed
  # The same number stands after the slash in --shard.
  completions: 8
  parallelism: 8
  # A failure would only repeat, and must not stop the other shards. An evicted pod does run again.
  backoffLimitPerIndex: 0
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - {type: DisruptionTarget, status: "True"}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: playfield
          image: playfield:0.1.0
          args:
            - run
            - /data/scenarios
            - --shard=$(SHARD)/8
            - --out=/data/results/$(SHARD)
            - --junit=/data/results/$(SHARD).xml
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: playfield-scenarios}
