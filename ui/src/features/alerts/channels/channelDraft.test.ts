import { expect, test } from "vitest";
import type { AlertChannel } from "@/api/schema.gen";
import { draftOf, keepsSecret, requestOf } from "./channelDraft";

const common = { id: "1", name: "n", enabled: true, default: false, openCount: 0, pendingCount: 0 };
const mail: AlertChannel = {
  ...common,
  kind: "email",
  address: "mail:587",
  urlIsSecret: false,
  username: "deck",
  mail: { host: "mail", port: 587, security: "starttls", from: "a@a", to: ["b@a", "c@a"] },
};

test("an edit sends no stand-in for a secret", () => {
  const slack: AlertChannel = { ...common, kind: "slack", address: "https://a/…", urlIsSecret: true };
  expect(requestOf(draftOf(slack))).toEqual({ name: "n", kind: "slack", default: false, caCertificate: "" });
  expect(requestOf(draftOf(mail))).toMatchObject({ ...mail.mail, username: "deck", password: undefined });
});

test("the port follows the encryption unless one is typed", () => {
  expect(requestOf({ ...draftOf(mail), security: "tls" }).port).toBe(465);
  expect(requestOf({ ...draftOf(mail), security: "tls", port: "2465" }).port).toBe(2465);
});

test("a password is asked for again when where it goes changes", () => {
  const edits = [{ to: "d@a" }, { host: "other" }, { port: "25" }, { caCertificate: "PEM" }];
  expect(edits.map((edit) => keepsSecret({ ...draftOf(mail), ...edit }, mail))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
