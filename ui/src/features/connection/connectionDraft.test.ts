import { expect, test } from "vitest";
import { changedCore, changedFields, coreDraftOf, draftOf } from "./connectionDraft";

const tls = { ...draftOf().tls, clientCertificate: "PEM" };
const saved = { ...draftOf(), username: "ops", origin: "http://console", tls };

test("an untouched form changes nothing, so blank secrets are kept", () => {
  expect(changedFields(saved, saved)).toEqual({});
});

test("a password is sent exactly as typed", () => {
  expect(changedFields({ ...saved, password: " x " }, saved)).toEqual({ password: " x " });
});

test("clearing a field sends it empty, along with the secret that belongs to it", () => {
  expect(changedFields(draftOf(), saved)).toEqual({
    username: "",
    password: "",
    origin: "",
    tls: { clientCertificate: "", clientKey: "" },
  });
});

test("Core settings are sent only where they changed, and a cleared one returns to its default", () => {
  const core = coreDraftOf({ address: ":61617", transport: "tls", username: "reader", tls: {} });
  expect(changedFields({ ...saved, core: { ...core, transport: "off" } }, { ...saved, core })).toEqual({
    core: { transport: "off" },
  });
  expect(changedCore(coreDraftOf(), core)).toEqual({
    address: "",
    transport: "auto",
    username: "",
    password: "",
  });
});

test("a server name is sent without the certificates beside it", () => {
  const draft = { ...saved, tls: { ...tls, serverName: "mq.example.com" } };
  expect(changedFields(draft, saved)).toEqual({ tls: { serverName: "mq.example.com" } });
});
