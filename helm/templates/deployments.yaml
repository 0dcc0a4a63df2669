{{- range $role, $values := pick .Values "api" "worker" }}
{{- $this := list $ $role }}
{{- $name := include "brokerdeck.name" $ }}
{{- $isWorker := eq $role "worker" }}
{{- $tlsFiles := include "brokerdeck.tlsFiles" $this | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
  {{- with $values.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ int $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "brokerdeck.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "brokerdeck.labels" (list $ $role $values.podLabels) | nindent 8 }}
      {{- with $values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}-{{ $role }}
      automountServiceAccountToken: {{ and $isWorker (ne (include "brokerdeck.rights" $) "") }}
      # A Service called brokerdeck would otherwise set variables that begin with BROKERDECK_.
      enableServiceLinks: false
      # The pause below, then up to 25 seconds for work in progress, then the hand-over.
      terminationGracePeriodSeconds: 40
      securityContext:
        {{- range $field, $value := $.Values.podSecurityContext }}
        {{- if not (kindIs "invalid" $value) }}
        {{ $field }}: {{ toJson $value }}
        {{- end }}
        {{- end }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick $values "nodeSelector" "tolerations" "affinity" "priorityClassName" "topologySpreadConstraints" }}
      {{- with $value }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- if not $values.topologySpreadConstraints }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "brokerdeck.selector" $this | nindent 14 }}
      {{- end }}
      containers:
        - name: {{ $role }}
          image: {{ include "brokerdeck.image" $ | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - {{ $role }}
            - --wait-for-database
            {{- range $flag, $value := include "brokerdeck.flags" $this | fromYaml }}
            {{- with $value }}
            - {{ printf "--%s=%s" $flag . | quote }}
            {{- end }}
            {{- end }}
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: NODE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            {{- $variables := include "brokerdeck.variables" $this | fromYaml }}
            {{- range $values.extraEnv }}{{ $_ := unset $variables .name }}{{ end }}
            {{- range $variable, $value := $variables }}
            {{- if and $value (kindIs "map" $value) }}
            - name: {{ $variable }}
              valueFrom: {secretKeyRef: {name: {{ quote $value.secret }}, key: {{ quote $value.key }}}}
            {{- else if $value }}
            - name: {{ $variable }}
              value: {{ quote $value }}
            {{- end }}
            {{- end }}
            {{- range $values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: {{ int $.Values.ports.metrics }}}
            {{- if $isWorker }}
            - {name: worker, containerPort: {{ int $.Values.ports.worker }}}
            {{- else }}
            - {name: http, containerPort: {{ int $.Values.ports.http }}}
            {{- if $.Values.grpc.enabled }}
            - {name: grpc, containerPort: {{ int $.Values.ports.grpc }}}
            {{- end }}
            {{- end }}
          # /livez passes while the process waits for the database or migrates it.
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 3
          {{- if not $isWorker }}
          # Requests arrive until the Service has dropped this pod. Workers are behind no Service.
          lifecycle:
            preStop: {sleep: {seconds: 5}}
          {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
          resources: {{ $values.resources | default dict | toJson }}
          securityContext: {{- include "brokerdeck.containerSecurity" . | nindent 12 }}
          {{- if or $isWorker $tlsFiles $values.extraVolumeMounts }}
          volumeMounts:
            {{- if $isWorker }}
            - {name: declared, mountPath: {{ include "brokerdeck.clustersDirectory" . }}, readOnly: true}
            {{- end }}
            {{- if $tlsFiles }}
            - {name: tls, mountPath: {{ include "brokerdeck.tlsDirectory" . }}, readOnly: true}
            {{- end }}
            {{- range $values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
          {{- end }}
      {{- if or $isWorker $tlsFiles $values.extraVolumes }}
      volumes:
        {{- if $isWorker }}
        # One volume with no subPath, so that the kubelet updates the file and its secrets together. They are
        # optional, because one broker's missing Secret must not keep the workers of all from starting.
        - name: declared
          projected:
            sources:
              - configMap: {name: {{ $name }}-clusters}
              {{- $files := (include "brokerdeck.declared" $ | fromJson).files }}
              {{- include "brokerdeck.sources" (dict "files" $files "optional" true) | indent 14 }}
        {{- end }}
        {{- if $tlsFiles }}
        - name: tls
          projected:
            sources: {{- include "brokerdeck.sources" (dict "files" $tlsFiles "optional" false) | indent 14 }}
        {{- end }}
        {{- range $values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
      {{- end }}
{{- end }}
