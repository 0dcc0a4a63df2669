import type { AlertChannel, ChannelKind, ChannelRequest, MailSecurity } from "@/api/schema.gen";
import { hasLogin } from "./kinds";

export const MAIL_PORTS: Record<MailSecurity, number> = { starttls: 587, tls: 465, none: 25 };

/** A secret starts blank, and blank keeps what is stored. */
export interface ChannelDraft {
  name: string;
  kind: ChannelKind;
  isDefault: boolean;
  url: string;
  routingKey: string;
  newSigningSecret: boolean;
  username: string;
  password: string;
  caCertificate: string;
  host: string;
  port: string;
  security: MailSecurity;
  from: string;
  to: string;
}

export function draftOf(channel?: AlertChannel): ChannelDraft {
  const mail = channel?.mail;
  return {
    name: channel?.name ?? "",
    kind: channel?.kind ?? "slack",
    isDefault: channel?.default ?? false,
    url: channel && !channel.urlIsSecret && !mail ? channel.address : "",
    routingKey: "",
    newSigningSecret: false,
    username: channel?.username ?? "",
    password: "",
    caCertificate: channel?.caCertificate ?? "",
    host: mail?.host ?? "",
    port: mail && mail.port !== MAIL_PORTS[mail.security] ? String(mail.port) : "",
    security: mail?.security ?? "starttls",
    from: mail?.from ?? "",
    to: mail?.to.join(", ") ?? "",
  };
}

/** Only the fields of its kind, since the server refuses any other. */
export function requestOf(draft: ChannelDraft): ChannelRequest {
  const { name, kind, caCertificate, host, security, from, username } = draft;
  const mail = {
    host,
    port: draft.port ? Number(draft.port) : MAIL_PORTS[security],
    security,
    from,
    to: draft.to.split(/[,;]/).flatMap((address) => address.trim() || []),
  };
  return {
    name,
    kind,
    default: draft.isDefault,
    caCertificate,
    ...(kind === "email" ? mail : { url: draft.url.trim() || undefined }),
    ...(hasLogin(kind) && { username, password: draft.password || undefined }),
    ...(kind === "pagerduty" && { routingKey: draft.routingKey || undefined }),
    ...(kind === "webhook" && draft.newSigningSecret && { newSigningSecret: true }),
  };
}

/** A stored key or password is not sent to a new address, or under new TLS settings. */
export function keepsSecret(draft: ChannelDraft, channel?: AlertChannel): boolean {
  if (!channel || (hasLogin(channel.kind) && !channel.username)) return false;
  const way = (own: ChannelDraft): string => {
    const { url, host, port, security, caCertificate } = requestOf(own);
    return JSON.stringify([url, host, port, security, caCertificate]);
  };
  return way(draft) === way(draftOf(channel));
}
