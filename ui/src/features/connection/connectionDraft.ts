import type { Cluster, CoreInput, CoreSummary, CoreTransport, TlsInput, TlsSummary } from "@/api/schema.gen";

export type TlsDraft = Record<keyof TlsInput, string>;

interface Credentials {
  username: string;
  password: string;
  tls: TlsDraft;
}

/** How to reach brokers over Core, as typed into the form. A blank field takes its default. */
export interface CoreDraft extends Credentials {
  address: string;
  transport: CoreTransport;
}

/** How to reach a cluster's brokers, as typed into the form. */
export interface ConnectionDraft extends Credentials {
  origin: string;
  core: CoreDraft;
}

/** Secrets are never returned, so they always start blank. */
function credentialsOf(stored?: { username?: string | null; tls: TlsSummary }): Credentials {
  return {
    username: stored?.username ?? "",
    password: "",
    tls: {
      caCertificate: stored?.tls.caCertificate ?? "",
      clientCertificate: stored?.tls.clientCertificate ?? "",
      clientKey: "",
      serverName: stored?.tls.serverName ?? "",
    },
  };
}

export function coreDraftOf(core?: CoreSummary): CoreDraft {
  return { ...credentialsOf(core), address: core?.address ?? "", transport: core?.transport ?? "auto" };
}

export function draftOf(cluster?: Cluster): ConnectionDraft {
  return { ...credentialsOf(cluster), origin: cluster?.origin ?? "", core: coreDraftOf(cluster?.core) };
}

export function hasValue(fields: object): boolean {
  return Object.values(fields).some((value) => value !== undefined);
}

export function hasTls(tls: TlsDraft): boolean {
  return Object.values(tls).some(Boolean);
}

const changed = <Value>(typed: Value, saved: Value): Value | undefined =>
  typed === saved ? undefined : typed;

function changedCredentials(draft: Credentials, saved: Credentials) {
  const username = changed(draft.username, saved.username);
  const clientCertificate = changed(draft.tls.clientCertificate, saved.tls.clientCertificate);
  const tls = {
    caCertificate: changed(draft.tls.caCertificate, saved.tls.caCertificate),
    clientCertificate,
    // A key is of no use without its certificate, and the form has no other way to clear it.
    clientKey: clientCertificate === "" ? "" : changed(draft.tls.clientKey, saved.tls.clientKey),
    serverName: changed(draft.tls.serverName, saved.tls.serverName),
  };
  return {
    username,
    password: username === "" ? "" : changed(draft.password, saved.password),
    tls: hasValue(tls) ? tls : undefined,
  };
}

export function changedCore(draft: CoreDraft, saved: CoreDraft): CoreInput | undefined {
  const core = {
    ...changedCredentials(draft, saved),
    address: changed(draft.address, saved.address),
    transport: changed(draft.transport, saved.transport),
  };
  return hasValue(core) ? core : undefined;
}

/** Only what differs from `saved`: the server keeps a field that is left out, and clears an empty one. */
export function changedFields(draft: ConnectionDraft, saved: ConnectionDraft) {
  return {
    ...changedCredentials(draft, saved),
    origin: changed(draft.origin, saved.origin),
    core: changedCore(draft.core, saved.core),
  };
}

export function isCoreSet(core: CoreDraft): boolean {
  return changedCore(core, coreDraftOf()) !== undefined;
}
