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
CREATE TABLE public.metric_block_20261228_0000 (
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
);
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
CREATE TABLE public.metric_sample_20261231_1200 (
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
CREATE TABLE public.metric_sample_20261231_1300 (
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
CREATE TABLE public.metric_sample_20261231_1400 (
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
ALTER TABLE ONLY public.metric_block ATTACH PARTITION public.metric_block_20261228_0000 FOR VALUES FROM ('2026-12-28 00:00:00+00') TO ('2026-12-29 00:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261231_1200 FOR VALUES FROM ('2026-12-31 12:00:00+00') TO ('2026-12-31 13:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261231_1300 FOR VALUES FROM ('2026-12-31 13:00:00+00') TO ('2026-12-31 14:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261231_1400 FOR VALUES FROM ('2026-12-31 14:00:00+00') TO ('2026-12-31 15:00:00+00');
ALTER TABLE ONLY public.queue_source ALTER COLUMN id SET DEFAULT nextval('public.queue_source_id_seq'::regclass);
INSERT INTO public.alert VALUES
	('1576208e-93ff-4722-8aed-4119a3695910', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '637c7050-508f-407a-bd8f-fa0745b9cf78', NULL, '{"alert": {"id": "1576208e-93ff-4722-8aed-4119a3695910", "since": "2026-12-31T12:42:39.673625176Z", "state": "firing", "ending": null, "ruleId": "637c7050-508f-407a-bd8f-fa0745b9cf78", "firedAt": "2026-12-31T12:42:39.673625176Z", "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": null, "nodeName": null, "findingKind": null, "expectationId": null}, "summary": "The depth of released.注文 is 7, above 5.", "ruleName": "Deep", "severity": "warning", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "clearSince": null, "notifiedAt": "2026-12-31T12:42:39.673625176Z", "resolvedAt": null, "clusterName": "http://127.0.0.1:23618/console/jolokia", "missingData": null, "messageCount": 7, "acknowledgement": null}, "nodeIds": ["a1f2d845-0517-11f2-8b7e-02fc00000001"], "announced": "warning", "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "describedAt": "2026-12-31T12:42:39.673625176Z"}', NULL),
	('d6f30adb-3246-4b80-bb10-a8348ab09e17', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 'd15fad8f-9222-48f6-bf10-6e2f243a4fa5', NULL, '{"alert": {"id": "d6f30adb-3246-4b80-bb10-a8348ab09e17", "since": "2026-12-31T12:42:39.673625176Z", "state": "pending", "ending": null, "ruleId": "d15fad8f-9222-48f6-bf10-6e2f243a4fa5", "firedAt": null, "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": "released.注文", "nodeName": null, "findingKind": "noConsumer", "expectationId": null}, "summary": "released.注文 holds 7 messages and has no consumer.", "ruleName": "Messages not moving", "severity": "warning", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "clearSince": null, "notifiedAt": null, "resolvedAt": null, "clusterName": "http://127.0.0.1:23618/console/jolokia", "missingData": null, "messageCount": 7, "acknowledgement": null}, "nodeIds": [], "announced": null, "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "describedAt": "2026-12-31T12:42:39.673625176Z"}', NULL),
	('1de14fb6-899c-40f8-a70d-1ef5b03e8026', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 'd15fad8f-9222-48f6-bf10-6e2f243a4fa5', NULL, '{"alert": {"id": "1de14fb6-899c-40f8-a70d-1ef5b03e8026", "since": "2026-12-31T12:42:49.700104202Z", "state": "pending", "ending": null, "ruleId": "d15fad8f-9222-48f6-bf10-6e2f243a4fa5", "firedAt": null, "silence": null, "subject": {"key": "{\"name\":\"released.answer\",\"address\":\"released.answer\",\"routingType\":\"ANYCAST\"}", "name": "released.answer", "queue": {"name": "released.answer", "address": "released.answer", "routingType": "ANYCAST"}, "nodeId": null, "address": "released.answer", "nodeName": null, "findingKind": "noConsumer", "expectationId": null}, "summary": "released.answer holds 1 message and has no consumer.", "ruleName": "Messages not moving", "severity": "warning", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "clearSince": null, "notifiedAt": null, "resolvedAt": null, "clusterName": "http://127.0.0.1:23618/console/jolokia", "missingData": null, "messageCount": 1, "acknowledgement": null}, "nodeIds": [], "announced": null, "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "describedAt": "2026-12-31T12:42:49.700104202Z"}', NULL);
INSERT INTO public.alert_group VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '637c7050-508f-407a-bd8f-fa0745b9cf78', '{"omitted": 0, "channels": ["f0eb56e1-b818-46b1-9987-138585ac716a"], "resolved": [], "ruleName": "Deep", "newsSince": null, "notifiedAt": "2026-12-31T12:42:39.673625176Z", "clusterName": "http://127.0.0.1:23618/console/jolokia"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 'd15fad8f-9222-48f6-bf10-6e2f243a4fa5', '{"omitted": 0, "channels": [], "resolved": [], "ruleName": "Messages not moving", "newsSince": null, "notifiedAt": null, "clusterName": "http://127.0.0.1:23618/console/jolokia"}');
INSERT INTO public.alert_rule VALUES
	('aa402ec8-b0c6-4b4c-bb35-818ff82bdd36', '2026-12-31 12:42:28.580293+00', '{"name": "Cluster in trouble", "condition": {"type": "incident", "atLeast": "warning", "categories": ["cluster"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('0d9de15b-d984-4be1-8c85-1a18928f1bb2', '2026-12-31 12:42:28.580293+00', '{"name": "Producers held up", "condition": {"type": "incident", "atLeast": "warning", "categories": ["producers"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('d15fad8f-9222-48f6-bf10-6e2f243a4fa5', '2026-12-31 12:42:28.580293+00', '{"name": "Messages not moving", "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "durationSeconds": 300}', DEFAULT, NULL),
	('3f4f4ef2-fe30-4837-939d-3d76731bd844', '2026-12-31 12:42:28.580293+00', '{"name": "Messages lost", "condition": {"type": "incident", "atLeast": "warning", "categories": ["loss"]}, "durationSeconds": 0}', DEFAULT, NULL),
	('637c7050-508f-407a-bd8f-fa0745b9cf78', '2026-12-31 12:42:39.089489+00', '{"name": "Deep", "scope": {"clusterId": null, "environment": null}, "queues": "released.注文", "enabled": true, "severity": null, "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "channelIds": [], "durationSeconds": 0}', DEFAULT, 'admin');
INSERT INTO public.alert_silence VALUES
	('69a76f56-7040-40b6-9c5d-bbc9d815507b', NULL, '2027-01-30 12:42:40.286998+00', '{"id": "69a76f56-7040-40b6-9c5d-bbc9d815507b", "scope": {"clusterId": null, "environment": null}, "endsAt": "2027-01-30T12:42:40.286998119Z", "queues": "x*", "reason": "Moving house", "ruleId": null, "endedBy": null, "subject": null, "ruleName": null, "createdAt": "2026-12-31T12:42:40.286998119Z", "createdBy": "admin", "manageable": true}');
INSERT INTO public.api_token VALUES
	('8da0b0e6-da27-480a-a06d-27ed2a3d5e17', 'd55b172d-dc07-4f45-98ee-e615c4afb4e6', '2026-12-31 12:42:30.413742+00', NULL, 'test', '\x2d6b9fcd99d04b1f6b04bbc5445251e2e7f8b5b17ecdf73ace3bdb24d35e4c29', '[{"role": "replayer", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "environment": null}]', NULL);
INSERT INTO public.app_user VALUES
	('d55b172d-dc07-4f45-98ee-e615c4afb4e6', '2026-12-31 12:42:28.713715+00', 'admin', '$argon2id$v=19$m=19456,t=2,p=1$27ykG9fWaIREUm6HjBs6aA$NoBqa4w/ztMy1L8ZSCd9mpGi/Pwx3c62UyT6HJgYkRQ', '[{"role": "admin", "clusterId": null, "environment": null}]', false, '2026-12-31 12:42:29.293394+00', NULL, NULL, '{}'),
	('30c2b35f-49ce-4a38-a4c0-9b7d09a54f9c', '2026-12-31 12:42:30.303003+00', 'zoë', '$argon2id$v=19$m=19456,t=2,p=1$tjnd0n4632KQpbcX1Am3Pg$1V9oe20Oon/hCrNcgWVNHsHjZR7WUd4rpySh6A2uKrY', '[{"role": "replayer", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "environment": null}]', false, '2026-12-31 12:42:30.353393+00', NULL, NULL, '{}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-31 12:42:28.712927+00', '2026-12-31 12:42:28.715916+00', NULL, false, 'system', NULL, NULL, 'start-up', 'user.create', 'admin', 'succeeded', NULL, 'Creates the first administrator.', NULL),
	(2, '2026-12-31 12:42:29.291022+00', '2026-12-31 12:42:29.295313+00', NULL, false, 'admin', NULL, '127.0.0.1', '156ddb00-7a42-4289-9fc6-05c9accfc8dc', 'auth.login', 'admin', 'succeeded', NULL, 'Signs in.', NULL),
	(3, '2026-12-31 12:42:29.323805+00', '2026-12-31 12:42:29.333187+00', NULL, false, 'admin', NULL, '127.0.0.1', 'bc372036-a72a-4e3e-9b1b-3a33f5c934a8', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 5 to 1.', NULL),
	(4, '2026-12-31 12:42:29.363093+00', '2026-12-31 12:42:29.372414+00', NULL, false, 'admin', NULL, '127.0.0.1', '6f48bd01-c5ef-4a1a-9d17-73e523bd3818', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 15 to 1.', NULL),
	(5, '2026-12-31 12:42:29.398358+00', '2026-12-31 12:42:29.403957+00', NULL, false, 'admin', NULL, '127.0.0.1', '06225ae0-fe0c-487a-9f03-452b6cb90ae1', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 5 to 20.', NULL),
	(6, '2026-12-31 12:42:29.447105+00', '2026-12-31 12:42:29.454537+00', NULL, false, 'admin', NULL, '127.0.0.1', 'a8f98345-199d-409b-9110-5b2d243b32dc', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 1 to 5.', NULL),
	(7, '2026-12-31 12:42:29.472989+00', '2026-12-31 12:42:29.480799+00', NULL, false, 'admin', NULL, '127.0.0.1', 'dc4764b5-7b77-4985-8ef3-d2feffec2905', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 1 to 60.', NULL),
	(8, '2026-12-31 12:42:29.495016+00', '2026-12-31 12:42:29.500647+00', NULL, false, 'admin', NULL, '127.0.0.1', '2e64520b-8fe6-47a7-9f0a-bbe301c1627a', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 20 to 100.', NULL),
	(9, '2026-12-31 12:42:29.513965+00', '2026-12-31 12:42:29.64435+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', '987326e9-1edf-4190-b698-c8a3d158788f', 'cluster.register', 'http://127.0.0.1:23618/console/jolokia', 'succeeded', NULL, 'Registers http://127.0.0.1:23618/console/jolokia with 1 broker: 127.0.0.1:23618.', NULL),
	(10, '2026-12-31 12:42:29.962151+00', '2026-12-31 12:42:29.965629+00', NULL, false, 'admin', NULL, '127.0.0.1', '7da0e7f4-6dfb-45e8-b6b0-02a9b82afa37', 'setting.put', 'capture.interval-seconds', 'succeeded', NULL, 'Changes capture.interval-seconds from 5 to 1.', NULL),
	(11, '2026-12-31 12:42:29.97947+00', '2026-12-31 12:42:29.983382+00', NULL, false, 'admin', NULL, '127.0.0.1', 'd68d5c52-6425-4ab5-821a-fff25f314bb3', 'setting.put', 'capture.broker-role', 'succeeded', NULL, 'Changes capture.broker-role from none to amq.', NULL),
	(12, '2026-12-31 12:42:30.002065+00', '2026-12-31 12:42:30.032043+00', NULL, false, 'admin', NULL, '127.0.0.1', 'ca6aa656-ff61-459f-8851-bb915f01d39b', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 60 to 1.', NULL),
	(13, '2026-12-31 12:42:30.063186+00', '2026-12-31 12:42:30.071093+00', NULL, false, 'admin', NULL, '127.0.0.1', '8171ee7d-a47f-4270-bd9c-ca05739aca66', 'setting.put', 'diagnosis.interval-seconds', 'succeeded', NULL, 'Changes diagnosis.interval-seconds from 30 to 5.', NULL),
	(14, '2026-12-31 12:42:30.092209+00', '2026-12-31 12:42:30.10049+00', NULL, false, 'admin', NULL, '127.0.0.1', '94f9c8ed-ac9a-44a5-98c6-6b6fb11a35c5', 'setting.put', 'diagnosis.window-seconds', 'succeeded', NULL, 'Changes diagnosis.window-seconds from 60 to 5.', NULL),
	(15, '2026-12-31 12:42:30.12206+00', '2026-12-31 12:42:30.132431+00', NULL, false, 'admin', NULL, '127.0.0.1', '91607250-8522-4beb-9078-9f24d99eff71', 'setting.put', 'alerts.group-wait-seconds', 'succeeded', NULL, 'Changes alerts.group-wait-seconds from 30 to 0.', NULL),
	(16, '2026-12-31 12:42:30.147208+00', '2026-12-31 12:42:30.153882+00', NULL, false, 'admin', NULL, '127.0.0.1', '463627ad-8ec2-4b3c-a09d-25e9eda7a0b3', 'setting.put', 'alerts.settle-seconds', 'succeeded', NULL, 'Changes alerts.settle-seconds from 60 to 0.', NULL),
	(17, '2026-12-31 12:42:30.16882+00', '2026-12-31 12:42:30.191559+00', NULL, false, 'admin', NULL, '127.0.0.1', 'a04ca237-5dd9-49e0-a810-d3775fc8b9d1', 'role.create', 'replayer', 'succeeded', NULL, 'Creates the role replayer, with cluster.read, messages.change.', NULL),
	(18, '2026-12-31 12:42:30.219809+00', '2026-12-31 12:42:30.30467+00', NULL, false, 'admin', NULL, '127.0.0.1', 'b15f569d-c220-48f4-85cf-fb02495abf1e', 'user.create', 'zoë', 'succeeded', NULL, 'Creates the user zoë, with replayer on http://127.0.0.1:23618/console/jolokia.', NULL),
	(19, '2026-12-31 12:42:30.352986+00', '2026-12-31 12:42:30.35518+00', NULL, false, 'zoë', NULL, '127.0.0.1', 'e2c63e61-1a85-4f3c-84c3-a00a9d18c6eb', 'auth.login', 'zoë', 'succeeded', NULL, 'Signs in.', NULL),
	(20, '2026-12-31 12:42:30.362525+00', '2026-12-31 12:42:30.368533+00', NULL, false, 'admin', NULL, '127.0.0.1', '9c7037f6-b0e0-439c-b265-e495df6ffde9', 'group.map', 'on-call', 'succeeded', NULL, 'Grants the members of on-call replayer on http://127.0.0.1:23618/console/jolokia, in place of no role.', NULL),
	(21, '2026-12-31 12:42:30.406685+00', '2026-12-31 12:42:30.415592+00', NULL, false, 'admin', NULL, '127.0.0.1', '0caaf88f-aefd-446b-a3c3-a2f3fa293c23', 'token.create', 'test', 'succeeded', NULL, 'Creates the API token test, narrowed to replayer on http://127.0.0.1:23618/console/jolokia.', NULL),
	(22, '2026-12-31 12:42:39.063436+00', '2026-12-31 12:42:39.067375+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', '28cfdf16-c14d-4229-a885-22dc9d89f024', 'finding.accept', 'endlessRedelivery-cbf29ce484222325', 'succeeded', NULL, 'Accepts this, for the reason "Known": With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.', NULL),
	(23, '2026-12-31 12:42:39.075223+00', '2026-12-31 12:42:39.079863+00', NULL, false, 'admin', NULL, '127.0.0.1', 'b0613c74-4e61-4163-a160-e7611d835a9d', 'channel.create', 'Pager', 'succeeded', NULL, 'Adds the default webhook channel Pager, to http://127.0.0.1:36023/.', NULL),
	(24, '2026-12-31 12:42:39.086758+00', '2026-12-31 12:42:39.091153+00', NULL, false, 'admin', NULL, '127.0.0.1', '2733b590-bf13-4c04-9e99-a2aef4c4aa2a', 'alert_rule.create', 'Deep', 'succeeded', NULL, 'Creates the rule Deep: depth above 5, for released.注文 on every cluster. It is on.', NULL),
	(25, '2026-12-31 12:42:40.286537+00', '2026-12-31 12:42:40.293761+00', NULL, false, 'admin', NULL, '127.0.0.1', '2ce3ac1b-e393-404f-a995-868ae374cb88', 'silence.create', 'Moving house', 'succeeded', NULL, 'Silences all alerts on x* on every cluster until 2027-01-30 12:42 UTC. It covers 0 open alerts now.', NULL),
	(26, '2026-12-31 12:42:40.363226+00', '2026-12-31 12:42:40.430235+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', 'c09eed56-4daf-408b-ac59-84c9f83f5b0c', 'capture.start', 'released.answer', 'succeeded', NULL, 'Captures released.answer, with 1 tap of up to 24.7 MiB on 1 node, until 2026-12-31 13:42 UTC.', NULL),
	(27, '2026-12-31 12:42:41.243589+00', '2026-12-31 12:42:41.320208+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', '8e5c8188-35b8-48dd-992a-8254981238a0', 'expectation.create', 'released.ask', 'succeeded', NULL, 'Traces calls to released.ask by tapping released.answer, released.ask, with 2 taps of up to 6.2 MiB on 1 node.', NULL),
	(28, '2026-12-31 12:42:43.493948+00', '2026-12-31 12:42:43.497327+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', '09a37252-4c2b-4dd1-9b26-ed539d0ca858', 'capture.stop', 'e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 'succeeded', NULL, 'Stops the capture of released.answer and removes its taps. It keeps its 3 stored messages.', NULL),
	(29, '2026-12-31 12:42:45.039059+00', '2026-12-31 12:42:45.139372+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'admin', NULL, '127.0.0.1', '00d4c35b-abdd-496e-bf1c-c80db250f31c', 'messages.park', 'released.dead', 'succeeded', NULL, 'Parks 4 messages from released.dead in the trash for 30 days. It is the run c1999471-74c1-49c4-ad11-d3c62a9ba47b.', 4),
	(30, '2026-12-31 12:42:45.417819+00', '2026-12-31 12:42:45.421002+00', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', false, 'system', NULL, NULL, 'c1999471-74c1-49c4-ad11-d3c62a9ba47b', 'run.finish', 'released.dead', 'succeeded', NULL, '4 messages parked.', 4),
	(31, '2026-12-31 12:42:51.060931+00', '2026-12-31 12:42:51.063908+00', NULL, false, 'admin', NULL, '127.0.0.1', '03a4d4b8-efca-4e52-b253-f98e54a856dd', 'setting.put', 'history.retention-days', 'succeeded', NULL, 'Changes history.retention-days from 7 to 30.', NULL);
INSERT INTO public.broker OVERRIDING SYSTEM VALUE VALUES
	('548053d6-f8ac-4679-af77-60581cf1cca3', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 1, 'http://127.0.0.1:23618/console/jolokia', NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL);
INSERT INTO public.broker_event VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 1, '2026-12-31 12:42:30.201331+00', '{"at": "2026-12-31T12:42:30.199001524Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SUBSCRIPTION_STARTED", "user": null, "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 2, '2026-12-31 12:42:30.478386+00', '{"at": "2026-12-31T12:42:30.476Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.注文", "address": "released.注文", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.注文", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "28", "_AMQ_ClusterName": "released.注文a1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.注文", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798720950476"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 3, '2026-12-31 12:42:32.594958+00', '{"at": "2026-12-31T12:42:32.592Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "a5cba55b-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "a5cba55b-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dc02d5c4", "_AMQ_NotifTimestamp": "1798720952592"}, "connectionId": "dc02d5c4", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 4, '2026-12-31 12:42:32.7005+00', '{"at": "2026-12-31T12:42:32.610Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "a5ceb29c-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "a5ceb29c-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dc02d5c4", "_AMQ_NotifTimestamp": "1798720952610"}, "connectionId": "dc02d5c4", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 5, '2026-12-31 12:42:32.807699+00', '{"at": "2026-12-31T12:42:32.707Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "a5cba55b-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "a5cba55b-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dc02d5c4", "_AMQ_NotifTimestamp": "1798720952707"}, "connectionId": "dc02d5c4", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 6, '2026-12-31 12:42:32.807699+00', '{"at": "2026-12-31T12:42:32.712Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "a5ceb29c-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "a5ceb29c-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "dc02d5c4", "_AMQ_NotifTimestamp": "1798720952712"}, "connectionId": "dc02d5c4", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 7, '2026-12-31 12:42:40.325442+00', '{"at": "2026-12-31T12:42:40.322Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.ask", "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "49", "_AMQ_ClusterName": "released.aska1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798720960322"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 8, '2026-12-31 12:42:40.430578+00', '{"at": "2026-12-31T12:42:40.343Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "54", "_AMQ_ClusterName": "released.answera1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798720960343"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 9, '2026-12-31 12:42:40.705486+00', '{"at": "2026-12-31T12:42:40.702Z", "id": 0, "name": "brokerdeck.capture.88af3507.18127d83.ddaa1b7c5b29.ed4524efa3d58c4a.divert", "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "67", "_AMQ_ClusterName": "brokerdeck.capture.88af3507.18127d83.ddaa1b7c5b29.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.88af3507.18127d83.ddaa1b7c5b29.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798720960702"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 10, '2026-12-31 12:42:41.69451+00', '{"at": "2026-12-31T12:42:41.691Z", "id": 0, "name": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.d0dd64b32cb8fab1.divert", "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "78", "_AMQ_ClusterName": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.d0dd64b32cb8fab1.divert", "_AMQ_RoutingName": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.d0dd64b32cb8fab1.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798720961691"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 11, '2026-12-31 12:42:41.816729+00', '{"at": "2026-12-31T12:42:41.815Z", "id": 0, "name": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.ed4524efa3d58c4a.divert", "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "89", "_AMQ_ClusterName": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.88af3507.18127d83.1185b1c8b61f.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798720961815"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 13, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.415Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "aba6f988-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "aba6f988-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962415"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 14, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.424Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "aba6f988-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.aska1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "aba6f988-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:34162", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798720962424"}, "connectionId": "73bae12e", "remoteAddress": "127.0.0.1:34162"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 15, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.431Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "aba96a89-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "aba96a89-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962431"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 16, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.451Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "abac50bd-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "abac50bd-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "9af01e7d", "_AMQ_NotifTimestamp": "1798720962451"}, "connectionId": "9af01e7d", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 17, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.456Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "abad140e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "abad140e-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "9af01e7d", "_AMQ_NotifTimestamp": "1798720962456"}, "connectionId": "9af01e7d", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 18, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.465Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "abad140e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.answera1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "abad140e-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:34164", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798720962465"}, "connectionId": "9af01e7d", "remoteAddress": "127.0.0.1:34164"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 19, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.494Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "abad140e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.answera1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "abad140e-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:34164", "_AMQ_NotifTimestamp": "1798720962494"}, "connectionId": "9af01e7d", "remoteAddress": "127.0.0.1:34164"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 20, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.497Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "abac50bd-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "abac50bd-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "9af01e7d", "_AMQ_NotifTimestamp": "1798720962497"}, "connectionId": "9af01e7d", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 12, '2026-12-31 12:42:42.397632+00', '{"at": "2026-12-31T12:42:42.392Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "aba301e7-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "aba301e7-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962392"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 26, '2026-12-31 12:42:42.741628+00', '{"at": "2026-12-31T12:42:42.740Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "consumer": null, "sessionId": "abd89129-0517-11f2-8b7e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "abd89129-0517-11f2-8b7e-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "035c471a", "_AMQ_NotifTimestamp": "1798720962740"}, "connectionId": "035c471a", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 21, '2026-12-31 12:42:42.503982+00', '{"at": "2026-12-31T12:42:42.499Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "abad140e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "abad140e-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "9af01e7d", "_AMQ_NotifTimestamp": "1798720962499"}, "connectionId": "9af01e7d", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 27, '2026-12-31 12:42:42.84491+00', '{"at": "2026-12-31T12:42:42.751Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "consumer": null, "sessionId": "abda3eda-0517-11f2-8b7e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "abda3eda-0517-11f2-8b7e-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "035c471a", "_AMQ_NotifTimestamp": "1798720962751"}, "connectionId": "035c471a", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 41, '2026-12-31 12:42:45.757163+00', '{"at": "2026-12-31T12:42:45.653Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad94e6f3-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ad94e6f3-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "217cd102", "_AMQ_NotifTimestamp": "1798720965653"}, "connectionId": "217cd102", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 42, '2026-12-31 12:42:45.757163+00', '{"at": "2026-12-31T12:42:45.665Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad94e6f3-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ad94e6f3-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "217cd102", "_AMQ_NotifTimestamp": "1798720965665"}, "connectionId": "217cd102", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 43, '2026-12-31 12:42:45.757163+00', '{"at": "2026-12-31T12:42:45.668Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad9423a2-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ad9423a2-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "217cd102", "_AMQ_NotifTimestamp": "1798720965668"}, "connectionId": "217cd102", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 22, '2026-12-31 12:42:42.610002+00', '{"at": "2026-12-31T12:42:42.508Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "aba96a89-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "aba96a89-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962508"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 23, '2026-12-31 12:42:42.610002+00', '{"at": "2026-12-31T12:42:42.511Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "aba6f988-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.aska1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "aba6f988-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:34162", "_AMQ_NotifTimestamp": "1798720962511"}, "connectionId": "73bae12e", "remoteAddress": "127.0.0.1:34162"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 24, '2026-12-31 12:42:42.610002+00', '{"at": "2026-12-31T12:42:42.514Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "aba6f988-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "aba6f988-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962514"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 25, '2026-12-31 12:42:42.610002+00', '{"at": "2026-12-31T12:42:42.516Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "aba301e7-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "aba301e7-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "73bae12e", "_AMQ_NotifTimestamp": "1798720962516"}, "connectionId": "73bae12e", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 31, '2026-12-31 12:42:44.924692+00', '{"at": "2026-12-31T12:42:44.837Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "168", "_AMQ_ClusterName": "released.unwanteda1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798720964837"}, "connectionId": null, "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 32, '2026-12-31 12:42:44.924692+00', '{"at": "2026-12-31T12:42:44.877Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad1e7e66-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ad1e7e66-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "2979a0c9", "_AMQ_NotifTimestamp": "1798720964877"}, "connectionId": "2979a0c9", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 33, '2026-12-31 12:42:44.924692+00', '{"at": "2026-12-31T12:42:44.889Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad1f8fd7-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ad1f8fd7-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "2979a0c9", "_AMQ_NotifTimestamp": "1798720964889"}, "connectionId": "2979a0c9", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 40, '2026-12-31 12:42:45.652301+00', '{"at": "2026-12-31T12:42:45.648Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad9423a2-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ad9423a2-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "217cd102", "_AMQ_NotifTimestamp": "1798720965648"}, "connectionId": "217cd102", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 28, '2026-12-31 12:42:42.950605+00', '{"at": "2026-12-31T12:42:42.874Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "consumer": null, "sessionId": "abda3eda-0517-11f2-8b7e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "abda3eda-0517-11f2-8b7e-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "035c471a", "_AMQ_NotifTimestamp": "1798720962874"}, "connectionId": "035c471a", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 29, '2026-12-31 12:42:42.950605+00', '{"at": "2026-12-31T12:42:42.875Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "consumer": null, "sessionId": "abd89129-0517-11f2-8b7e-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:a9cd373d-bc88-4606-9906-ac11996c7a00:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "abd89129-0517-11f2-8b7e-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "035c471a", "_AMQ_NotifTimestamp": "1798720962875"}, "connectionId": "035c471a", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 34, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:44.923Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad1e7e66-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ad1e7e66-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "2979a0c9", "_AMQ_NotifTimestamp": "1798720964923"}, "connectionId": "2979a0c9", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 35, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:44.936Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad1f8fd7-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ad1f8fd7-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "2979a0c9", "_AMQ_NotifTimestamp": "1798720964936"}, "connectionId": "2979a0c9", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 36, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:44.957Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad2ab36e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ad2ab36e-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3f379c38", "_AMQ_NotifTimestamp": "1798720964957"}, "connectionId": "3f379c38", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 37, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:44.961Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": "0", "sessionId": "ad2ab36e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.unwanteda1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_SessionName": "ad2ab36e-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:34194", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798720964961"}, "connectionId": "3f379c38", "remoteAddress": "127.0.0.1:34194"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 38, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:45.010Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": "0", "sessionId": "ad2ab36e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.unwanteda1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_SessionName": "ad2ab36e-0517-11f2-993f-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:34194", "_AMQ_NotifTimestamp": "1798720965010"}, "connectionId": "3f379c38", "remoteAddress": "127.0.0.1:34194"}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 39, '2026-12-31 12:42:45.035507+00', '{"at": "2026-12-31T12:42:45.012Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "ad2ab36e-0517-11f2-993f-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ad2ab36e-0517-11f2-993f-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "3f379c38", "_AMQ_NotifTimestamp": "1798720965012"}, "connectionId": "3f379c38", "remoteAddress": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 30, '2026-12-31 12:42:44.816986+00', '{"at": "2026-12-31T12:42:44.813Z", "id": 0, "name": null, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.dead", "address": "released.dead", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.dead", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "163", "_AMQ_ClusterName": "released.deada1f2d845-0517-11f2-8b7e-02fc00000001", "_AMQ_RoutingName": "released.dead", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798720964813"}, "connectionId": null, "remoteAddress": null}');
INSERT INTO public.broker_state VALUES
	('548053d6-f8ac-4679-af77-60581cf1cca3', '{"calls": {"perSecond": 4.846112, "meanWaitSeconds": 0.0004928221}, "fault": null, "active": {"since": "2026-12-31T12:42:29.744526169Z", "lastCycle": 6, "firstCycle": 1}, "report": {"name": "sandbox", "role": "standalone", "phase": "active", "gauges": {"connectionCount": 2, "diskUsedPercent": 72.3, "memoryUsedBytes": 12256, "diskLimitPercent": 100.0, "memoryLimitBytes": 1037959168}, "nodeId": "a1f2d845-0517-11f2-8b7e-02fc00000001", "origin": "http://127.0.0.1", "members": [], "process": "22529@vm 1798720944444", "version": "2.40.0", "haPolicy": "Primary Only", "startedAt": "2026-12-31T12:42:26.110Z", "replicaSync": false, "sharedStore": false, "writeAccess": "allowed"}, "polledAt": "2026-12-31T12:42:49.880376236Z", "answeredAt": "2026-12-31T12:42:49.880376236Z"}', NULL, '{"tls": false, "fault": null, "address": "127.0.0.1:18618", "checkedAt": "2026-12-31T12:42:30.007087436Z"}', '{"fault": null, "since": "2026-12-31T12:42:30.199045790Z", "announces_deliveries": false}');
INSERT INTO public.capture VALUES
	('e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:40.427537+00', '2026-12-31 12:42:43.496149+00', 1, 3, 2466, 0, false, false, 'admin', '{"filter": null, "pattern": "released.answer", "ringSize": 100000, "ringBytes": 25886720, "ringSeconds": 3600, "maxBodyBytes": 65536, "quotaMegabytes": 256, "retentionHours": 720}'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:41.316227+00', NULL, 1, 5, 4004, 0, true, false, 'admin', '{"filter": null, "pattern": "released.ask, released.answer", "ringSize": 100000, "ringBytes": 6488064, "ringSeconds": 3600, "maxBodyBytes": 1024, "quotaMegabytes": 256, "retentionHours": 24}');
INSERT INTO public.capture_node VALUES
	('e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 'a1f2d845-0517-11f2-8b7e-02fc00000001', '{"gaps": [{"to": "2026-12-31T12:42:41.119928040Z", "from": "2026-12-31T12:42:40.427537Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "taps": [], "fault": null, "isClean": true, "lookedAt": "2026-12-31T12:42:44.687398540Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 'a1f2d845-0517-11f2-8b7e-02fc00000001', '{"gaps": [{"to": "2026-12-31T12:42:42.229673928Z", "from": "2026-12-31T12:42:41.316227Z", "cause": "starting", "address": "released.ask"}, {"to": "2026-12-31T12:42:42.229673928Z", "from": "2026-12-31T12:42:41.316227Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "taps": [{"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-31T12:42:50.295697032Z", 2], "ring": 74, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 2, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-31T12:42:50.295697032Z"}, "address": "released.ask", "blindSpot": null, "waitingCount": 0}, {"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-31T12:42:50.295697032Z", 3], "ring": 85, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 3, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-31T12:42:50.295697032Z"}, "address": "released.answer", "blindSpot": null, "waitingCount": 0}], "fault": null, "isClean": false, "lookedAt": "2026-12-31T12:42:50.295697032Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}');
INSERT INTO public.captured_message VALUES
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 1, 0, 107, 1798724562470, '2026-12-31 12:42:42.47+00', '2027-01-01 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.ask', 'abaf36ef-0517-11f2-993f-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":106,"isTimedExactly":true,"kind":"text","userId":"ID:abaf36ef-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.468Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","abac50bc-0517-11f2-993f-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 2, 769, 110, 1798724562479, '2026-12-31 12:42:42.479+00', '2027-01-01 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'abb09680-0517-11f2-993f-02fc00000001', 'abaf36ef-0517-11f2-993f-02fc00000001', '{"nodeName":"sandbox","sourceId":109,"isTimedExactly":true,"kind":"text","userId":"ID:abb09680-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.474Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:abaf36ef-0517-11f2-993f-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 3, 1514, 114, 1798724562483, '2026-12-31 12:42:42.483+00', '2027-01-01 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.ask', 'abb132c1-0517-11f2-993f-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":113,"isTimedExactly":true,"kind":"text","userId":"ID:abb132c1-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.481Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","abac50bc-0517-11f2-993f-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 4, 2283, 117, 1798724562488, '2026-12-31 12:42:42.488+00', '2027-01-01 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'abb21d22-0517-11f2-993f-02fc00000001', 'abb132c1-0517-11f2-993f-02fc00000001', '{"nodeName":"sandbox","sourceId":116,"isTimedExactly":true,"kind":"text","userId":"ID:abb21d22-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.485Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:abb132c1-0517-11f2-993f-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 1, 0, 111, 1798724562479, '2026-12-31 12:42:42.479+00', '2027-01-30 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'abb09680-0517-11f2-993f-02fc00000001', 'abaf36ef-0517-11f2-993f-02fc00000001', '{"nodeName":"sandbox","sourceId":109,"isTimedExactly":true,"kind":"text","userId":"ID:abb09680-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.474Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:abaf36ef-0517-11f2-993f-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 2, 745, 118, 1798724562489, '2026-12-31 12:42:42.489+00', '2027-01-30 12:42:42.624498+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'abb21d22-0517-11f2-993f-02fc00000001', 'abb132c1-0517-11f2-993f-02fc00000001', '{"nodeName":"sandbox","sourceId":116,"isTimedExactly":true,"kind":"text","userId":"ID:abb21d22-0517-11f2-993f-02fc00000001","sentAt":"2026-12-31T12:42:42.485Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:abb132c1-0517-11f2-993f-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 5, 3028, 144, 1798724562853, '2026-12-31 12:42:42.853+00', '2027-01-01 12:42:43.018507+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'adffad63-39a4-4773-9491-38714bf5e4cc:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":143,"isTimedExactly":true,"kind":"text","userId":"ID:abebcb0e-0517-11f2-8b7e-02fc00000001","sentAt":"2026-12-31T12:42:42.831Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:adffad63-39a4-4773-9491-38714bf5e4cc:1:1:1-1"],"n":["int",1]}}', '\x31'),
	('e6cd0723-37e1-4308-a74c-ddaa1b7c5b29', 3, 1490, 146, 1798724562854, '2026-12-31 12:42:42.854+00', '2027-01-30 12:42:43.018507+00', false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'released.answer', 'adffad63-39a4-4773-9491-38714bf5e4cc:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":143,"isTimedExactly":true,"kind":"text","userId":"ID:abeba3fd-0517-11f2-8b7e-02fc00000001","sentAt":"2026-12-31T12:42:42.831Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:adffad63-39a4-4773-9491-38714bf5e4cc:1:1:1-1"],"n":["int",1]}}', '\x31');
INSERT INTO public.channel VALUES
	('f0eb56e1-b818-46b1-9987-138585ac716a', NULL, '2026-12-31 12:42:40.26327+00', '2026-12-31 12:42:39.077087+00', true, true, 'Pager', '{"kind": "webhook", "mail": null, "address": "http://127.0.0.1:36023/", "username": null, "caCertificate": null}', NULL, '\x01ecbcefe5fbf7fcd2f3ce1ce28c934859442e19f379bc49de8f0d7bb3d6b83735438e1c3ee2e7421334a8b9dfff5ac9f2878163820a464cb7cf6e0cc1218a64d26133b48d72c14bed7989acc7c31d');
INSERT INTO public.cluster OVERRIDING SYSTEM VALUE VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:29.630981+00', 1, 'http://127.0.0.1:23618/console/jolokia', 'operator', '\x0162ca6c58b3054fcf5c0b6706e8f1c446730fd995962cbcee7a29be093873b558f47d6f5b98df7f9c8de0f2380b619e', NULL, NULL, NULL, NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL, NULL, NULL);
INSERT INTO public.cluster_claim VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 1, 0, '578f12a9-0fad-444c-8583-fcb05006622c', 'http://127.0.0.1:34849');
INSERT INTO public.cluster_state VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 8, 1099511627784);
INSERT INTO public.delivery OVERRIDING SYSTEM VALUE VALUES
	(1, '38ca4e26-02b2-4e37-82fc-223fc5487390', 'f0eb56e1-b818-46b1-9987-138585ac716a', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:39.674477+00', NULL, '2026-12-31 12:42:40.26327+00', 1, 1, 0, true, DEFAULT, 'delivered', 'Pager', '637c7050-508f-407a-bd8f-fa0745b9cf78/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '{"path": "/clusters/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "ruleId": "637c7050-508f-407a-bd8f-fa0745b9cf78", "groupKey": "637c7050-508f-407a-bd8f-fa0745b9cf78/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "ruleName": "Deep", "severity": "warning", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "clusterName": "http://127.0.0.1:23618/console/jolokia"}', '{"path": "/clusters/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "firing": [{"id": "1576208e-93ff-4722-8aed-4119a3695910", "node": null, "path": "/clusters/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "queue": "released.注文", "since": "2026-12-31T12:42:39.673625176Z", "subject": "released.注文", "summary": "The depth of released.注文 is 7, above 5.", "severity": "warning", "resolvedAt": null}], "ruleId": "637c7050-508f-407a-bd8f-fa0745b9cf78", "groupKey": "637c7050-508f-407a-bd8f-fa0745b9cf78/b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "resolved": [], "ruleName": "Deep", "severity": "warning", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "clusterName": "http://127.0.0.1:23618/console/jolokia"}', NULL);
INSERT INTO public.diagnosis_state VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '{"nodes": [{"fault": null, "nodeId": "a1f2d845-0517-11f2-8b7e-02fc00000001", "takenAt": "2026-12-31T12:42:44.929637221Z", "nodeName": "sandbox", "scanning": false}], "unjudgedQueueCount": 0}');
INSERT INTO public.event_log VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 43, 0, 0, '{a1f2d845-0517-11f2-8b7e-02fc00000001}');
INSERT INTO public.expectation VALUES
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:41.316227+00', 'admin', '{"name": "released.ask", "taps": true, "sampleBytes": 1024, "replyAddress": "released.answer", "deadlineMillis": 30000, "requestAddress": "released.ask"}', '{"lastCopy": 5, "lastFlow": 2, "lastEvent": 43, "copiesLostAt": null, "eventsLostAt": null, "ignoredCount": 1}');
INSERT INTO public.finding VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:35.403373+00', false, 600, 'endlessRedelivery-cbf29ce484222325', '{"id": "endlessRedelivery-cbf29ce484222325", "kind": "endlessRedelivery", "queue": null, "since": "2026-12-31T12:42:35.403373084Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Limit the attempts, so that it becomes a dead letter.", "action": null, "config": {"file": "etc/broker.xml", "snippet": "<address-setting match=\"#\">\n  <max-delivery-attempts>10</max-delivery-attempts>\n</address-setting>"}}, "address": null, "summary": "With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.", "accepted": null, "category": "risk", "evidence": [{"label": "Addresses", "value": "released.注文"}], "nodeName": null, "severity": "warning", "messageCount": null}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:32.899751+00', true, 800, 'noConsumer-8534605cf638bb81', '{"id": "noConsumer-8534605cf638bb81", "kind": "noConsumer", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "since": "2026-12-31T12:42:32.899751462Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Start the application that consumes it. If nothing should, move or purge its messages.", "action": {"kind": "browseMessages"}, "config": null}, "address": "released.注文", "summary": "released.注文 holds 7 messages and has no consumer.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "7 on sandbox"}, {"label": "Consumers", "value": "0"}, {"label": "Oldest waiting message", "value": "12 s"}], "nodeName": null, "severity": "warning", "messageCount": 7}'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:42.89549+00', true, 800, 'noConsumer-15aa6ac0f80c4bdd', '{"id": "noConsumer-15aa6ac0f80c4bdd", "kind": "noConsumer", "queue": {"name": "released.answer", "address": "released.answer", "routingType": "ANYCAST"}, "since": "2026-12-31T12:42:42.895490275Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Start the application that consumes it. If nothing should, move or purge its messages.", "action": {"kind": "browseMessages"}, "config": null}, "address": "released.answer", "summary": "released.answer holds 1 message and has no consumer.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "1 on sandbox"}, {"label": "Consumers", "value": "0"}, {"label": "Oldest waiting message", "value": "2 s"}], "nodeName": null, "severity": "warning", "messageCount": 1}');
INSERT INTO public.finding_acceptance VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:39.065779+00', 'endlessRedelivery-cbf29ce484222325', 'admin', 'Known');
INSERT INTO public.installation VALUES
	(true, '\xbf05a54e1efe8055b67fbecff0992691516c3292df806bdc453e3999a8f84f52', NULL, '88af3507');
INSERT INTO public.login_session VALUES
	('2027-01-01 12:42:29.293526+00', 'd55b172d-dc07-4f45-98ee-e615c4afb4e6', '\xed693cbfb2a476d29ee24ccc7b912170aa6355924c29483565d99ab3193c73ea'),
	('2027-01-01 12:42:30.353521+00', '30c2b35f-49ce-4a38-a4c0-9b7d09a54f9c', '\x68d8958bce128914af231997f09b1753ca16a1b138dfd13ac7d6d437798d5db8');
INSERT INTO public.login_throttle VALUES
	('2026-12-31 12:47:29.140505+00', 0, '127.0.0.1 G6NKKzxmTBr-GQiXra5ynpmRoYQ5J5iEPh3o5JoNCnM'),
	('2026-12-31 12:47:30.317751+00', 0, '127.0.0.1 1bbVK6RJ99TW7NllT3GZq92ugXiO01Pqq3aMDPdyYLI'),
	('2026-12-31 12:47:29.139601+00', 0, '127.0.0.1');
INSERT INTO public.lost_message OVERRIDING SYSTEM VALUE VALUES
	(1, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:50.930731+00', '2026-12-31 12:42:50.930731+00', 6294925404415068635, '{"to": "2026-12-31T12:42:50.902608178Z", "from": "2026-12-31T12:42:44.929637221Z", "kind": "unrouted", "count": 3, "queue": null, "nodeId": "a1f2d845-0517-11f2-8b7e-02fc00000001", "address": "released.unheard", "counter": 3, "nodeName": "sandbox", "estimated": false, "brokerStartedAt": "2026-12-31T12:42:26.109Z"}');
INSERT INTO public.message_origin VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 190, -1592192274395760110, '2026-12-31 12:42:45.13263+00', 'released.unwanted', 'released.unwanted'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 192, -1592192274395760110, '2026-12-31 12:42:45.13263+00', 'released.unwanted', 'released.unwanted'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 194, -1592192274395760110, '2026-12-31 12:42:45.13263+00', 'released.unwanted', 'released.unwanted'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 196, -1592192274395760110, '2026-12-31 12:42:45.13263+00', 'released.unwanted', 'released.unwanted');
INSERT INTO public.metric_block_20261228_0000 VALUES
	(514291103326083739, '2026-12-28 12:00:00+00', 0, '{0,15001,30002,45003,60004,75005,90006,105007,120008,135009,150010,165011,180012,195013,210014,225015,240016,255017,270018,285019,300020,315021,330022,345023,360024,375025,390026,405027,420028,435029,450030,465031,480032,495033,510034,525035,540036,555037,570038,585039,600040,615041,630042,645043,660044,675045,690046,705047,720048,735049,750050,765051,780052,795053,810054,825055,840056,855057,870058,885059,900060,915061,930062,945063,960064,975065,990066,1005067,1020068,1035069,1050070,1065071,1080072,1095073,1110074,1125075,1140076,1155077,1170078,1185079,1200080,1215081,1230082,1245083,1260084,1275085,1290086,1305087,1320088,1335089,1350090,1365091,1380092,1395093,1410094,1425095,1440096,1455097,1470098,1485099,1500100,1515101,1530102,1545103,1560104,1575105,1590106,1605107,1620108,1635109,1650110,1665111,1680112,1695113,1710114,1725115,1740116,1755117,1770118,1785119,1800120,1815121,1830122,1845123,1860124,1875125,1890126,1905127,1920128,1935129,1950130,1965131,1980132,1995133,2010134,2025135,2040136,2055137,2070138,2085139,2100140,2115141,2130142,2145143,2160144,2175145,2190146,2205147,2220148,2235149,2250150,2265151,2280152,2295153,2310154,2325155,2340156,2355157,2370158,2385159,2400160,2415161,2430162,2445163,2460164,2475165,2490166,2505167,2520168,2535169,2550170,2565171,2580172,2595173,2610174,2625175,2640176,2655177,2670178,2685179,2700180,2715181,2730182,2745183,2760184,2775185,2790186,2805187,2820188,2835189,2850190,2865191,2880192,2895193,2910194,2925195,2940196,2955197,2970198,2985199,3000200,3015201,3030202,3045203,3060204,3075205,3090206,3105207,3120208,3135209,3150210,3165211,3180212,3195213,3210214,3225215,3240216,3255217,3270218,3285219,3300220,3315221,3330222,3345223,3360224,3375225,3390226,3405227,3420228,3435229,3450230,3465231,3480232,3495233,3510234,3525235,3540236,3555237,3570238,3585239}', '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,9000,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239}', '{0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4,0,1,2,3,4}', '{2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2}', '{0,0.125,0.25,0.375,0.5,0.625,0.75,0.875,1,NULL,1.25,1.375,1.5,1.625,1.75,1.875,2,2.125,2.25,2.375,2.5,2.625,2.75,2.875,3,3.125,3.25,3.375,3.5,3.625,3.75,3.875,4,4.125,4.25,4.375,4.5,4.625,4.75,4.875,5,5.125,5.25,5.375,5.5,5.625,5.75,5.875,6,6.125,6.25,6.375,6.5,6.625,6.75,6.875,7,7.125,7.25,7.375,7.5,7.625,7.75,7.875,8,8.125,8.25,8.375,8.5,8.625,8.75,8.875,9,9.125,9.25,9.375,9.5,9.625,9.75,9.875,10,10.125,10.25,10.375,10.5,10.625,10.75,10.875,11,11.125,11.25,11.375,11.5,11.625,11.75,11.875,12,12.125,12.25,12.375,12.5,12.625,12.75,12.875,13,13.125,13.25,13.375,13.5,13.625,13.75,13.875,14,14.125,14.25,14.375,14.5,14.625,14.75,14.875,15,15.125,15.25,15.375,15.5,15.625,15.75,15.875,16,16.125,16.25,16.375,16.5,16.625,16.75,16.875,17,17.125,17.25,17.375,17.5,17.625,17.75,17.875,18,18.125,18.25,18.375,18.5,18.625,18.75,18.875,19,19.125,19.25,19.375,19.5,19.625,19.75,19.875,20,20.125,20.25,20.375,20.5,20.625,20.75,20.875,21,21.125,21.25,21.375,21.5,21.625,21.75,21.875,22,22.125,22.25,22.375,22.5,22.625,22.75,22.875,23,23.125,23.25,23.375,23.5,23.625,23.75,23.875,24,24.125,24.25,24.375,24.5,24.625,24.75,24.875,25,25.125,25.25,25.375,25.5,25.625,25.75,25.875,26,26.125,26.25,26.375,26.5,26.625,26.75,26.875,27,27.125,27.25,27.375,27.5,27.625,27.75,27.875,28,28.125,28.25,28.375,28.5,28.625,28.75,28.875,29,29.125,29.25,29.375,29.5,29.625,29.75,29.875}', '{1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1}');
INSERT INTO public.metric_coverage VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '548053d6-f8ac-4679-af77-60581cf1cca3', '2026-12-31 12:42:29.829+00', '2026-12-31 12:42:50.882+00', '2026-12-31 12:42:26.109+00', 1, true, true, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'sandbox'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '548053d6-f8ac-4679-af77-60581cf1cca3', '2026-12-31 12:42:29.829+00', '2026-12-31 12:42:50.882+00', '2026-12-31 12:42:26.109+00', 1, false, true, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'sandbox'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '722d1059-1b9f-449c-a386-dcccf838fd60', '2026-12-28 12:00:00+00', '2026-12-28 17:00:00+00', '2026-12-28 12:00:00+00', 0, false, true, 'old', 'old');
INSERT INTO public.metric_sample_20261231_1200 VALUES
	(-6679135087013797842, '2026-12-31 12:42:29.829+00', 0, 1, 0, 0, 0, 0, 0),
	(1243694613203274130, '2026-12-31 12:42:29.829+00', 0, 1, 0, 0, 0, 0, 0),
	(-4599905124085199388, '2026-12-31 12:42:29.829+00', 0, 1, 0, 0, 0, 0, 0),
	(9041356257043429788, '2026-12-31 12:42:30.918+00', 0, 1, 0, 0, 0, 0, 0),
	(9041356257043429788, '2026-12-31 12:42:32.905+00', 7, 1, 0, 0, 7.014, 0, 0),
	(9041356257043429788, '2026-12-31 12:42:33.887+00', 7, 1, 0, 0, 0, 0, 0),
	(-2533882385524632517, '2026-12-31 12:42:40.887+00', 0, 1, 0, 0, 0, 0, 0),
	(-711869152026053348, '2026-12-31 12:42:40.887+00', 0, 1, 0, 0, 0, 0, 0),
	(-2533882385524632517, '2026-12-31 12:42:42.899+00', 0, 1, 0, 0, 1.976, 1.976, 0),
	(-711869152026053348, '2026-12-31 12:42:42.899+00', 1, 1, 0, 0, 2.964, 1.976, 0),
	(-2533882385524632517, '2026-12-31 12:42:43.894+00', 0, 1, 0, 0, 0, 0, 0),
	(-711869152026053348, '2026-12-31 12:42:43.894+00', 1, 1, 0, 0, 0, 0, 0),
	(-1018203885074879126, '2026-12-31 12:42:44.909+00', 0, 1, 0, 0, 0, 0, 0),
	(131535653377575235, '2026-12-31 12:42:44.909+00', 0, 1, 0, 0, 0, 0, 0),
	(-1018203885074879126, '2026-12-31 12:42:45.935+00', 0, 1, 0, 0, 3.88, 3.88, 0),
	(131535653377575235, '2026-12-31 12:42:45.935+00', 0, 1, 0, 0, 3.88, 3.88, 0),
	(-1018203885074879126, '2026-12-31 12:42:46.89+00', 0, 1, 0, 0, 0, 0, 0),
	(131535653377575235, '2026-12-31 12:42:46.89+00', 0, 1, 0, 0, 0, 0, 0);
INSERT INTO public.node_sample VALUES
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:00+00', '2026-12-31 12:42:29.743215+00', '2026-12-31 12:42:38.243215+00', 0, 1037959168, NULL, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:32+00', '2026-12-31 12:42:32.22515+00', '2026-12-31 12:42:40.72515+00', 0, 1037959168, 72.3, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:34+00', '2026-12-31 12:42:34.893778+00', '2026-12-31 12:42:43.393778+00', 5845, 1037959168, 72.3, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:39+00', '2026-12-31 12:42:39.895256+00', '2026-12-31 12:42:48.395256+00', 5845, 1037959168, 72.3, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:44+00', '2026-12-31 12:42:44.890674+00', '2026-12-31 12:42:53.390674+00', 6444, 1037959168, 72.3, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001'),
	('b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:49+00', '2026-12-31 12:42:49.879844+00', '2026-12-31 12:42:58.379844+00', 12256, 1037959168, 72.3, 100, 'a1f2d845-0517-11f2-8b7e-02fc00000001');
INSERT INTO public.queue VALUES
	(1099511627778, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'ExpiryQueue', 'ExpiryQueue', 'expiryqueue'),
	(1099511627779, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'DLQ', 'DLQ', 'dlq'),
	(1099511627777, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, true, '$sys.mqtt.sessions', '$sys.mqtt.sessions', '$sys.mqtt.sessions'),
	(1099511627780, 7, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'released.注文', 'released.注文', 'released.注文'),
	(1099511627781, 1, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'released.answer', 'released.answer', 'released.answer'),
	(1099511627782, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'released.ask', 'released.ask', 'released.ask'),
	(1099511627784, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'released.dead', 'released.dead', 'released.dead'),
	(1099511627783, 0, 0, 0, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 0, 0, false, false, false, false, 'released.unwanted', 'released.unwanted', 'released.unwanted');
INSERT INTO public.queue_snapshot VALUES
	(1099511627777, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, true),
	(1099511627778, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627779, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627780, 7, 0, 0, 0, 7, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627781, 1, 0, 0, 0, 3, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627782, 0, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627784, 0, 0, 0, 0, 4, 4, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627783, 0, 0, 0, 0, 4, 0, 0, 4, 1, 0, 0, 0, true, false, false, false);
INSERT INTO public.queue_source VALUES
	('2026-12-31 12:42:50.880724+00', '2026-12-31 12:42:50.880724+00', 8, 8, 0, 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '548053d6-f8ac-4679-af77-60581cf1cca3', 1, false, 'a1f2d845-0517-11f2-8b7e-02fc00000001', 'sandbox');
INSERT INTO public.refinery_schema_history VALUES
	(1, 'first_schema', '2026-12-31T12:42:28.404367829Z', '9436587128700471423'),
	(2, 'audit_by_time', '2026-12-31T12:42:28.453863451Z', '13008460543651035822'),
	(3, 'core_settings_and_counts', '2026-12-31T12:42:28.456279905Z', '3234820241542819978'),
	(4, 'broker_events', '2026-12-31T12:42:28.458049024Z', '16689593570984229087'),
	(5, 'flow_and_clients', '2026-12-31T12:42:28.463100137Z', '17990557146422783718'),
	(6, 'roles_and_groups', '2026-12-31T12:42:28.485488129Z', '11043661262776833028'),
	(7, 'schema_floor_and_processes', '2026-12-31T12:42:28.501348765Z', '4414316454548649342'),
	(8, 'declared_clusters', '2026-12-31T12:42:28.507264929Z', '13685073230193291384'),
	(9, 'findings_and_losses', '2026-12-31T12:42:28.522594573Z', '6145375982533779086'),
	(10, 'history', '2026-12-31T12:42:28.540725455Z', '13925019673901496569'),
	(11, 'channels_and_deliveries', '2026-12-31T12:42:28.558864729Z', '17133877740637295209'),
	(12, 'alerts', '2026-12-31T12:42:28.580214001Z', '15841775764416481140'),
	(13, 'captures_and_tracing', '2026-12-31T12:42:28.592105397Z', '10651643684942504577'),
	(14, 'runs_and_trash', '2026-12-31T12:42:28.614692395Z', '11008248274334983246');
INSERT INTO public.role VALUES
	('replayer', '', '["cluster.read", "messages.change"]');
INSERT INTO public.run VALUES
	('c1999471-74c1-49c4-ad11-d3c62a9ba47b', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', 'c1999471-74c1-49c4-ad11-d3c62a9ba47b', '2026-12-31 12:42:45.130389+00', '2026-12-31 12:42:45.417819+00', '2026-12-31 12:42:45.417819+00', '"go"', 'admin', '{"kind": "park", "filter": null, "queues": ["released.dead"], "target": null, "trashId": "c1999471-74c1-49c4-ad11-d3c62a9ba47b", "perSecond": 500, "maxBacklog": 1000, "waitSeconds": 60}', '{"left": [], "fault": null, "halts": [], "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "omissions": [], "passedOver": [], "wasStopped": false, "hasOpenBatch": false}');
INSERT INTO public.run_lane VALUES
	('c1999471-74c1-49c4-ad11-d3c62a9ba47b', 0, '{"batch": null, "action": {"take": {"way": {"MoveTo": "brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b"}, "target": {"name": "brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b", "address": "brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b", "routingType": "ANYCAST"}}}, "canary": null, "cursor": 4, "report": {"halt": null, "left": [], "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "fault": null, "queue": "released.dead", "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "target": "brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b", "nodeName": "sandbox", "queueDepth": 0, "targetDepth": 4}, "source": {"name": "released.dead", "address": "released.dead", "routingType": "ANYCAST"}, "preparation": null}', '{}', '{}');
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
	('alerts.settle-seconds', '0'),
	('history.retention-days', '30');
INSERT INTO public.trace_flow VALUES
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 1, '2026-12-31 12:42:42.47+00', NULL, 9, 106, false, false, 'COMPLETED', 'abaf36ef-0517-11f2-993f-02fc00000001', NULL, NULL, '{"id": 1, "late": false, "reply": {"at": "2026-12-31T12:42:42.479Z", "copy": 2, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "sentAt": "2026-12-31T12:42:42.474Z", "address": "released.answer", "expires": false, "brokerId": "109", "nodeName": "sandbox", "estimated": false, "messageId": "ID:abb09680-0517-11f2-993f-02fc00000001", "correlationId": "ID:abaf36ef-0517-11f2-993f-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-31T12:42:42.470Z", "copy": 1, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "sentAt": "2026-12-31T12:42:42.468Z", "address": "released.ask", "expires": false, "brokerId": "106", "nodeName": "sandbox", "estimated": false, "messageId": "ID:abaf36ef-0517-11f2-993f-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-31T12:42:42.470Z", "deadlineAt": "2026-12-31T12:43:12.470Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 9, "replyQueueRemoved": false}'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 2, '2026-12-31 12:42:42.483+00', NULL, 5, 113, false, false, 'COMPLETED', 'abb132c1-0517-11f2-993f-02fc00000001', NULL, NULL, '{"id": 2, "late": false, "reply": {"at": "2026-12-31T12:42:42.488Z", "copy": 4, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "sentAt": "2026-12-31T12:42:42.485Z", "address": "released.answer", "expires": false, "brokerId": "116", "nodeName": "sandbox", "estimated": false, "messageId": "ID:abb21d22-0517-11f2-993f-02fc00000001", "correlationId": "ID:abb132c1-0517-11f2-993f-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-31T12:42:42.483Z", "copy": 3, "node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "sentAt": "2026-12-31T12:42:42.481Z", "address": "released.ask", "expires": false, "brokerId": "113", "nodeName": "sandbox", "estimated": false, "messageId": "ID:abb132c1-0517-11f2-993f-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-31T12:42:42.483Z", "deadlineAt": "2026-12-31T12:43:12.483Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 5, "replyQueueRemoved": false}');
INSERT INTO public.trace_sample VALUES
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 2, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}'),
	('c3ceffef-ef53-4065-bef8-1185b1c8b61f', 1, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}');
INSERT INTO public.trash VALUES
	('c1999471-74c1-49c4-ad11-d3c62a9ba47b', 'b07cca9d-e5e0-42c2-ae9f-f5940daeedf2', '2026-12-31 12:42:45.130389+00', '2027-01-30 12:42:45.417819+00', false, 'admin', NULL, '{released.dead}');
INSERT INTO public.trash_holder VALUES
	('c1999471-74c1-49c4-ad11-d3c62a9ba47b', 'brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b', '{"node": "a1f2d845-0517-11f2-8b7e-02fc00000001", "fault": null, "queue": "brokerdeck.trash.88af3507.18127d83.c199947174c149c4ad11d3c62a9ba47b", "sources": [{"key": {"name": "released.dead", "address": "released.dead", "routingType": "ANYCAST"}, "durable": true, "options": {"filter": null, "enabled": null, "ringSize": null, "exclusive": false, "maxConsumers": null, "purgeOnNoConsumers": null}, "last_value_key": null}], "nodeName": "sandbox", "countedAt": "2026-12-31T12:42:45.412286+00:00", "messageCount": 4}');
INSERT INTO public.user_group VALUES
	('9bee11d2-03bf-4e84-add6-3c370c56275b', 'on-call', '[{"role": "replayer", "clusterId": "b07cca9d-e5e0-42c2-ae9f-f5940daeedf2", "environment": null}]');
INSERT INTO public.worker VALUES
	('578f12a9-0fad-444c-8583-fcb05006622c', 22767, 'http://127.0.0.1:34849', '{"host": "vm", "flags": [{"name": "--database-url", "value": null, "source": "variable"}, {"name": "--wait-for-database", "value": "false", "source": "default"}, {"name": "--log-format", "value": "text", "source": "default"}, {"name": "--listen", "value": "127.0.0.1:0", "source": "variable"}, {"name": "--grpc-listen", "value": "127.0.0.1:0", "source": "commandLine"}, {"name": "--requests-per-second", "value": "1000", "source": "default"}, {"name": "--oidc-name", "value": "single sign-on", "source": "default"}, {"name": "--oidc-scopes", "value": "openid profile email", "source": "default"}, {"name": "--oidc-groups-claim", "value": "groups", "source": "default"}, {"name": "--worker-listen", "value": "127.0.0.1:0", "source": "default"}, {"name": "--cluster-domain", "value": "cluster.local", "source": "default"}, {"name": "--metrics-queues", "value": "*", "source": "default"}, {"name": "--metrics-max-queues", "value": "1000", "source": "default"}], "version": "0.1.0", "startedAt": "2026-12-31T12:42:28.645017705Z"}');
SELECT pg_catalog.setval('public.audit_id_seq', 31, true);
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
ALTER TABLE ONLY public.metric_block_20261228_0000
    ADD CONSTRAINT metric_block_20261228_0000_pkey PRIMARY KEY (series, source_id, hour);
ALTER TABLE ONLY public.metric_coverage
    ADD CONSTRAINT metric_coverage_pkey PRIMARY KEY (source_id, of_sweeps, first_at);
ALTER TABLE ONLY public.metric_sample
    ADD CONSTRAINT metric_sample_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261231_1200
    ADD CONSTRAINT metric_sample_20261231_1200_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261231_1300
    ADD CONSTRAINT metric_sample_20261231_1300_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261231_1400
    ADD CONSTRAINT metric_sample_20261231_1400_pkey PRIMARY KEY (series, source_id, at);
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
ALTER INDEX public.metric_block_pkey ATTACH PARTITION public.metric_block_20261228_0000_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261231_1200_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261231_1300_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261231_1400_pkey;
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
