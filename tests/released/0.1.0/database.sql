CREATE FUNCTION public.client_tags(cluster uuid, tags text[]) RETURNS bigint[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT hashtextextended(tag.tag, uuid_hash_extended(client_tags.cluster, (0)::bigint)) AS hashtextextended FROM unnest(client_tags.tags) tag(tag));
CREATE FUNCTION public.client_tag(cluster uuid, tags text[], kind text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (public.client_tags(cluster, ARRAY(SELECT tag.tag FROM unnest(client_tag.tags) tag(tag) WHERE starts_with(tag.tag, (client_tag.kind || ':'::text)))))[1];
CREATE FUNCTION public.metric_series(cluster uuid, name text) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((('x'::text || "left"(encode(sha256((uuid_send(cluster) || convert_to(name, 'UTF8'::name))), 'hex'::text), 16)))::bit(64))::bigint;
CREATE TABLE public.alert (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    rule_id uuid NOT NULL,
    resolved_at timestamp with time zone,
    tracked jsonb NOT NULL,
    acknowledgement jsonb
);
CREATE TABLE public.alert_group (
    cluster_id uuid NOT NULL,
    rule_id uuid NOT NULL,
    state jsonb NOT NULL
);
CREATE TABLE public.alert_rule (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    definition jsonb NOT NULL,
    cluster_id uuid GENERATED ALWAYS AS (((definition #>> '{scope,clusterId}'::text[]))::uuid) STORED,
    updated_by text
);
CREATE TABLE public.alert_silence (
    id uuid NOT NULL,
    cluster_id uuid,
    ends_at timestamp with time zone NOT NULL,
    silence jsonb NOT NULL
);
CREATE TABLE public.api_token (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    name text NOT NULL,
    secret_hash bytea NOT NULL,
    grants jsonb,
    last_used_at timestamp with time zone
);
CREATE TABLE public.app_user (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    username text NOT NULL,
    password_hash text,
    grants jsonb DEFAULT '[]'::jsonb NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    last_sign_in_at timestamp with time zone,
    issuer text,
    subject text,
    groups text[] DEFAULT '{}'::text[] NOT NULL
);
CREATE TABLE public.audit (
    id bigint NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    cluster_id uuid,
    dry_run boolean NOT NULL,
    actor text NOT NULL,
    token_name text,
    source_ip text,
    request_id text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    outcome text DEFAULT 'unknown'::text NOT NULL,
    error_code text,
    summary text,
    affected_count bigint
);
ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.broker (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    "position" integer NOT NULL,
    url text NOT NULL,
    origin text,
    core jsonb DEFAULT '{}'::jsonb NOT NULL,
    absent_since timestamp with time zone
);
CREATE TABLE public.broker_event (
    cluster_id uuid NOT NULL,
    id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    event jsonb NOT NULL
);
ALTER TABLE public.broker ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.broker_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.broker_state (
    broker_id uuid NOT NULL,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    listing_fault jsonb,
    core_status jsonb,
    subscription jsonb
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.capture (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone,
    first_id bigint DEFAULT 1 NOT NULL,
    last_id bigint DEFAULT 0 NOT NULL,
    total_bytes bigint DEFAULT 0 NOT NULL,
    evicted_count bigint DEFAULT 0 NOT NULL,
    is_traced boolean NOT NULL,
    is_deleted boolean DEFAULT false NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.capture_node (
    capture_id uuid NOT NULL,
    node_id text NOT NULL,
    report jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.captured_message (
    capture_id uuid NOT NULL,
    id bigint NOT NULL,
    start_offset bigint NOT NULL,
    copy_id bigint NOT NULL,
    copy_expiry bigint NOT NULL,
    arrived_at timestamp with time zone NOT NULL,
    keep_until timestamp with time zone NOT NULL,
    is_cut boolean NOT NULL,
    node_id text NOT NULL,
    address text NOT NULL,
    message_key text,
    correlation_key text,
    envelope text NOT NULL,
    body bytea
);
CREATE TABLE public.channel (
    id uuid NOT NULL,
    lease_id uuid,
    lease_until timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    is_enabled boolean NOT NULL,
    is_default boolean NOT NULL,
    name text NOT NULL,
    destination jsonb NOT NULL,
    sealed_url bytea,
    sealed_secret bytea
)
WITH (fillfactor='50');
CREATE TABLE public.client_connection (
    cluster_id uuid NOT NULL,
    connected_at timestamp with time zone,
    node_id integer NOT NULL,
    connection_id text NOT NULL COLLATE pg_catalog."C",
    client_key text NOT NULL COLLATE pg_catalog."C",
    tags bigint[] NOT NULL,
    protocol_tag bigint,
    user_tag bigint
)
WITH (autovacuum_vacuum_scale_factor='0.05');
CREATE TABLE public.client_demand (
    since timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_epoch bigint DEFAULT 0 NOT NULL,
    cluster_id uuid NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.client_node (
    cluster_id uuid NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    rows_held bigint DEFAULT 0 NOT NULL,
    rows_total bigint DEFAULT 0 NOT NULL,
    started_at timestamp with time zone,
    broker_id uuid,
    id integer NOT NULL,
    node text NOT NULL,
    endpoint text,
    sample jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
ALTER TABLE public.client_node ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.client_node_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.client_pod (
    ip inet NOT NULL,
    pod jsonb NOT NULL
);
CREATE TABLE public.client_profile (
    digest bigint NOT NULL,
    sent_count bigint NOT NULL,
    sent_at timestamp with time zone,
    node_id integer NOT NULL,
    connection_id text NOT NULL COLLATE pg_catalog."C",
    profile jsonb NOT NULL
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.05');
CREATE TABLE public.cluster (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    username text NOT NULL,
    sealed_password bytea NOT NULL,
    origin text,
    ca_certificate text,
    client_certificate text,
    sealed_client_key bytea,
    core jsonb DEFAULT '{}'::jsonb NOT NULL,
    environment text,
    server_name text,
    declared jsonb
);
CREATE TABLE public.cluster_claim (
    cluster_id uuid NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    worker_id uuid,
    address text
);
ALTER TABLE public.cluster ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.cluster_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 8388607
    CACHE 1
);
CREATE TABLE public.cluster_state (
    cluster_id uuid NOT NULL,
    queue_count bigint DEFAULT 0 NOT NULL,
    last_queue_id bigint NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.clusters_file (
    singleton boolean DEFAULT true NOT NULL,
    reader_id uuid NOT NULL,
    lease_until timestamp with time zone NOT NULL,
    checked_at timestamp with time zone DEFAULT now() NOT NULL,
    valid_at timestamp with time zone,
    path text NOT NULL,
    fault jsonb,
    watch_faults jsonb DEFAULT '[]'::jsonb NOT NULL,
    CONSTRAINT clusters_file_singleton_check CHECK (singleton)
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.delivery (
    id bigint NOT NULL,
    message_id uuid DEFAULT gen_random_uuid() NOT NULL,
    channel_id uuid,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    finished_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    firing_count integer NOT NULL,
    resolved_count integer NOT NULL,
    is_open boolean NOT NULL,
    closed_at timestamp with time zone GENERATED ALWAYS AS (
CASE
    WHEN (NOT is_open) THEN finished_at
    ELSE NULL::timestamp with time zone
END) STORED,
    state text DEFAULT 'pending'::text NOT NULL,
    channel_name text NOT NULL,
    group_key text NOT NULL,
    heading jsonb NOT NULL,
    notification jsonb NOT NULL,
    last_error text
);
ALTER TABLE public.delivery ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.diagnosis_state (
    cluster_id uuid NOT NULL,
    state jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.event_log (
    cluster_id uuid NOT NULL,
    last_id bigint NOT NULL,
    dropped_count bigint NOT NULL,
    outage_count bigint NOT NULL,
    nodes text[] NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.expectation (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.finding (
    cluster_id uuid NOT NULL,
    since timestamp with time zone NOT NULL,
    is_incident boolean NOT NULL,
    weight smallint NOT NULL,
    id text NOT NULL,
    finding jsonb NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.1', autovacuum_vacuum_threshold='500');
CREATE TABLE public.finding_acceptance (
    cluster_id uuid NOT NULL,
    accepted_at timestamp with time zone DEFAULT now() NOT NULL,
    finding_id text NOT NULL,
    accepted_by text NOT NULL,
    reason text NOT NULL
);
CREATE TABLE public.flow_client_edge (
    cluster_id uuid NOT NULL,
    member_count bigint NOT NULL,
    in_flight_count bigint NOT NULL,
    is_orphaned boolean NOT NULL,
    node text NOT NULL,
    kind text NOT NULL,
    client jsonb NOT NULL,
    address text,
    queue text,
    rate jsonb NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.5');
CREATE TABLE public.flow_demand (
    since timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_epoch bigint DEFAULT 0 NOT NULL,
    cluster_id uuid NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.flow_node_sample (
    cluster_id uuid NOT NULL,
    node text NOT NULL,
    sample jsonb NOT NULL,
    routes jsonb NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    key_fingerprint bytea NOT NULL,
    public_url text,
    instance_id text DEFAULT "left"((gen_random_uuid())::text, 8) NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);
CREATE TABLE public.login_session (
    expires_at timestamp with time zone NOT NULL,
    user_id uuid NOT NULL,
    secret_hash bytea NOT NULL
);
CREATE TABLE public.login_throttle (
    resets_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    key text NOT NULL
);
CREATE TABLE public.lost_message (
    id bigint NOT NULL,
    cluster_id uuid NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    counted_at timestamp with time zone DEFAULT now() NOT NULL,
    subject bigint NOT NULL,
    loss jsonb NOT NULL
);
ALTER TABLE public.lost_message ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.lost_message_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.message_origin (
    cluster_id uuid NOT NULL,
    message_id bigint NOT NULL,
    place bigint NOT NULL,
    noted_at timestamp with time zone DEFAULT now() NOT NULL,
    origin_address text NOT NULL,
    origin_queue text NOT NULL
);
CREATE TABLE public.metric_block (
    series bigint NOT NULL,
    hour timestamp with time zone NOT NULL,
    source_id integer NOT NULL,
    millis integer[] NOT NULL,
    message_count bigint[] NOT NULL,
    delivering_count integer[] NOT NULL,
    consumer_count integer[] NOT NULL,
    in_rate real[] NOT NULL,
    out_rate real[] NOT NULL,
    freshness smallint[] NOT NULL
)
PARTITION BY RANGE (hour);
CREATE TABLE public.metric_coverage (
    cluster_id uuid NOT NULL,
    broker_id uuid NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    run_started_at timestamp with time zone NOT NULL,
    source_id integer NOT NULL,
    of_sweeps boolean NOT NULL,
    is_open boolean DEFAULT true NOT NULL,
    node_id text NOT NULL,
    broker_name text NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.metric_sample (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
)
PARTITION BY RANGE (at);
CREATE TABLE public.metric_sample_20261229_2300 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.metric_sample_20261230_0000 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.metric_sample_20261230_0100 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.node_sample (
    cluster_id uuid NOT NULL,
    slot timestamp with time zone NOT NULL,
    first_at timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL,
    memory_used_bytes bigint,
    memory_limit_bytes bigint,
    disk_used_percent real,
    disk_limit_percent real,
    node_id text NOT NULL
);
CREATE TABLE public.queue (
    id bigint NOT NULL,
    message_count bigint NOT NULL,
    delivering_count bigint NOT NULL,
    scheduled_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    cluster_id uuid NOT NULL,
    in_rate real,
    out_rate real,
    multicast boolean NOT NULL,
    paused boolean NOT NULL,
    temporary boolean NOT NULL,
    internal boolean NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    search_text text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70', autovacuum_vacuum_scale_factor='0.02', autovacuum_analyze_scale_factor='0.05');
CREATE TABLE public.queue_snapshot (
    queue_id bigint NOT NULL,
    message_count bigint NOT NULL,
    delivering_count bigint NOT NULL,
    scheduled_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    messages_added bigint NOT NULL,
    messages_acknowledged bigint NOT NULL,
    messages_expired bigint NOT NULL,
    messages_killed bigint NOT NULL,
    source_id integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL,
    durable boolean NOT NULL,
    paused boolean NOT NULL,
    temporary boolean NOT NULL,
    internal boolean NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.05', autovacuum_analyze_scale_factor='0.2');
CREATE TABLE public.queue_source (
    read_at timestamp with time zone NOT NULL,
    swept_at timestamp with time zone NOT NULL,
    queue_count bigint NOT NULL,
    message_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    cluster_id uuid NOT NULL,
    broker_id uuid,
    id integer NOT NULL,
    dismissed boolean DEFAULT false NOT NULL,
    node_id text NOT NULL,
    broker_name text NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE SEQUENCE public.queue_source_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.queue_source_id_seq OWNED BY public.queue_source.id;
CREATE TABLE public.refinery_schema_history (
    version integer NOT NULL,
    name character varying(255),
    applied_on character varying(255),
    checksum character varying(255)
);
CREATE TABLE public.role (
    name text NOT NULL,
    description text NOT NULL,
    permissions jsonb NOT NULL
);
CREATE TABLE public.run (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    trash_id uuid,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    wish jsonb NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress jsonb NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.run_lane (
    run_id uuid NOT NULL,
    place integer NOT NULL,
    lane jsonb NOT NULL,
    ids bigint[] NOT NULL,
    marks bigint[] NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.schema_floor (
    singleton boolean DEFAULT true NOT NULL,
    version integer NOT NULL,
    CONSTRAINT schema_floor_singleton_check CHECK (singleton)
);
CREATE TABLE public.setting (
    key text NOT NULL,
    value jsonb NOT NULL
);
CREATE TABLE public.trace_flow (
    capture_id uuid NOT NULL,
    id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    latency_millis bigint,
    broker_id bigint,
    is_late boolean NOT NULL,
    is_ambiguous boolean NOT NULL,
    state text,
    message_key text,
    correlation_key text,
    temporary_queue text,
    flow jsonb NOT NULL
);
CREATE TABLE public.trace_sample (
    capture_id uuid NOT NULL,
    flow_id bigint NOT NULL,
    state text NOT NULL,
    request text,
    reply text
);
CREATE TABLE public.trash (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    is_emptying boolean DEFAULT false NOT NULL,
    created_by text NOT NULL,
    filter text,
    queues text[] NOT NULL
);
CREATE TABLE public.trash_holder (
    trash_id uuid NOT NULL,
    queue text NOT NULL,
    holder jsonb NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.user_group (
    id uuid NOT NULL,
    name text NOT NULL,
    grants jsonb NOT NULL
);
CREATE TABLE public.worker (
    id uuid NOT NULL,
    pid integer NOT NULL,
    address text NOT NULL,
    process jsonb
);
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261229_2300 FOR VALUES FROM ('2026-12-29 23:00:00+00') TO ('2026-12-30 00:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261230_0000 FOR VALUES FROM ('2026-12-30 00:00:00+00') TO ('2026-12-30 01:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261230_0100 FOR VALUES FROM ('2026-12-30 01:00:00+00') TO ('2026-12-30 02:00:00+00');
ALTER TABLE ONLY public.queue_source ALTER COLUMN id SET DEFAULT nextval('public.queue_source_id_seq'::regclass);
INSERT INTO public.alert VALUES
	('5e2fdbaf-1b0e-46ee-ade9-445e1c98bd14', '57e76b3d-884e-426c-8d00-319f6b60f71c', '810d1038-e87e-4206-ac43-f4cae2f6b922', NULL, '{"alert": {"id": "5e2fdbaf-1b0e-46ee-ade9-445e1c98bd14", "since": "2026-12-29T23:30:08.259640610Z", "state": "firing", "ending": null, "ruleId": "810d1038-e87e-4206-ac43-f4cae2f6b922", "firedAt": "2026-12-29T23:30:08.259640610Z", "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": null, "nodeName": null, "findingKind": null, "expectationId": null}, "summary": "The depth of released.注文 is 7, above 5.", "ruleName": "Deep", "severity": "warning", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "clearSince": null, "notifiedAt": "2026-12-29T23:30:08.259640610Z", "resolvedAt": null, "clusterName": "http://127.0.0.1:20602/console/jolokia", "missingData": null, "acknowledgement": null}, "nodeIds": ["bb3d6574-03df-11f2-8868-02fc00000001"], "announced": "warning", "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "describedAt": "2026-12-29T23:30:08.259640610Z"}', NULL),
	('2fe0b832-4a47-4ac4-a72f-f3b07cc3c137', '57e76b3d-884e-426c-8d00-319f6b60f71c', 'c6d9db2a-a7f4-4dd1-8be4-acf59a95f139', NULL, '{"alert": {"id": "2fe0b832-4a47-4ac4-a72f-f3b07cc3c137", "since": "2026-12-29T23:30:08.259640610Z", "state": "pending", "ending": null, "ruleId": "c6d9db2a-a7f4-4dd1-8be4-acf59a95f139", "firedAt": null, "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": "released.注文", "nodeName": null, "findingKind": "noConsumer", "expectationId": null}, "summary": "released.注文 holds 7 messages and has no consumer.", "ruleName": "Messages not moving", "severity": "warning", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "clearSince": null, "notifiedAt": null, "resolvedAt": null, "clusterName": "http://127.0.0.1:20602/console/jolokia", "missingData": null, "acknowledgement": null}, "nodeIds": [], "announced": null, "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "describedAt": "2026-12-29T23:30:08.259640610Z"}', NULL);
INSERT INTO public.alert_group VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '810d1038-e87e-4206-ac43-f4cae2f6b922', '{"omitted": 0, "channels": ["ca1cb26d-aca6-4c3f-ac8d-c9b099f06fd8"], "resolved": [], "ruleName": "Deep", "newsSince": null, "notifiedAt": "2026-12-29T23:30:08.259640610Z", "clusterName": "http://127.0.0.1:20602/console/jolokia"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 'c6d9db2a-a7f4-4dd1-8be4-acf59a95f139', '{"omitted": 0, "channels": [], "resolved": [], "ruleName": "Messages not moving", "newsSince": null, "notifiedAt": null, "clusterName": "http://127.0.0.1:20602/console/jolokia"}');
INSERT INTO public.alert_rule VALUES
	('63e47e7b-16d4-4d56-991a-0af52344dadf', '2026-12-29 23:29:50.068574+00', '{"name": "Cluster in trouble", "condition": {"type": "incident", "atLeast": "warning", "categories": ["cluster"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('c5120d53-f88d-4123-906f-0b56acff387f', '2026-12-29 23:29:50.068574+00', '{"name": "Producers held up", "condition": {"type": "incident", "atLeast": "warning", "categories": ["producers"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('c6d9db2a-a7f4-4dd1-8be4-acf59a95f139', '2026-12-29 23:29:50.068574+00', '{"name": "Messages not moving", "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "durationSeconds": 300}', DEFAULT, NULL),
	('2d3b19ea-750a-4a97-a7b9-60268646a288', '2026-12-29 23:29:50.068574+00', '{"name": "Messages lost", "condition": {"type": "incident", "atLeast": "warning", "categories": ["loss"]}, "durationSeconds": 0}', DEFAULT, NULL),
	('810d1038-e87e-4206-ac43-f4cae2f6b922', '2026-12-29 23:30:07.333125+00', '{"name": "Deep", "scope": {"clusterId": null, "environment": null}, "queues": "released.注文", "enabled": true, "severity": null, "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "channelIds": [], "durationSeconds": 0}', DEFAULT, 'admin');
INSERT INTO public.alert_silence VALUES
	('102db861-1e95-4bba-a8b9-6b54bf7e7162', NULL, '2027-01-28 23:30:09.041231+00', '{"id": "102db861-1e95-4bba-a8b9-6b54bf7e7162", "scope": {"clusterId": null, "environment": null}, "endsAt": "2027-01-28T23:30:09.041231883Z", "queues": "x*", "reason": "Moving house", "ruleId": null, "endedBy": null, "subject": null, "ruleName": null, "createdAt": "2026-12-29T23:30:09.041231883Z", "createdBy": "admin", "manageable": true}');
INSERT INTO public.api_token VALUES
	('7472af8a-1eb5-4978-b117-ca2c927aed81', 'dcf8d463-9e3e-4a72-8567-d563a3d9c1de', '2026-12-29 23:29:55.176839+00', NULL, 'test', '\xb87becc37413e8523fb53892ef19e81542e00d402edae8817da6b098106820c5', '[{"role": "replayer", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "environment": null}]', NULL);
INSERT INTO public.app_user VALUES
	('dcf8d463-9e3e-4a72-8567-d563a3d9c1de', '2026-12-29 23:29:50.399886+00', 'admin', '$argon2id$v=19$m=19456,t=2,p=1$Ou1GDrgpdwhX09M1NMtArQ$TlAU6sabhiwxYpvfhlG9B7lO1md1v5MZC6Ejot2d0lQ', '[{"role": "admin", "clusterId": null, "environment": null}]', false, '2026-12-29 23:29:52.157364+00', NULL, NULL, '{}'),
	('298e00f0-46fa-4e67-b937-9c5919977d8b', '2026-12-29 23:29:54.70135+00', 'zoë', '$argon2id$v=19$m=19456,t=2,p=1$4956/HYhggxu7MnBxZOQAA$wNsC4eOsSw/CVcsVhT0OdYUusdvc4F2GdYGskecquWk', '[{"role": "replayer", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "environment": null}]', false, '2026-12-29 23:29:55.058715+00', NULL, NULL, '{}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-29 23:29:50.395806+00', '2026-12-29 23:29:50.424159+00', NULL, false, 'system', NULL, NULL, 'start-up', 'user.create', 'admin', 'succeeded', NULL, 'Creates the first administrator.', NULL),
	(2, '2026-12-29 23:29:52.156241+00', '2026-12-29 23:29:52.164108+00', NULL, false, 'admin', NULL, '127.0.0.1', '45cb8bf3-97e9-4352-9071-d98199f7deb1', 'auth.login', 'admin', 'succeeded', NULL, 'Signs in.', NULL),
	(3, '2026-12-29 23:29:52.256129+00', '2026-12-29 23:29:52.2731+00', NULL, false, 'admin', NULL, '127.0.0.1', '219ac368-a3cc-4b27-a92c-d1e80a6f429d', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 5 to 1.', NULL),
	(4, '2026-12-29 23:29:52.313619+00', '2026-12-29 23:29:52.341235+00', NULL, false, 'admin', NULL, '127.0.0.1', '6b4faae2-0bcd-410b-89f4-a2fda7d9fa46', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 15 to 1.', NULL),
	(5, '2026-12-29 23:29:52.41036+00', '2026-12-29 23:29:52.44948+00', NULL, false, 'admin', NULL, '127.0.0.1', '9e742266-4a9c-47ed-b772-e4408ed0e872', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 5 to 20.', NULL),
	(6, '2026-12-29 23:29:52.490433+00', '2026-12-29 23:29:52.530191+00', NULL, false, 'admin', NULL, '127.0.0.1', '5a998c3c-9e8a-4f35-b711-e563f47e9a12', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 1 to 5.', NULL),
	(7, '2026-12-29 23:29:52.582866+00', '2026-12-29 23:29:52.596426+00', NULL, false, 'admin', NULL, '127.0.0.1', 'b11d31e7-f297-4de9-aa51-89695dbec4a8', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 1 to 60.', NULL),
	(8, '2026-12-29 23:29:52.622148+00', '2026-12-29 23:29:52.637467+00', NULL, false, 'admin', NULL, '127.0.0.1', '2496b524-6957-44c5-9e16-183bd2027277', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 20 to 100.', NULL),
	(9, '2026-12-29 23:29:52.666538+00', '2026-12-29 23:29:53.129268+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', '40c90d5e-27b2-4df6-b480-a14bb9afaec9', 'cluster.register', 'http://127.0.0.1:20602/console/jolokia', 'succeeded', NULL, 'Registers http://127.0.0.1:20602/console/jolokia with 1 broker: 127.0.0.1:20602.', NULL),
	(10, '2026-12-29 23:29:53.759564+00', '2026-12-29 23:29:53.848032+00', NULL, false, 'admin', NULL, '127.0.0.1', '9967ddb8-787e-4d37-82d6-f44276b5366e', 'setting.put', 'capture.interval-seconds', 'succeeded', NULL, 'Changes capture.interval-seconds from 5 to 1.', NULL),
	(11, '2026-12-29 23:29:53.89904+00', '2026-12-29 23:29:53.932573+00', NULL, false, 'admin', NULL, '127.0.0.1', '8c779557-71a9-45ea-9217-e6df07bd1b63', 'setting.put', 'capture.broker-role', 'succeeded', NULL, 'Changes capture.broker-role from none to amq.', NULL),
	(12, '2026-12-29 23:29:54.004426+00', '2026-12-29 23:29:54.04861+00', NULL, false, 'admin', NULL, '127.0.0.1', '29556ac1-64da-45ba-8d74-b6dee767663f', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 60 to 1.', NULL),
	(13, '2026-12-29 23:29:54.100781+00', '2026-12-29 23:29:54.119011+00', NULL, false, 'admin', NULL, '127.0.0.1', '5668393c-0b0b-4ed9-b2ba-ae0048163031', 'setting.put', 'diagnosis.interval-seconds', 'succeeded', NULL, 'Changes diagnosis.interval-seconds from 30 to 5.', NULL),
	(14, '2026-12-29 23:29:54.138196+00', '2026-12-29 23:29:54.170825+00', NULL, false, 'admin', NULL, '127.0.0.1', 'dd00d819-d101-4d22-9ca7-d6420ec1ff11', 'setting.put', 'diagnosis.window-seconds', 'succeeded', NULL, 'Changes diagnosis.window-seconds from 60 to 5.', NULL),
	(15, '2026-12-29 23:29:54.209251+00', '2026-12-29 23:29:54.216122+00', NULL, false, 'admin', NULL, '127.0.0.1', '1186d683-6e10-4c14-ae20-4375759f52eb', 'setting.put', 'alerts.group-wait-seconds', 'succeeded', NULL, 'Changes alerts.group-wait-seconds from 30 to 0.', NULL),
	(16, '2026-12-29 23:29:54.243996+00', '2026-12-29 23:29:54.261469+00', NULL, false, 'admin', NULL, '127.0.0.1', 'd6529f78-18be-40cb-8f34-269252e441b4', 'setting.put', 'alerts.settle-seconds', 'succeeded', NULL, 'Changes alerts.settle-seconds from 60 to 0.', NULL),
	(17, '2026-12-29 23:29:54.308578+00', '2026-12-29 23:29:54.335551+00', NULL, false, 'admin', NULL, '127.0.0.1', 'd000f9fa-5c78-4d1f-be14-c67c662d2e03', 'role.create', 'replayer', 'succeeded', NULL, 'Creates the role replayer, with cluster.read, messages.change.', NULL),
	(18, '2026-12-29 23:29:54.377644+00', '2026-12-29 23:29:54.704094+00', NULL, false, 'admin', NULL, '127.0.0.1', 'e14c56dd-437a-450d-9c03-136041eee212', 'user.create', 'zoë', 'succeeded', NULL, 'Creates the user zoë, with replayer on http://127.0.0.1:20602/console/jolokia.', NULL),
	(19, '2026-12-29 23:29:55.056649+00', '2026-12-29 23:29:55.063002+00', NULL, false, 'zoë', NULL, '127.0.0.1', '0c28470e-b97d-4661-a42d-bb1bae6ad561', 'auth.login', 'zoë', 'succeeded', NULL, 'Signs in.', NULL),
	(20, '2026-12-29 23:29:55.089562+00', '2026-12-29 23:29:55.111894+00', NULL, false, 'admin', NULL, '127.0.0.1', 'be41c3e9-07b4-4b90-b88f-7a9eb52d4181', 'group.map', 'on-call', 'succeeded', NULL, 'Grants the members of on-call replayer on http://127.0.0.1:20602/console/jolokia, in place of no role.', NULL),
	(21, '2026-12-29 23:29:55.172325+00', '2026-12-29 23:29:55.181631+00', NULL, false, 'admin', NULL, '127.0.0.1', '8e80a612-2243-4390-a46d-b409ba7b3822', 'token.create', 'test', 'succeeded', NULL, 'Creates the API token test, narrowed to replayer on http://127.0.0.1:20602/console/jolokia.', NULL),
	(22, '2026-12-29 23:30:07.294707+00', '2026-12-29 23:30:07.305065+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', '663a882c-357f-497b-afd1-e0623411d0e6', 'finding.accept', 'endlessRedelivery-cbf29ce484222325', 'succeeded', NULL, 'Accepts this, for the reason "Known": With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.', NULL),
	(23, '2026-12-29 23:30:07.314038+00', '2026-12-29 23:30:07.31819+00', NULL, false, 'admin', NULL, '127.0.0.1', '908aa949-9b55-42ed-9b3d-dcd8444f6189', 'channel.create', 'Pager', 'succeeded', NULL, 'Adds the default webhook channel Pager, to http://127.0.0.1:46287/.', NULL),
	(24, '2026-12-29 23:30:07.329105+00', '2026-12-29 23:30:07.33465+00', NULL, false, 'admin', NULL, '127.0.0.1', 'd3f7eaa7-6fbe-475b-9573-70c244584e1e', 'alert_rule.create', 'Deep', 'succeeded', NULL, 'Creates the rule Deep: depth above 5 for 0 s, for released.注文 on every cluster. It is on.', NULL),
	(25, '2026-12-29 23:30:09.040936+00', '2026-12-29 23:30:09.044639+00', NULL, false, 'admin', NULL, '127.0.0.1', 'b54c9e1c-8904-4d59-a988-d5b38376baa2', 'silence.create', 'Moving house', 'succeeded', NULL, 'Silences all alerts on x* on every cluster until 2027-01-28 23:30 UTC. It covers 0 open alerts now.', NULL),
	(26, '2026-12-29 23:30:09.179738+00', '2026-12-29 23:30:09.36869+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', 'eaf39042-1b22-46cc-959b-4c0727553c0d', 'capture.start', 'released.answer', 'succeeded', NULL, 'Captures released.answer, with 1 tap of up to 24.7 MiB on 1 node, until 2026-12-30 00:30 UTC.', NULL),
	(27, '2026-12-29 23:30:10.471648+00', '2026-12-29 23:30:10.630846+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', 'dc436e7e-1ccd-4754-8c01-d0fa1fb301ac', 'expectation.create', 'released.ask', 'succeeded', NULL, 'Traces calls to released.ask by tapping released.answer, released.ask, with 2 taps of up to 6.2 MiB on 1 node.', NULL),
	(28, '2026-12-29 23:30:13.427742+00', '2026-12-29 23:30:13.435661+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', '02a98c25-1230-4270-9d25-accc746e00c6', 'capture.stop', 'acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', 'succeeded', NULL, 'Stops the capture of released.answer and removes its taps. It keeps its 3 stored messages.', NULL),
	(29, '2026-12-29 23:30:15.416029+00', '2026-12-29 23:30:15.603967+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'admin', NULL, '127.0.0.1', 'c1307712-6330-4703-8411-829526d506c6', 'messages.park', 'released.dead', 'succeeded', NULL, 'Started the run 3011bdc3-1137-43ec-9692-d35fb879af35. Parks 4 messages from released.dead in the trash for 30 days.', 4),
	(30, '2026-12-29 23:30:16.011173+00', '2026-12-29 23:30:16.013143+00', '57e76b3d-884e-426c-8d00-319f6b60f71c', false, 'system', NULL, NULL, '3011bdc3-1137-43ec-9692-d35fb879af35', 'run.finish', 'released.dead', 'succeeded', NULL, '4 messages parked.', 4);
INSERT INTO public.broker OVERRIDING SYSTEM VALUE VALUES
	('82e1d84c-86f4-40cb-bb5c-a3b10fa08cca', '57e76b3d-884e-426c-8d00-319f6b60f71c', 1, 'http://127.0.0.1:20602/console/jolokia', NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL);
INSERT INTO public.broker_event VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 1, '2026-12-29 23:29:54.462988+00', '{"at": "2026-12-29T23:29:54.462582106Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SUBSCRIPTION_STARTED", "user": null, "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 2, '2026-12-29 23:29:55.114082+00', '{"at": "2026-12-29T23:29:55.108Z", "id": 0, "name": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "capture.unrouted.orders", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "capture.unrouted.orders", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "54", "_AMQ_ClusterName": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "_AMQ_RoutingName": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798586995108"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 3, '2026-12-29 23:29:55.288584+00', '{"at": "2026-12-29T23:29:55.282Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.注文", "address": "released.注文", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.注文", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "60", "_AMQ_ClusterName": "released.注文bb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.注文", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798586995282"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 4, '2026-12-29 23:30:00.812147+00', '{"at": "2026-12-29T23:30:00.805Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "c44eb700-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "c44eb700-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3370399d", "_AMQ_NotifTimestamp": "1798587000805"}, "connectionId": "3370399d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 5, '2026-12-29 23:30:00.812147+00', '{"at": "2026-12-29T23:30:00.807Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "c44e68de-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "c44e68de-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "be875dce", "_AMQ_NotifTimestamp": "1798587000807"}, "connectionId": "be875dce", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 6, '2026-12-29 23:30:00.921271+00', '{"at": "2026-12-29T23:30:00.846Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "c45594d1-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "c45594d1-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "be875dce", "_AMQ_NotifTimestamp": "1798587000846"}, "connectionId": "be875dce", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 7, '2026-12-29 23:30:00.921271+00', '{"at": "2026-12-29T23:30:00.871Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "unrouted-idle", "consumer": null, "sessionId": "c4598c72-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "unrouted-idle", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "c4598c72-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3370399d", "_AMQ_NotifTimestamp": "1798587000871"}, "connectionId": "3370399d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 8, '2026-12-29 23:30:01.034953+00', '{"at": "2026-12-29T23:30:00.937Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "capture.unrouted.orders", "address": "capture.unrouted.orders", "clientId": "unrouted-idle", "consumer": "0", "sessionId": "c4598c72-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "capture.unrouted.orders", "_AMQ_Distance": 0, "_AMQ_Client_ID": "unrouted-idle", "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "capture.unrouted.ordersbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "capture.unrouted.orders", "_AMQ_SessionName": "c4598c72-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:54516", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798587000937"}, "connectionId": "3370399d", "remoteAddress": "127.0.0.1:54516"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 9, '2026-12-29 23:30:01.16577+00', '{"at": "2026-12-29T23:30:01.140Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "c44e68de-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "c44e68de-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "be875dce", "_AMQ_NotifTimestamp": "1798587001140"}, "connectionId": "be875dce", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 10, '2026-12-29 23:30:01.283803+00', '{"at": "2026-12-29T23:30:01.147Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "c45594d1-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "c45594d1-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "be875dce", "_AMQ_NotifTimestamp": "1798587001147"}, "connectionId": "be875dce", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 11, '2026-12-29 23:30:01.463183+00', '{"at": "2026-12-29T23:30:01.459Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "unrouted-idle", "consumer": null, "sessionId": "c44eb700-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "unrouted-idle", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "c44eb700-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3370399d", "_AMQ_NotifTimestamp": "1798587001459"}, "connectionId": "3370399d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 15, '2026-12-29 23:30:09.104797+00', '{"at": "2026-12-29T23:30:09.096Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.ask", "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "111", "_AMQ_ClusterName": "released.askbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798587009096"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 37, '2026-12-29 23:30:13.383886+00', '{"at": "2026-12-29T23:30:13.264Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "consumer": null, "sessionId": "cb8aacf0-03df-11f2-8868-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cb8aacf0-03df-11f2-8868-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "96474c75", "_AMQ_NotifTimestamp": "1798587013264"}, "connectionId": "96474c75", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 12, '2026-12-29 23:30:01.570835+00', '{"at": "2026-12-29T23:30:01.472Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "capture.unrouted.orders", "address": "capture.unrouted.orders", "clientId": "unrouted-idle", "consumer": "0", "sessionId": "c4598c72-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "capture.unrouted.orders", "_AMQ_Distance": 0, "_AMQ_Client_ID": "unrouted-idle", "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "capture.unrouted.ordersbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "capture.unrouted.orders", "_AMQ_SessionName": "c4598c72-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:54516", "_AMQ_NotifTimestamp": "1798587001472"}, "connectionId": "3370399d", "remoteAddress": "127.0.0.1:54516"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 13, '2026-12-29 23:30:01.570835+00', '{"at": "2026-12-29T23:30:01.485Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "unrouted-idle", "consumer": null, "sessionId": "c4598c72-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "unrouted-idle", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "c4598c72-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3370399d", "_AMQ_NotifTimestamp": "1798587001485"}, "connectionId": "3370399d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 39, '2026-12-29 23:30:15.196023+00', '{"at": "2026-12-29T23:30:15.104Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "230", "_AMQ_ClusterName": "released.unwantedbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798587015104"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 40, '2026-12-29 23:30:15.196023+00', '{"at": "2026-12-29T23:30:15.170Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ccdecafc-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ccdecafc-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dddde48d", "_AMQ_NotifTimestamp": "1798587015170"}, "connectionId": "dddde48d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 46, '2026-12-29 23:30:15.42059+00', '{"at": "2026-12-29T23:30:15.368Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": "0", "sessionId": "ccf0f374-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.unwantedbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_SessionName": "ccf0f374-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:46168", "_AMQ_NotifTimestamp": "1798587015368"}, "connectionId": "e244ac2f", "remoteAddress": "127.0.0.1:46168"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 47, '2026-12-29 23:30:15.42059+00', '{"at": "2026-12-29T23:30:15.375Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ccf0f374-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ccf0f374-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "e244ac2f", "_AMQ_NotifTimestamp": "1798587015375"}, "connectionId": "e244ac2f", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 14, '2026-12-29 23:30:03.412925+00', '{"at": "2026-12-29T23:30:03.405Z", "id": 0, "name": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "capture.unrouted.orders", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "capture.unrouted.orders", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "93", "_AMQ_ClusterName": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "_AMQ_RoutingName": "brokerdeck.capture.8a298f7b.87457063.5a4ee6c8e748.752496047f2f6450.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798587003405"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 17, '2026-12-29 23:30:09.863721+00', '{"at": "2026-12-29T23:30:09.859Z", "id": 0, "name": "brokerdeck.capture.d39252ad.87457063.761b2fb7d6e3.ed4524efa3d58c4a.divert", "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "129", "_AMQ_ClusterName": "brokerdeck.capture.d39252ad.87457063.761b2fb7d6e3.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.d39252ad.87457063.761b2fb7d6e3.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798587009859"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 26, '2026-12-29 23:30:12.181039+00', '{"at": "2026-12-29T23:30:12.081Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "cb03c964-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.answerbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "cb03c964-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:34840", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798587012081"}, "connectionId": "150c20d5", "remoteAddress": "127.0.0.1:34840"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 27, '2026-12-29 23:30:12.181039+00', '{"at": "2026-12-29T23:30:12.148Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "cb03c964-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.answerbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "cb03c964-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:34840", "_AMQ_NotifTimestamp": "1798587012148"}, "connectionId": "150c20d5", "remoteAddress": "127.0.0.1:34840"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 28, '2026-12-29 23:30:12.181039+00', '{"at": "2026-12-29T23:30:12.156Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cb01f4a3-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cb01f4a3-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "150c20d5", "_AMQ_NotifTimestamp": "1798587012156"}, "connectionId": "150c20d5", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 29, '2026-12-29 23:30:12.181039+00', '{"at": "2026-12-29T23:30:12.160Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cb03c964-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cb03c964-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "150c20d5", "_AMQ_NotifTimestamp": "1798587012160"}, "connectionId": "150c20d5", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 30, '2026-12-29 23:30:12.181039+00', '{"at": "2026-12-29T23:30:12.173Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "caf87ebe-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.askbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "caf87ebe-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:34836", "_AMQ_NotifTimestamp": "1798587012173"}, "connectionId": "fad8aa86", "remoteAddress": "127.0.0.1:34836"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 35, '2026-12-29 23:30:13.028962+00', '{"at": "2026-12-29T23:30:12.936Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "consumer": null, "sessionId": "cb8aacf0-03df-11f2-8868-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cb8aacf0-03df-11f2-8868-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "96474c75", "_AMQ_NotifTimestamp": "1798587012936"}, "connectionId": "96474c75", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 38, '2026-12-29 23:30:15.08492+00', '{"at": "2026-12-29T23:30:15.080Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.dead", "address": "released.dead", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.dead", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "225", "_AMQ_ClusterName": "released.deadbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.dead", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798587015080"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 16, '2026-12-29 23:30:09.215726+00', '{"at": "2026-12-29T23:30:09.140Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "116", "_AMQ_ClusterName": "released.answerbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798587009140"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 18, '2026-12-29 23:30:11.117842+00', '{"at": "2026-12-29T23:30:11.116Z", "id": 0, "name": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.d0dd64b32cb8fab1.divert", "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "140", "_AMQ_ClusterName": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.d0dd64b32cb8fab1.divert", "_AMQ_RoutingName": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.d0dd64b32cb8fab1.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798587011116"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 36, '2026-12-29 23:30:13.262094+00', '{"at": "2026-12-29T23:30:13.259Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "consumer": null, "sessionId": "cb868e3f-03df-11f2-8868-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cb868e3f-03df-11f2-8868-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "96474c75", "_AMQ_NotifTimestamp": "1798587013259"}, "connectionId": "96474c75", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 19, '2026-12-29 23:30:11.313982+00', '{"at": "2026-12-29T23:30:11.308Z", "id": 0, "name": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.ed4524efa3d58c4a.divert", "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "151", "_AMQ_ClusterName": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.d39252ad.87457063.e303acf62db2.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798587011308"}, "connectionId": null, "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 20, '2026-12-29 23:30:11.964347+00', '{"at": "2026-12-29T23:30:11.962Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "caf5bf9d-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "caf5bf9d-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587011962"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 21, '2026-12-29 23:30:12.071518+00', '{"at": "2026-12-29T23:30:11.984Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "caf87ebe-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "caf87ebe-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587011984"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 22, '2026-12-29 23:30:12.071518+00', '{"at": "2026-12-29T23:30:11.999Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "caf87ebe-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.askbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "caf87ebe-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:34836", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798587011999"}, "connectionId": "fad8aa86", "remoteAddress": "127.0.0.1:34836"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 23, '2026-12-29 23:30:12.071518+00', '{"at": "2026-12-29T23:30:12.003Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "cafc012f-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cafc012f-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587012003"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 24, '2026-12-29 23:30:12.071518+00', '{"at": "2026-12-29T23:30:12.041Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cb01f4a3-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cb01f4a3-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "150c20d5", "_AMQ_NotifTimestamp": "1798587012041"}, "connectionId": "150c20d5", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 25, '2026-12-29 23:30:12.071518+00', '{"at": "2026-12-29T23:30:12.053Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cb03c964-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cb03c964-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "150c20d5", "_AMQ_NotifTimestamp": "1798587012053"}, "connectionId": "150c20d5", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 31, '2026-12-29 23:30:12.293331+00', '{"at": "2026-12-29T23:30:12.179Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "caf87ebe-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "caf87ebe-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587012179"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 32, '2026-12-29 23:30:12.293331+00', '{"at": "2026-12-29T23:30:12.192Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "cafc012f-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cafc012f-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587012192"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 33, '2026-12-29 23:30:12.293331+00', '{"at": "2026-12-29T23:30:12.194Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "caf5bf9d-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "caf5bf9d-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "fad8aa86", "_AMQ_NotifTimestamp": "1798587012194"}, "connectionId": "fad8aa86", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 34, '2026-12-29 23:30:12.924555+00', '{"at": "2026-12-29T23:30:12.909Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "consumer": null, "sessionId": "cb868e3f-03df-11f2-8868-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:322489da-cb5e-4870-bdbd-79c7a125e09c:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cb868e3f-03df-11f2-8868-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "96474c75", "_AMQ_NotifTimestamp": "1798587012909"}, "connectionId": "96474c75", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 41, '2026-12-29 23:30:15.312336+00', '{"at": "2026-12-29T23:30:15.204Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cce385ed-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cce385ed-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dddde48d", "_AMQ_NotifTimestamp": "1798587015204"}, "connectionId": "dddde48d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 42, '2026-12-29 23:30:15.312336+00', '{"at": "2026-12-29T23:30:15.245Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ccdecafc-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ccdecafc-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dddde48d", "_AMQ_NotifTimestamp": "1798587015245"}, "connectionId": "dddde48d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 43, '2026-12-29 23:30:15.312336+00', '{"at": "2026-12-29T23:30:15.250Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cce385ed-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cce385ed-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dddde48d", "_AMQ_NotifTimestamp": "1798587015250"}, "connectionId": "dddde48d", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 44, '2026-12-29 23:30:15.312336+00', '{"at": "2026-12-29T23:30:15.285Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ccf0f374-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ccf0f374-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "e244ac2f", "_AMQ_NotifTimestamp": "1798587015285"}, "connectionId": "e244ac2f", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 45, '2026-12-29 23:30:15.312336+00', '{"at": "2026-12-29T23:30:15.288Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": "0", "sessionId": "ccf0f374-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.unwantedbb3d6574-03df-11f2-8868-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_SessionName": "ccf0f374-03df-11f2-9e3e-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:46168", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798587015288"}, "connectionId": "e244ac2f", "remoteAddress": "127.0.0.1:46168"}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 48, '2026-12-29 23:30:16.267681+00', '{"at": "2026-12-29T23:30:16.265Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cd862e98-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cd862e98-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "5d75395b", "_AMQ_NotifTimestamp": "1798587016265"}, "connectionId": "5d75395b", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 49, '2026-12-29 23:30:16.37102+00', '{"at": "2026-12-29T23:30:16.279Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cd887889-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "cd887889-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "5d75395b", "_AMQ_NotifTimestamp": "1798587016279"}, "connectionId": "5d75395b", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 50, '2026-12-29 23:30:16.37102+00', '{"at": "2026-12-29T23:30:16.328Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cd862e98-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cd862e98-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "5d75395b", "_AMQ_NotifTimestamp": "1798587016328"}, "connectionId": "5d75395b", "remoteAddress": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 51, '2026-12-29 23:30:16.37102+00', '{"at": "2026-12-29T23:30:16.336Z", "id": 0, "name": null, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "cd887889-03df-11f2-9e3e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "cd887889-03df-11f2-9e3e-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "5d75395b", "_AMQ_NotifTimestamp": "1798587016336"}, "connectionId": "5d75395b", "remoteAddress": null}');
INSERT INTO public.broker_state VALUES
	('82e1d84c-86f4-40cb-bb5c-a3b10fa08cca', '{"calls": {"perSecond": 4.0307074, "meanWaitSeconds": 0.00078179204}, "fault": null, "active": {"since": "2026-12-29T23:29:53.413691164Z", "lastCycle": 7, "firstCycle": 1}, "report": {"name": "sandbox", "role": "standalone", "phase": "active", "gauges": {"connectionCount": 2, "diskUsedPercent": 74.0, "memoryUsedBytes": 12256, "diskLimitPercent": 100.0, "memoryLimitBytes": 1037959168}, "nodeId": "bb3d6574-03df-11f2-8868-02fc00000001", "origin": "http://127.0.0.1", "members": [], "process": "8709@vm 1798586981831", "version": "2.40.0", "haPolicy": "Primary Only", "startedAt": "2026-12-29T23:29:45.520Z", "replicaSync": false, "sharedStore": false, "writeAccess": "allowed"}, "polledAt": "2026-12-29T23:30:20.235703233Z", "answeredAt": "2026-12-29T23:30:20.235703233Z"}', NULL, '{"tls": false, "fault": null, "address": "127.0.0.1:15602", "checkedAt": "2026-12-29T23:29:54.149502835Z"}', '{"fault": null, "since": "2026-12-29T23:29:54.462615645Z", "announces_deliveries": false}');
INSERT INTO public.capture VALUES
	('acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:09.35779+00', '2026-12-29 23:30:13.434169+00', 1, 3, 2466, 0, false, false, 'admin', '{"filter": null, "pattern": "released.answer", "ringSize": 100000, "ringBytes": 25886720, "ringSeconds": 3600, "maxBodyBytes": 65536, "quotaMegabytes": 256, "retentionHours": 720}'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:10.617845+00', NULL, 1, 5, 4004, 0, true, false, 'admin', '{"filter": null, "pattern": "released.ask, released.answer", "ringSize": 100000, "ringBytes": 6488064, "ringSeconds": 3600, "maxBodyBytes": 1024, "quotaMegabytes": 256, "retentionHours": 24}');
INSERT INTO public.capture_node VALUES
	('acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', 'bb3d6574-03df-11f2-8868-02fc00000001', '{"gaps": [{"to": "2026-12-29T23:30:10.274433209Z", "from": "2026-12-29T23:30:09.357790Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "taps": [], "fault": null, "isClean": true, "lookedAt": "2026-12-29T23:30:14.811083161Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 'bb3d6574-03df-11f2-8868-02fc00000001', '{"gaps": [{"to": "2026-12-29T23:30:11.724196724Z", "from": "2026-12-29T23:30:10.617845Z", "cause": "starting", "address": "released.ask"}, {"to": "2026-12-29T23:30:11.724196724Z", "from": "2026-12-29T23:30:10.617845Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "taps": [{"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-29T23:30:19.576777306Z", 2], "ring": 136, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 2, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-29T23:30:19.576777306Z"}, "address": "released.ask", "blindSpot": null, "waitingCount": 0}, {"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-29T23:30:19.576777306Z", 3], "ring": 147, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 3, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-29T23:30:19.576777306Z"}, "address": "released.answer", "blindSpot": null, "waitingCount": 0}], "fault": null, "isClean": false, "lookedAt": "2026-12-29T23:30:19.576777306Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}');
INSERT INTO public.captured_message VALUES
	('6fa25c20-9385-494f-9d39-e303acf62db2', 1, 0, 169, 1798590612089, '2026-12-29 23:30:12.089+00', '2026-12-30 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.ask', 'cb08ab65-03df-11f2-9e3e-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":168,"isTimedExactly":true,"kind":"text","userId":"ID:cb08ab65-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.084Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","cb01f4a2-03df-11f2-9e3e-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 2, 769, 173, 1798590612110, '2026-12-29 23:30:12.11+00', '2026-12-30 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', 'cb0c06c6-03df-11f2-9e3e-02fc00000001', 'cb08ab65-03df-11f2-9e3e-02fc00000001', '{"nodeName":"sandbox","sourceId":171,"isTimedExactly":true,"kind":"text","userId":"ID:cb0c06c6-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.097Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:cb08ab65-03df-11f2-9e3e-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 3, 1514, 176, 1798590612118, '2026-12-29 23:30:12.118+00', '2026-12-30 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.ask', 'cb0d8d67-03df-11f2-9e3e-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":175,"isTimedExactly":true,"kind":"text","userId":"ID:cb0d8d67-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.116Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","cb01f4a2-03df-11f2-9e3e-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 4, 2283, 180, 1798590612143, '2026-12-29 23:30:12.143+00', '2026-12-30 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', 'cb110fd8-03df-11f2-9e3e-02fc00000001', 'cb0d8d67-03df-11f2-9e3e-02fc00000001', '{"nodeName":"sandbox","sourceId":178,"isTimedExactly":true,"kind":"text","userId":"ID:cb110fd8-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.133Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:cb0d8d67-03df-11f2-9e3e-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', 1, 0, 172, 1798590612110, '2026-12-29 23:30:12.11+00', '2027-01-28 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', 'cb0c06c6-03df-11f2-9e3e-02fc00000001', 'cb08ab65-03df-11f2-9e3e-02fc00000001', '{"nodeName":"sandbox","sourceId":171,"isTimedExactly":true,"kind":"text","userId":"ID:cb0c06c6-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.097Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:cb08ab65-03df-11f2-9e3e-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', 2, 745, 179, 1798590612141, '2026-12-29 23:30:12.141+00', '2027-01-28 23:30:12.242872+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', 'cb110fd8-03df-11f2-9e3e-02fc00000001', 'cb0d8d67-03df-11f2-9e3e-02fc00000001', '{"nodeName":"sandbox","sourceId":178,"isTimedExactly":true,"kind":"text","userId":"ID:cb110fd8-03df-11f2-9e3e-02fc00000001","sentAt":"2026-12-29T23:30:12.133Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:cb0d8d67-03df-11f2-9e3e-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 5, 3028, 208, 1798590613189, '2026-12-29 23:30:13.189+00', '2026-12-30 23:30:13.401657+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', '1817088d-b86c-4d19-a161-94a4eaff5c08:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":205,"isTimedExactly":true,"kind":"text","userId":"ID:cbba2163-03df-11f2-8868-02fc00000001","sentAt":"2026-12-29T23:30:13.129Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:1817088d-b86c-4d19-a161-94a4eaff5c08:1:1:1-1"],"n":["int",1]}}', '\x31'),
	('acbfe1b2-fe2f-47b2-8163-761b2fb7d6e3', 3, 1490, 206, 1798590613187, '2026-12-29 23:30:13.187+00', '2027-01-28 23:30:13.401657+00', false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'released.answer', '1817088d-b86c-4d19-a161-94a4eaff5c08:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":205,"isTimedExactly":true,"kind":"text","userId":"ID:cbba4874-03df-11f2-8868-02fc00000001","sentAt":"2026-12-29T23:30:13.129Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:1817088d-b86c-4d19-a161-94a4eaff5c08:1:1:1-1"],"n":["int",1]}}', '\x31');
INSERT INTO public.channel VALUES
	('ca1cb26d-aca6-4c3f-ac8d-c9b099f06fd8', NULL, '2026-12-29 23:30:08.973477+00', '2026-12-29 23:30:07.316286+00', true, true, 'Pager', '{"kind": "webhook", "mail": null, "address": "http://127.0.0.1:46287/", "username": null, "caCertificate": null}', NULL, '\x0141b9cb0e88f7716e8c36619e4aaafe575b0a91a177bca41bfa8039c688b7c99fe79483926e257a525142d4a4d7008bdb1809c27b4b44ec74069d98297ce9ed7cd463324e18d628cd999a8569b3cd');
INSERT INTO public.cluster OVERRIDING SYSTEM VALUE VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:29:53.098896+00', 1, 'http://127.0.0.1:20602/console/jolokia', 'operator', '\x01cef507729c6db2e8016aee3827c88c8905b750a8a7ce1463f937ff54fa2dd359f6942711498fcdc68b9524e76b55ec', NULL, NULL, NULL, NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL, NULL, NULL);
INSERT INTO public.cluster_claim VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 1, 0, '9a168f8e-344c-44e5-85a1-72c4c21208f2', 'http://127.0.0.1:44377');
INSERT INTO public.cluster_state VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 9, 1099511627785);
INSERT INTO public.delivery OVERRIDING SYSTEM VALUE VALUES
	(1, 'de28caa4-400b-43c2-9dcb-2d45e6d201c0', 'ca1cb26d-aca6-4c3f-ac8d-c9b099f06fd8', '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:08.260614+00', NULL, '2026-12-29 23:30:08.973477+00', 1, 1, 0, true, DEFAULT, 'delivered', 'Pager', '810d1038-e87e-4206-ac43-f4cae2f6b922/57e76b3d-884e-426c-8d00-319f6b60f71c', '{"path": "/clusters/57e76b3d-884e-426c-8d00-319f6b60f71c/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "ruleId": "810d1038-e87e-4206-ac43-f4cae2f6b922", "groupKey": "810d1038-e87e-4206-ac43-f4cae2f6b922/57e76b3d-884e-426c-8d00-319f6b60f71c", "ruleName": "Deep", "severity": "warning", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "clusterName": "http://127.0.0.1:20602/console/jolokia"}', '{"path": "/clusters/57e76b3d-884e-426c-8d00-319f6b60f71c/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "firing": [{"id": "5e2fdbaf-1b0e-46ee-ade9-445e1c98bd14", "node": null, "path": "/clusters/57e76b3d-884e-426c-8d00-319f6b60f71c/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "queue": "released.注文", "since": "2026-12-29T23:30:08.259640610Z", "subject": "released.注文", "summary": "The depth of released.注文 is 7, above 5.", "severity": "warning", "resolvedAt": null}], "ruleId": "810d1038-e87e-4206-ac43-f4cae2f6b922", "groupKey": "810d1038-e87e-4206-ac43-f4cae2f6b922/57e76b3d-884e-426c-8d00-319f6b60f71c", "resolved": [], "ruleName": "Deep", "severity": "warning", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "clusterName": "http://127.0.0.1:20602/console/jolokia"}', NULL);
INSERT INTO public.diagnosis_state VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '{"nodes": [{"fault": null, "nodeId": "bb3d6574-03df-11f2-8868-02fc00000001", "takenAt": "2026-12-29T23:30:15.256426747Z", "nodeName": "sandbox", "scanning": false}], "unjudgedQueueCount": 0}');
INSERT INTO public.event_log VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 51, 0, 0, '{bb3d6574-03df-11f2-8868-02fc00000001}');
INSERT INTO public.expectation VALUES
	('6fa25c20-9385-494f-9d39-e303acf62db2', '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:10.617845+00', 'admin', '{"name": "released.ask", "taps": true, "sampleBytes": 1024, "replyAddress": "released.answer", "deadlineMillis": 30000, "requestAddress": "released.ask"}', '{"lastCopy": 5, "lastFlow": 2, "lastEvent": 51, "copiesLostAt": null, "eventsLostAt": null, "ignoredCount": 1}');
INSERT INTO public.finding VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:00.233513+00', false, 600, 'endlessRedelivery-cbf29ce484222325', '{"id": "endlessRedelivery-cbf29ce484222325", "kind": "endlessRedelivery", "queue": null, "since": "2026-12-29T23:30:00.233513273Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Limit the attempts, so that it becomes a dead letter.", "action": null, "config": {"file": "etc/broker.xml", "snippet": "<address-setting match=\"#\">\n  <max-delivery-attempts>10</max-delivery-attempts>\n</address-setting>"}}, "address": null, "summary": "With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.", "accepted": null, "category": "risk", "evidence": [{"label": "Addresses", "value": "released.注文"}], "nodeName": null, "severity": "warning", "messageCount": null}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:01.243142+00', true, 800, 'noConsumer-8534605cf638bb81', '{"id": "noConsumer-8534605cf638bb81", "kind": "noConsumer", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "since": "2026-12-29T23:30:01.243141563Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Start the application that consumes it. If nothing should, move or purge its messages.", "action": {"kind": "browseMessages"}, "config": null}, "address": "released.注文", "summary": "released.注文 holds 7 messages and has no consumer.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "7 on sandbox"}, {"label": "Consumers", "value": "0"}, {"label": "Oldest waiting message", "value": "14 s"}], "nodeName": null, "severity": "warning", "messageCount": 7}'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:13.240288+00', true, 800, 'noConsumer-15aa6ac0f80c4bdd', '{"id": "noConsumer-15aa6ac0f80c4bdd", "kind": "noConsumer", "queue": {"name": "released.answer", "address": "released.answer", "routingType": "ANYCAST"}, "since": "2026-12-29T23:30:13.240288223Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Start the application that consumes it. If nothing should, move or purge its messages.", "action": {"kind": "browseMessages"}, "config": null}, "address": "released.answer", "summary": "released.answer holds 1 message and has no consumer.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "1 on sandbox"}, {"label": "Consumers", "value": "0"}, {"label": "Oldest waiting message", "value": "2 s"}], "nodeName": null, "severity": "warning", "messageCount": 1}');
INSERT INTO public.finding_acceptance VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:07.300876+00', 'endlessRedelivery-cbf29ce484222325', 'admin', 'Known');
INSERT INTO public.installation VALUES
	(true, '\xbf05a54e1efe8055b67fbecff0992691516c3292df806bdc453e3999a8f84f52', NULL, 'd39252ad');
INSERT INTO public.login_session VALUES
	('2026-12-30 23:29:52.157532+00', 'dcf8d463-9e3e-4a72-8567-d563a3d9c1de', '\xc0282458040581206e6a5789f5948a9fafe2f94193ad6d28f6841c3a149feac0'),
	('2026-12-30 23:29:55.059398+00', '298e00f0-46fa-4e67-b937-9c5919977d8b', '\xf8c44dfa7247a41e0b7a3569446ff739268d9d712301087e2a15dc601cea4357');
INSERT INTO public.login_throttle VALUES
	('2026-12-29 23:34:51.749229+00', 0, '127.0.0.1 G6NKKzxmTBr-GQiXra5ynpmRoYQ5J5iEPh3o5JoNCnM'),
	('2026-12-29 23:34:54.776366+00', 0, '127.0.0.1 1bbVK6RJ99TW7NllT3GZq92ugXiO01Pqq3aMDPdyYLI'),
	('2026-12-29 23:34:51.731709+00', 0, '127.0.0.1');
INSERT INTO public.lost_message OVERRIDING SYSTEM VALUE VALUES
	(1, '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:20.304372+00', '2026-12-29 23:30:20.304372+00', 3701774311331465085, '{"to": "2026-12-29T23:30:20.263670064Z", "from": "2026-12-29T23:30:15.256426747Z", "kind": "unrouted", "count": 3, "queue": null, "nodeId": "bb3d6574-03df-11f2-8868-02fc00000001", "address": "released.unheard", "counter": 3, "nodeName": "sandbox", "estimated": false, "brokerStartedAt": "2026-12-29T23:29:45.520Z"}');
INSERT INTO public.message_origin VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 252, 1432588056962707442, '2026-12-29 23:30:15.58816+00', 'released.unwanted', 'released.unwanted'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 254, 1432588056962707442, '2026-12-29 23:30:15.58816+00', 'released.unwanted', 'released.unwanted'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 256, 1432588056962707442, '2026-12-29 23:30:15.58816+00', 'released.unwanted', 'released.unwanted'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', 258, 1432588056962707442, '2026-12-29 23:30:15.58816+00', 'released.unwanted', 'released.unwanted');
INSERT INTO public.metric_coverage VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '82e1d84c-86f4-40cb-bb5c-a3b10fa08cca', '2026-12-29 23:29:53.631+00', '2026-12-29 23:30:20.222+00', '2026-12-29 23:29:45.52+00', 1, true, true, 'bb3d6574-03df-11f2-8868-02fc00000001', 'sandbox'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '82e1d84c-86f4-40cb-bb5c-a3b10fa08cca', '2026-12-29 23:29:53.631+00', '2026-12-29 23:30:20.222+00', '2026-12-29 23:29:45.52+00', 1, false, true, 'bb3d6574-03df-11f2-8868-02fc00000001', 'sandbox');
INSERT INTO public.metric_sample_20261229_2300 VALUES
	(381824366738389549, '2026-12-29 23:29:53.631+00', 0, 1, 0, 0, 0, 0, 0),
	(2127387641844526664, '2026-12-29 23:29:53.631+00', 0, 1, 0, 0, 0, 0, 0),
	(-3138392568602014003, '2026-12-29 23:29:53.631+00', 0, 1, 0, 0, 0, 0, 0),
	(-987075946148187586, '2026-12-29 23:29:54.42+00', 0, 1, 0, 0, 0, 0, 0),
	(1337148284723175148, '2026-12-29 23:29:56.227+00', 0, 1, 0, 0, 0, 0, 0),
	(1337148284723175148, '2026-12-29 23:30:01.272+00', 7, 1, 0, 0, 6.829, 0, 0),
	(-987075946148187586, '2026-12-29 23:30:01.272+00', 0, 1, 0, 1, 0, 0, 0),
	(1337148284723175148, '2026-12-29 23:30:02.241+00', 7, 1, 0, 0, 0, 0, 0),
	(-987075946148187586, '2026-12-29 23:30:02.241+00', 0, 1, 0, 0, 0, 0, 0),
	(3245896420023351499, '2026-12-29 23:30:09.225+00', 0, 1, 0, 0, 0, 0, 0),
	(-1722280694597183255, '2026-12-29 23:30:09.225+00', 0, 1, 0, 0, 0, 0, 0),
	(3245896420023351499, '2026-12-29 23:30:12.228+00', 0, 1, 0, 0, 1.974, 1.974, 0),
	(-1722280694597183255, '2026-12-29 23:30:12.228+00', 0, 1, 0, 0, 1.974, 1.974, 0),
	(3245896420023351499, '2026-12-29 23:30:13.253+00', 0, 1, 0, 0, 0, 0, 0),
	(-1722280694597183255, '2026-12-29 23:30:13.253+00', 1, 1, 0, 0, 0.983, 0, 0),
	(-1722280694597183255, '2026-12-29 23:30:14.239+00', 1, 1, 0, 0, 0, 0, 0),
	(-8710889796900394319, '2026-12-29 23:30:15.232+00', 0, 1, 0, 0, 0, 0, 0),
	(-9207221486172312753, '2026-12-29 23:30:15.232+00', 0, 1, 0, 0, 0, 0, 0),
	(-8710889796900394319, '2026-12-29 23:30:16.309+00', 0, 1, 0, 0, 3.66, 3.66, 0),
	(-9207221486172312753, '2026-12-29 23:30:16.309+00', 0, 1, 0, 0, 3.66, 3.66, 0),
	(-8710889796900394319, '2026-12-29 23:30:17.202+00', 0, 1, 0, 0, 0, 0, 0),
	(-9207221486172312753, '2026-12-29 23:30:17.202+00', 0, 1, 0, 0, 0, 0, 0);
INSERT INTO public.node_sample VALUES
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:29:00+00', '2026-12-29 23:29:53.409761+00', '2026-12-29 23:30:01.909761+00', 0, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:29:55+00', '2026-12-29 23:29:55.782799+00', '2026-12-29 23:30:04.282799+00', 0, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:00+00', '2026-12-29 23:30:00.220636+00', '2026-12-29 23:30:08.720636+00', 0, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:05+00', '2026-12-29 23:30:05.237472+00', '2026-12-29 23:30:13.737472+00', 5845, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:10+00', '2026-12-29 23:30:10.218928+00', '2026-12-29 23:30:18.718928+00', 5845, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:15+00', '2026-12-29 23:30:15.221029+00', '2026-12-29 23:30:23.721029+00', 6444, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001'),
	('57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:20+00', '2026-12-29 23:30:20.22898+00', '2026-12-29 23:30:28.72898+00', 12256, 1037959168, 74, 100, 'bb3d6574-03df-11f2-8868-02fc00000001');
INSERT INTO public.queue VALUES
	(1099511627779, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'ExpiryQueue', 'ExpiryQueue', 'expiryqueue'),
	(1099511627778, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, true, '$sys.mqtt.sessions', '$sys.mqtt.sessions', '$sys.mqtt.sessions'),
	(1099511627777, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'DLQ', 'DLQ', 'dlq'),
	(1099511627780, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'capture.unrouted.orders', 'capture.unrouted.orders', 'capture.unrouted.orders'),
	(1099511627781, 7, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'released.注文', 'released.注文', 'released.注文'),
	(1099511627783, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'released.ask', 'released.ask', 'released.ask'),
	(1099511627782, 1, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'released.answer', 'released.answer', 'released.answer'),
	(1099511627784, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'released.unwanted', 'released.unwanted', 'released.unwanted'),
	(1099511627785, 0, 0, 0, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', 0, 0, false, false, false, false, 'released.dead', 'released.dead', 'released.dead');
INSERT INTO public.queue_snapshot VALUES
	(1099511627777, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627778, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, true),
	(1099511627779, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627780, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627781, 7, 0, 0, 0, 7, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627783, 0, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627782, 1, 0, 0, 0, 3, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627784, 0, 0, 0, 0, 4, 0, 0, 4, 1, 0, 0, 0, true, false, false, false),
	(1099511627785, 0, 0, 0, 0, 4, 4, 0, 0, 1, 0, 0, 0, true, false, false, false);
INSERT INTO public.queue_source VALUES
	('2026-12-29 23:30:20.220647+00', '2026-12-29 23:30:20.220647+00', 9, 8, 0, '57e76b3d-884e-426c-8d00-319f6b60f71c', '82e1d84c-86f4-40cb-bb5c-a3b10fa08cca', 1, false, 'bb3d6574-03df-11f2-8868-02fc00000001', 'sandbox');
INSERT INTO public.refinery_schema_history VALUES
	(1, 'first_schema', '2026-12-29T23:29:49.89658744Z', '9436587128700471423'),
	(2, 'audit_by_time', '2026-12-29T23:29:49.945094745Z', '13008460543651035822'),
	(3, 'core_settings_and_counts', '2026-12-29T23:29:49.949020559Z', '3234820241542819978'),
	(4, 'broker_events', '2026-12-29T23:29:49.959744416Z', '16689593570984229087'),
	(5, 'flow_and_clients', '2026-12-29T23:29:49.972295007Z', '17990557146422783718'),
	(6, 'roles_and_groups', '2026-12-29T23:29:49.996428381Z', '11043661262776833028'),
	(7, 'schema_floor_and_processes', '2026-12-29T23:29:50.001906432Z', '4414316454548649342'),
	(8, 'declared_clusters', '2026-12-29T23:29:50.008105705Z', '13685073230193291384'),
	(9, 'findings_and_losses', '2026-12-29T23:29:50.016331469Z', '6145375982533779086'),
	(10, 'history', '2026-12-29T23:29:50.032002037Z', '13925019673901496569'),
	(11, 'channels_and_deliveries', '2026-12-29T23:29:50.047364937Z', '17133877740637295209'),
	(12, 'alerts', '2026-12-29T23:29:50.0684829Z', '15841775764416481140'),
	(13, 'captures_and_tracing', '2026-12-29T23:29:50.086883785Z', '10651643684942504577'),
	(14, 'runs_and_trash', '2026-12-29T23:29:50.114808964Z', '11008248274334983246');
INSERT INTO public.role VALUES
	('replayer', '', '["cluster.read", "messages.change"]');
INSERT INTO public.run VALUES
	('3011bdc3-1137-43ec-9692-d35fb879af35', '57e76b3d-884e-426c-8d00-319f6b60f71c', '3011bdc3-1137-43ec-9692-d35fb879af35', '2026-12-29 23:30:15.586254+00', '2026-12-29 23:30:16.011173+00', '2026-12-29 23:30:16.011173+00', '"go"', 'admin', '{"kind": "park", "filter": null, "queues": ["released.dead"], "target": null, "trashId": "3011bdc3-1137-43ec-9692-d35fb879af35", "perSecond": 500, "maxBacklog": 1000, "waitSeconds": 60}', '{"left": [], "fault": null, "halts": [], "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "omissions": [], "passedOver": [], "wasStopped": false, "hasOpenBatch": false}');
INSERT INTO public.run_lane VALUES
	('3011bdc3-1137-43ec-9692-d35fb879af35', 0, '{"batch": null, "action": {"take": {"way": {"MoveTo": "brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35"}, "target": {"name": "brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35", "address": "brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35", "routingType": "ANYCAST"}}}, "canary": null, "cursor": 4, "report": {"halt": null, "left": [], "node": "bb3d6574-03df-11f2-8868-02fc00000001", "fault": null, "queue": "released.dead", "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "target": "brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35", "nodeName": "sandbox", "queueDepth": 0, "targetDepth": 4}, "source": {"name": "released.dead", "address": "released.dead", "routingType": "ANYCAST"}, "preparation": null}', '{}', '{}');
INSERT INTO public.schema_floor VALUES
	(true, 8);
INSERT INTO public.setting VALUES
	('scrape.ha-interval-seconds', '5'),
	('broker.calls-per-second', '100'),
	('capture.interval-seconds', '1'),
	('capture.broker-role', '"amq"'),
	('scrape.busy-interval-seconds', '1'),
	('diagnosis.interval-seconds', '5'),
	('diagnosis.window-seconds', '5'),
	('alerts.group-wait-seconds', '0'),
	('alerts.settle-seconds', '0');
INSERT INTO public.trace_flow VALUES
	('6fa25c20-9385-494f-9d39-e303acf62db2', 1, '2026-12-29 23:30:12.089+00', NULL, 21, 168, false, false, 'COMPLETED', 'cb08ab65-03df-11f2-9e3e-02fc00000001', NULL, NULL, '{"id": 1, "late": false, "reply": {"at": "2026-12-29T23:30:12.110Z", "copy": 2, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "sentAt": "2026-12-29T23:30:12.097Z", "address": "released.answer", "expires": false, "brokerId": "171", "nodeName": "sandbox", "estimated": false, "messageId": "ID:cb0c06c6-03df-11f2-9e3e-02fc00000001", "correlationId": "ID:cb08ab65-03df-11f2-9e3e-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-29T23:30:12.089Z", "copy": 1, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "sentAt": "2026-12-29T23:30:12.084Z", "address": "released.ask", "expires": false, "brokerId": "168", "nodeName": "sandbox", "estimated": false, "messageId": "ID:cb08ab65-03df-11f2-9e3e-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-29T23:30:12.089Z", "deadlineAt": "2026-12-29T23:30:42.089Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 21, "replyQueueRemoved": false}'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 2, '2026-12-29 23:30:12.118+00', NULL, 25, 175, false, false, 'COMPLETED', 'cb0d8d67-03df-11f2-9e3e-02fc00000001', NULL, NULL, '{"id": 2, "late": false, "reply": {"at": "2026-12-29T23:30:12.143Z", "copy": 4, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "sentAt": "2026-12-29T23:30:12.133Z", "address": "released.answer", "expires": false, "brokerId": "178", "nodeName": "sandbox", "estimated": false, "messageId": "ID:cb110fd8-03df-11f2-9e3e-02fc00000001", "correlationId": "ID:cb0d8d67-03df-11f2-9e3e-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-29T23:30:12.118Z", "copy": 3, "node": "bb3d6574-03df-11f2-8868-02fc00000001", "sentAt": "2026-12-29T23:30:12.116Z", "address": "released.ask", "expires": false, "brokerId": "175", "nodeName": "sandbox", "estimated": false, "messageId": "ID:cb0d8d67-03df-11f2-9e3e-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-29T23:30:12.118Z", "deadlineAt": "2026-12-29T23:30:42.118Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 25, "replyQueueRemoved": false}');
INSERT INTO public.trace_sample VALUES
	('6fa25c20-9385-494f-9d39-e303acf62db2', 2, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}'),
	('6fa25c20-9385-494f-9d39-e303acf62db2', 1, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}');
INSERT INTO public.trash VALUES
	('3011bdc3-1137-43ec-9692-d35fb879af35', '57e76b3d-884e-426c-8d00-319f6b60f71c', '2026-12-29 23:30:15.586254+00', '2027-01-28 23:30:16.011173+00', false, 'admin', NULL, '{released.dead}');
INSERT INTO public.trash_holder VALUES
	('3011bdc3-1137-43ec-9692-d35fb879af35', 'brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35', '{"node": "bb3d6574-03df-11f2-8868-02fc00000001", "fault": null, "queue": "brokerdeck.trash.d39252ad.87457063.3011bdc3113743ec9692d35fb879af35", "sources": [{"key": {"name": "released.dead", "address": "released.dead", "routingType": "ANYCAST"}, "durable": true, "options": {"filter": null, "enabled": null, "ringSize": null, "exclusive": false, "maxConsumers": null, "purgeOnNoConsumers": null}, "last_value_key": null}], "nodeName": "sandbox", "countedAt": "2026-12-29T23:30:16.003184+00:00", "messageCount": 4}');
INSERT INTO public.user_group VALUES
	('c3fad5e7-d8e2-4b99-8040-68d88c9f0dad', 'on-call', '[{"role": "replayer", "clusterId": "57e76b3d-884e-426c-8d00-319f6b60f71c", "environment": null}]');
INSERT INTO public.worker VALUES
	('9a168f8e-344c-44e5-85a1-72c4c21208f2', 8858, 'http://127.0.0.1:44377', '{"host": "vm", "flags": [{"name": "--database-url", "value": null, "source": "variable"}, {"name": "--wait-for-database", "value": "false", "source": "default"}, {"name": "--log-format", "value": "text", "source": "default"}, {"name": "--listen", "value": "127.0.0.1:0", "source": "variable"}, {"name": "--grpc-listen", "value": "127.0.0.1:0", "source": "commandLine"}, {"name": "--requests-per-second", "value": "1000", "source": "default"}, {"name": "--oidc-name", "value": "single sign-on", "source": "default"}, {"name": "--oidc-scopes", "value": "openid profile email", "source": "default"}, {"name": "--oidc-groups-claim", "value": "groups", "source": "default"}, {"name": "--worker-listen", "value": "127.0.0.1:0", "source": "default"}, {"name": "--cluster-domain", "value": "cluster.local", "source": "default"}, {"name": "--metrics-queues", "value": "*", "source": "default"}, {"name": "--metrics-max-queues", "value": "1000", "source": "default"}], "version": "0.1.0", "startedAt": "2026-12-29T23:29:50.183098393Z"}');
SELECT pg_catalog.setval('public.audit_id_seq', 30, true);
SELECT pg_catalog.setval('public.broker_position_seq', 1, true);
SELECT pg_catalog.setval('public.client_node_id_seq', 1, false);
SELECT pg_catalog.setval('public.cluster_number_seq', 1, true);
SELECT pg_catalog.setval('public.delivery_id_seq', 1, true);
SELECT pg_catalog.setval('public.lost_message_id_seq', 1, true);
SELECT pg_catalog.setval('public.queue_source_id_seq', 1, true);
ALTER TABLE ONLY public.alert_group
    ADD CONSTRAINT alert_group_pkey PRIMARY KEY (cluster_id, rule_id);
ALTER TABLE ONLY public.alert
    ADD CONSTRAINT alert_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_rule
    ADD CONSTRAINT alert_rule_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_silence
    ADD CONSTRAINT alert_silence_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.app_user
    ADD CONSTRAINT app_user_issuer_subject_key UNIQUE (issuer, subject);
ALTER TABLE ONLY public.app_user
    ADD CONSTRAINT app_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.broker_event
    ADD CONSTRAINT broker_event_pkey PRIMARY KEY (cluster_id, id);
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.broker_state
    ADD CONSTRAINT broker_state_pkey PRIMARY KEY (broker_id);
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_url_key UNIQUE (url);
ALTER TABLE ONLY public.capture_node
    ADD CONSTRAINT capture_node_pkey PRIMARY KEY (capture_id, node_id);
ALTER TABLE ONLY public.capture
    ADD CONSTRAINT capture_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_capture_id_copy_id_copy_expiry_node_id_key UNIQUE (capture_id, copy_id, copy_expiry, node_id);
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_pkey PRIMARY KEY (capture_id, id);
ALTER TABLE ONLY public.channel
    ADD CONSTRAINT channel_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.client_connection
    ADD CONSTRAINT client_connection_pkey PRIMARY KEY (node_id, connection_id);
ALTER TABLE ONLY public.client_demand
    ADD CONSTRAINT client_demand_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_cluster_id_node_key UNIQUE (cluster_id, node);
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.client_pod
    ADD CONSTRAINT client_pod_pkey PRIMARY KEY (ip);
ALTER TABLE ONLY public.client_profile
    ADD CONSTRAINT client_profile_pkey PRIMARY KEY (node_id, connection_id);
ALTER TABLE ONLY public.cluster_claim
    ADD CONSTRAINT cluster_claim_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT cluster_number_key UNIQUE (number);
ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT cluster_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cluster_state
    ADD CONSTRAINT cluster_state_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.clusters_file
    ADD CONSTRAINT clusters_file_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.diagnosis_state
    ADD CONSTRAINT diagnosis_state_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.expectation
    ADD CONSTRAINT expectation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.finding_acceptance
    ADD CONSTRAINT finding_acceptance_pkey PRIMARY KEY (cluster_id, finding_id);
ALTER TABLE ONLY public.finding
    ADD CONSTRAINT finding_pkey PRIMARY KEY (cluster_id, id);
ALTER TABLE ONLY public.flow_demand
    ADD CONSTRAINT flow_demand_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.flow_node_sample
    ADD CONSTRAINT flow_node_sample_pkey PRIMARY KEY (cluster_id, node);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.login_throttle
    ADD CONSTRAINT login_throttle_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.lost_message
    ADD CONSTRAINT lost_message_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.message_origin
    ADD CONSTRAINT message_origin_pkey PRIMARY KEY (cluster_id, place, message_id);
ALTER TABLE ONLY public.metric_block
    ADD CONSTRAINT metric_block_pkey PRIMARY KEY (series, source_id, hour);
ALTER TABLE ONLY public.metric_coverage
    ADD CONSTRAINT metric_coverage_pkey PRIMARY KEY (source_id, of_sweeps, first_at);
ALTER TABLE ONLY public.metric_sample
    ADD CONSTRAINT metric_sample_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261229_2300
    ADD CONSTRAINT metric_sample_20261229_2300_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261230_0000
    ADD CONSTRAINT metric_sample_20261230_0000_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261230_0100
    ADD CONSTRAINT metric_sample_20261230_0100_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.node_sample
    ADD CONSTRAINT node_sample_pkey PRIMARY KEY (cluster_id, slot, node_id);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queue_snapshot
    ADD CONSTRAINT queue_snapshot_pkey PRIMARY KEY (queue_id, source_id);
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.refinery_schema_history
    ADD CONSTRAINT refinery_schema_history_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.role
    ADD CONSTRAINT role_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.run_lane
    ADD CONSTRAINT run_lane_pkey PRIMARY KEY (run_id, place);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_floor
    ADD CONSTRAINT schema_floor_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.setting
    ADD CONSTRAINT setting_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.trace_flow
    ADD CONSTRAINT trace_flow_pkey PRIMARY KEY (capture_id, id);
ALTER TABLE ONLY public.trace_sample
    ADD CONSTRAINT trace_sample_pkey PRIMARY KEY (capture_id, flow_id);
ALTER TABLE ONLY public.trash_holder
    ADD CONSTRAINT trash_holder_pkey PRIMARY KEY (trash_id, queue);
ALTER TABLE ONLY public.trash
    ADD CONSTRAINT trash_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.user_group
    ADD CONSTRAINT user_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.user_group
    ADD CONSTRAINT user_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (pid);
CREATE INDEX alert_by_end ON public.alert USING btree (resolved_at, id) WHERE (resolved_at IS NOT NULL);
CREATE INDEX alert_open ON public.alert USING btree (cluster_id) WHERE (resolved_at IS NULL);
CREATE INDEX alert_silence_by_end ON public.alert_silence USING btree (ends_at);
CREATE UNIQUE INDEX app_user_name_key ON public.app_user USING btree (lower(username));
CREATE INDEX audit_by_cluster ON public.audit USING btree (cluster_id, id);
CREATE INDEX audit_by_time ON public.audit USING btree (started_at);
CREATE INDEX broker_by_cluster ON public.broker USING btree (cluster_id);
CREATE INDEX capture_by_cluster ON public.capture USING btree (cluster_id);
CREATE INDEX captured_message_by_correlation ON public.captured_message USING btree (correlation_key) WHERE (correlation_key IS NOT NULL);
CREATE INDEX captured_message_by_end ON public.captured_message USING btree (keep_until);
CREATE INDEX captured_message_by_id ON public.captured_message USING btree (message_key) WHERE (message_key IS NOT NULL);
CREATE UNIQUE INDEX channel_name_key ON public.channel USING btree (lower(name));
CREATE INDEX client_connection_by_protocol ON public.client_connection USING btree (protocol_tag, client_key);
CREATE INDEX client_connection_by_tag ON public.client_connection USING gin (tags) WITH (gin_pending_list_limit='512');
CREATE INDEX client_connection_by_time ON public.client_connection USING btree (cluster_id, connected_at);
CREATE INDEX client_connection_by_user ON public.client_connection USING btree (user_tag, client_key);
CREATE INDEX client_connection_in_order ON public.client_connection USING btree (cluster_id, client_key, node_id, connection_id);
CREATE UNIQUE INDEX cluster_name_key ON public.cluster USING btree (lower(name));
CREATE INDEX delivery_by_channel ON public.delivery USING btree (channel_id, id);
CREATE INDEX delivery_by_cluster ON public.delivery USING btree (cluster_id, id);
CREATE INDEX delivery_by_end ON public.delivery USING btree (closed_at);
CREATE INDEX delivery_due ON public.delivery USING btree (channel_id, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX delivery_open ON public.delivery USING btree (group_key) WHERE is_open;
CREATE INDEX delivery_pending ON public.delivery USING btree (channel_id, group_key, id) WHERE (state = 'pending'::text);
CREATE INDEX flow_client_edge_by_node ON public.flow_client_edge USING btree (cluster_id, node);
CREATE INDEX lost_message_by_cluster ON public.lost_message USING btree (cluster_id, id);
CREATE INDEX lost_message_by_subject ON public.lost_message USING btree (cluster_id, subject, id);
CREATE INDEX lost_message_by_time ON public.lost_message USING btree (cluster_id, opened_at);
CREATE INDEX message_origin_by_age ON public.message_origin USING btree (noted_at);
CREATE INDEX metric_coverage_by_cluster ON public.metric_coverage USING btree (cluster_id);
CREATE INDEX node_sample_by_time ON public.node_sample USING btree (slot);
CREATE INDEX queue_by_depth ON public.queue USING btree (cluster_id, ((- message_count)), "left"(search_text, 200), id);
CREATE INDEX queue_by_name ON public.queue USING btree (cluster_id, "left"(search_text, 200), id);
CREATE INDEX queue_snapshot_by_source ON public.queue_snapshot USING btree (source_id);
CREATE INDEX queue_source_by_cluster ON public.queue_source USING btree (cluster_id);
CREATE INDEX run_by_cluster ON public.run USING btree (cluster_id, created_at, id);
CREATE INDEX run_open ON public.run USING btree (cluster_id) WHERE (ended_at IS NULL);
CREATE INDEX trace_flow_by_start ON public.trace_flow USING btree (capture_id, started_at, id);
CREATE INDEX trace_flow_due ON public.trace_flow USING btree (capture_id, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX trace_flow_open_by_correlation ON public.trace_flow USING btree (correlation_key) WHERE (latency_millis IS NULL);
CREATE INDEX trace_flow_open_by_id ON public.trace_flow USING btree (message_key) WHERE (latency_millis IS NULL);
CREATE INDEX trace_flow_open_by_queue ON public.trace_flow USING btree (temporary_queue) WHERE (latency_millis IS NULL);
CREATE INDEX trash_by_cluster ON public.trash USING btree (cluster_id);
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261229_2300_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261230_0000_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261230_0100_pkey;
ALTER TABLE ONLY public.alert_rule
    ADD CONSTRAINT alert_rule_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_silence
    ADD CONSTRAINT alert_silence_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker_event
    ADD CONSTRAINT broker_event_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.event_log(cluster_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker_state
    ADD CONSTRAINT broker_state_broker_id_fkey FOREIGN KEY (broker_id) REFERENCES public.broker(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.capture
    ADD CONSTRAINT capture_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.capture_node
    ADD CONSTRAINT capture_node_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_connection
    ADD CONSTRAINT client_connection_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.client_node(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_demand
    ADD CONSTRAINT client_demand_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_profile
    ADD CONSTRAINT client_profile_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.client_node(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_claim
    ADD CONSTRAINT cluster_claim_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_state
    ADD CONSTRAINT cluster_state_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.delivery
    ADD CONSTRAINT delivery_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channel(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.diagnosis_state
    ADD CONSTRAINT diagnosis_state_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.expectation
    ADD CONSTRAINT expectation_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finding_acceptance
    ADD CONSTRAINT finding_acceptance_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finding
    ADD CONSTRAINT finding_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_client_edge
    ADD CONSTRAINT flow_client_edge_cluster_id_node_fkey FOREIGN KEY (cluster_id, node) REFERENCES public.flow_node_sample(cluster_id, node) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_demand
    ADD CONSTRAINT flow_demand_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_node_sample
    ADD CONSTRAINT flow_node_sample_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lost_message
    ADD CONSTRAINT lost_message_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.message_origin
    ADD CONSTRAINT message_origin_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.metric_coverage
    ADD CONSTRAINT metric_coverage_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.node_sample
    ADD CONSTRAINT node_sample_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue_snapshot
    ADD CONSTRAINT queue_snapshot_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.queue_source(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_broker_id_fkey FOREIGN KEY (broker_id) REFERENCES public.broker(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_lane
    ADD CONSTRAINT run_lane_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trace_flow
    ADD CONSTRAINT trace_flow_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trace_sample
    ADD CONSTRAINT trace_sample_capture_id_flow_id_fkey FOREIGN KEY (capture_id, flow_id) REFERENCES public.trace_flow(capture_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trash
    ADD CONSTRAINT trash_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trash_holder
    ADD CONSTRAINT trash_holder_trash_id_fkey FOREIGN KEY (trash_id) REFERENCES public.trash(id) ON DELETE CASCADE;
