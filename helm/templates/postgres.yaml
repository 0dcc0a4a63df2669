{{- if .Values.database.bundled.enabled }}
{{- $bundled := .Values.database.bundled }}
{{- $this := list . "postgres" }}
{{- $password := (include "brokerdeck.secrets" . | fromYaml).databasePassword }}
apiVersion: v1
kind: Service
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "brokerdeck.selector" $this | nindent 4 }}
  ports:
    - {name: postgres, port: 5432}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "brokerdeck.name" . }}-postgres
  selector:
    matchLabels: {{- include "brokerdeck.selector" $this | nindent 6 }}
  template:
    metadata:
      # With no version, so that upgrading Brokerdeck does not restart its database.
      labels: {{- omit (include "brokerdeck.labels" $this | fromYaml) "app.kubernetes.io/version" "app.kubernetes.io/managed-by" | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
        {{- if .Values.podSecurityContext.runAsUser }}
        # The image's `postgres` user.
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        {{- end }}
        fsGroupChangePolicy: OnRootMismatch
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: postgres
          image: {{ quote $bundled.image }}
          # Each Brokerdeck process may open about 20 connections.
          args: [postgres, -c, max_connections=300, -c, random_page_cost=1.1]
          env:
            - {name: POSTGRES_USER, value: brokerdeck}
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: {{ quote $password.secret }}, key: {{ quote $password.key }}}}
          ports:
            - {name: postgres, containerPort: 5432}
          # Over TCP, on which the image's first, temporary server does not listen.
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1, --username=brokerdeck]}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ $bundled.resources | default dict | toJson }}
          securityContext: {{- include "brokerdeck.containerSecurity" . | nindent 12 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      # With no labels, since nothing in a claim template can be changed.
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $bundled.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $bundled.storage }}}
{{- end }}
