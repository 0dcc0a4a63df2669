import type { Cluster, ClusterPatch, NewCluster } from "@/api/schema.gen";

/** How to reach a cluster's brokers, as typed into the form. */
export interface ConnectionDraft {
  username: string;
  password: string;
  origin: string;
  caCertificate: string;
  clientCertificate: string;
  clientKey: string;
}

/** Secrets are never returned, so they always start blank. */
export function draftOf(cluster?: Cluster): ConnectionDraft {
  return {
    username: cluster?.username ?? "",
    password: "",
    origin: cluster?.origin ?? "",
    caCertificate: cluster?.tls.caCertificate ?? "",
    clientCertificate: cluster?.tls.clientCertificate ?? "",
    clientKey: "",
  };
}

type ConnectionFields = Pick<NewCluster, "username" | "password" | "origin" | "tls"> & ClusterPatch;

/** Only what differs from `saved`: the server keeps a field that is left out, and clears an empty one. */
export function changedFields(
  draft: ConnectionDraft,
  saved: ConnectionDraft,
): Omit<ConnectionFields, "name"> {
  const changed = (field: keyof ConnectionDraft): string | undefined =>
    draft[field] === saved[field] ? undefined : draft[field];
  const clientCertificate = changed("clientCertificate");
  const tls = {
    caCertificate: changed("caCertificate"),
    clientCertificate,
    // A key is of no use without its certificate, and the form has no other way to clear it.
    clientKey: clientCertificate === "" ? "" : changed("clientKey"),
  };
  return {
    username: changed("username"),
    password: changed("username") === "" ? "" : changed("password"),
    origin: changed("origin"),
    tls: hasValue(tls) ? tls : undefined,
  };
}

export function hasValue(fields: object): boolean {
  return Object.values(fields).some((value) => value !== undefined);
}
